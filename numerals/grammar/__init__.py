"""The value-aware model: boundaries, morphemes and arithmetic from words and their numbers."""

from typing import TYPE_CHECKING, Any

from numerals.grammar.entry import MAX_SOUNDS, Analysis, Entry
from numerals.grammar.formula import Formula, Operation, Term

if TYPE_CHECKING:
    from numerals.grammar.model import Grammar, analyse

__all__ = ["MAX_SOUNDS", "Analysis", "Entry", "Formula", "Grammar", "Operation", "Term", "analyse"]


def __getattr__(name: str) -> Any:
    # Formulas are of use without the model, which takes a while to import as it needs Numba.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from numerals.grammar import model

    return getattr(model, name)
