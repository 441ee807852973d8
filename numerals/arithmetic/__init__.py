"""The values of annotated morphemes, and whether each word adds up to its number."""
