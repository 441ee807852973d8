"""The cues in a grammar by which its system is named."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from numerals.annotation.formula import Formula, Operation, is_compound, operations
from numerals.grammar import Grammar

_UPPER_DIGITS = (6, 7, 8, 9)
_TENS = range(30, 100, 10)


def cues(grammar: Grammar) -> dict[str, float]:
    """Each is the share of some numbers, as far as the list has them, that are built in one way."""
    formulas = defaultdict(list)
    for word in grammar.words:
        formulas[word.entry.number].append(word.analysis.formula)

    def share(numbers: Iterable[int], test: Callable[[Formula], bool]) -> float:
        found = [fmean(map(test, formulas[n])) for n in numbers if n in formulas]
        # One word is weaker evidence than a whole series.
        return sum(found) / (len(found) + 0.5)

    def listed(numbers: Sequence[int]) -> float:
        return sum(number in formulas for number in numbers) / len(numbers)

    def on(*bases: int) -> Callable[[Formula], bool]:
        return lambda formula: any(step.head.value in bases for step in operations(formula))

    def simple(formula: Formula) -> bool:
        return not is_compound(formula)

    def scores_and_ten(formula: Formula) -> bool:
        return (
            isinstance(formula, Operation)
            and formula.operator != "*"
            and formula.head.value % 20 == 0
        )

    return {
        "always": 1.0,
        "3 is compound": share([3], is_compound),
        "4 is compound": share([4], is_compound),
        "3 and 4 are simple": float(not share([3, 4], is_compound)),
        "4 is on 2": share([4], on(2)),
        "6 is on 5": share([6], on(5)),
        "6-9 are on 5": share(_UPPER_DIGITS, on(5)),
        "6-9 are simple": share(_UPPER_DIGITS, simple),
        "10 is compound": share([10], is_compound),
        "16-19 are on 15": share(range(16, 20), on(15)),
        "20 is simple": share([20], simple),
        "30-90 are on 10": share(_TENS, lambda f: on(10)(f) and not on(20)(f)),
        "odd tens add to scores": share((30, 50, 70, 90), scores_and_ten),
        "even tens are on 20": share((40, 60, 80), on(20)),
        "100 is on 20": share([100], on(20)),
        "6-9 are listed": listed(_UPPER_DIGITS),
        "11-19 are listed": listed(range(11, 20)),
        "30-90 are listed": listed(_TENS),
    }
