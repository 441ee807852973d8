"""Guessing what a mistyped name was meant to be."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

# Each guess reads all names, and beyond so many mistakes the cause is not a typo.
_MOST_GUESSES = 100


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """The start of a remedy, or nothing if no name is close."""
    by_spelling = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold()[:100], by_spelling, n=1, cutoff=0.75)
    return f"did you mean '{by_spelling[close[0]]}'? If not, " if close else ""


def suggester(known: Iterable[str]) -> Callable[[str], str]:
    """`did_you_mean` for many mistakes against one list of names."""
    names = list(known)
    hints: dict[str, str] = {}

    def hint(typed: str) -> str:
        if typed not in hints and len(hints) < _MOST_GUESSES:
            hints[typed] = did_you_mean(typed, names)
        return hints.get(typed, "")

    return hint
