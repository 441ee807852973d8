"""What a list shows of one feature, and how surely."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from numerals.grammar import Word

PRESENT, ABSENT, NOT_ATTESTED = "present", "absent", "not attested"

_MOST_CITED = 4
_ENOUGH_LISTED = 0.8


@dataclass(frozen=True)
class Evidence:
    """`words` are such as `19 undeviginti`. What is not attested has none, and no confidence."""

    status: str = NOT_ATTESTED
    confidence: float | None = None
    words: tuple[str, ...] = ()


def weigh(showing: Sequence[Word], words: Sequence[Word], telling: Collection[int]) -> Evidence:
    """A feature is absent only if the list has the `telling` numbers, where it would show."""
    if showing:
        best = max(word.analysis.confidence for word in showing)
        doubtful_last = sorted(showing, key=lambda word: word.analysis.confidence < 0.75 * best)
        return Evidence(PRESENT, best, cited(doubtful_last))
    lacking = [word for word in words if word.entry.number in telling]
    if len(numbers_of(lacking)) < _ENOUGH_LISTED * len(telling):
        return Evidence()
    return Evidence(ABSENT, fmean(word.analysis.confidence for word in lacking), cited(lacking))


def cited(words: Iterable[Word], most: int = _MOST_CITED) -> tuple[str, ...]:
    """The first few words for different numbers, in the order of the numbers."""
    forms: dict[int, str] = {}
    for entry, _ in words:
        if len(forms) == most:
            break
        forms.setdefault(entry.number, entry.written)
    return tuple(f"{number} {form}" for number, form in sorted(forms.items()))


def numbers_of(words: Iterable[Word]) -> tuple[int, ...]:
    return tuple(sorted({word.entry.number for word in words}))
