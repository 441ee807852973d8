"""What a grammar is, and what it does: say, read, print, export.

The core is `frames`, `conditions` and `rules`, which say a number, and `grammar`, which users call.
`induction` learns the rules, through `alignment`, `generalisation` and `inner_words`. The other
modules each ask them one thing.
"""

from importlib import import_module
from typing import Any

from numerals.annotation.analysis import MAX_SOUNDS, Analysis, Entry
from numerals.grammar.grammar import Grammar, Morpheme, Spellout, Word

__all__ = ["MAX_SOUNDS", "Analysis", "Entry", "Grammar", "Morpheme", "Spellout", "Word"]


def __getattr__(name: str) -> Any:
    # Users import `analyse` from here, but learning depends on this package, not the reverse.
    if name != "analyse":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module("numerals.learning.model").analyse
