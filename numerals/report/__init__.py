"""A static site that shows a corpus: its pages, figures and LaTeX examples."""
