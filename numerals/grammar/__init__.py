"""The value-aware model: boundaries, morphemes and arithmetic from words and their numbers."""

from typing import TYPE_CHECKING, Any

from numerals.grammar.entry import MAX_SOUNDS, Analysis, Entry

if TYPE_CHECKING:
    from numerals.grammar.model import Grammar, analyse

__all__ = ["MAX_SOUNDS", "Analysis", "Entry", "Grammar", "analyse"]


def __getattr__(name: str) -> Any:
    # A process that hands the model to its workers need not pay for importing Numba.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from numerals.grammar import model

    return getattr(model, name)
