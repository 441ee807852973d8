"""Reading and writing tables and CLDF."""
