"""The studies of Daelemans' slides on memory-based inflection, on open lexicons."""
