"""Reading and writing tables and CLDF."""

from numerals.io.corpus import Source, load

__all__ = ["Source", "load"]
