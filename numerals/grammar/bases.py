"""The bases of a numeral system."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from numerals.annotation.formula import Formula, Operation, Value, is_compound, operations


@dataclass
class _Uses:
    """What is added to one number, what multiplies it, and all numbers that are built on it."""

    addends: set[Value] = field(default_factory=set)
    factors: set[Value] = field(default_factory=set)
    numbers: set[Value] = field(default_factory=set)
    has_word: bool = False


def bases_of(formulas: Iterable[Formula]) -> tuple[int, ...]:
    """The numbers that are multiplied, or to which more is added than the base below could take."""
    uses: dict[Value, _Uses] = defaultdict(_Uses)
    numbers = set()
    for formula in formulas:
        numbers.add(number := formula.value)
        if not is_compound(formula):
            uses[number].has_word = True
        for step in operations(formula):
            own = uses[step.head.value]
            own.numbers.add(number)
            if _builds_on_head(step):
                (own.factors if step.operator == "*" else own.addends).add(step.other.value)
    bases: list[int] = []
    for candidate in sorted(int(number) for number in uses if number >= 2 and number % 1 == 0):
        if _is_base(candidate, uses[candidate], bases, numbers):
            bases.append(candidate)
    return tuple(bases)


def is_built_on(formula: Formula, base: int) -> bool:
    """Whether the base is multiplied, added to or counted back from, anywhere in the word."""
    return any(step.head.value == base for step in operations(formula))


def _builds_on_head(step: Operation) -> bool:
    if not is_compound(step.head):
        return step.operator in "+*"
    # "Two hands" can be a base, but in "two ten thousand" the base is the thousand.
    return step.operator == "*" and step.head.value <= 100


def _is_base(candidate: int, uses: _Uses, lower: list[int], numbers: Collection[Value]) -> bool:
    def share(first: int, last: int) -> float:
        """Of the listed numbers in this range, those that are built on the candidate."""
        built = [number in uses.numbers for number in numbers if first <= number <= last]
        return sum(built) / len(built) if built else 1.0

    below = lower[-1] if lower else 1
    starts_a_count = len(uses.addends) > 1 and max(uses.addends) >= below
    if candidate == 5:
        return share(6, 9) > 0 and (len(uses.addends) > 1 or len(uses.factors) > 1)
    if candidate in (10, 20):
        multiplied = bool(uses.factors) and share(candidate + 10, 5 * candidate) > 0
        counted = starts_a_count or candidate - 10 in uses.addends
        return multiplied or (counted and share(candidate + 1, 2 * candidate - 1) > 0.3)
    if _is_power(candidate, lower):
        passed = uses.has_word and max(numbers) > candidate
        return bool(uses.factors or starts_a_count or passed) and (
            uses.has_word or share(2 * candidate, 4 * candidate) >= 0.5
        )
    # Any other number may be a part by chance, as in 7 = 6+1 or 8 = 2*4, so it must do more.
    counts_on = starts_a_count and candidate % 10 > 0
    if len(uses.numbers) < 2 or not (uses.factors or counts_on):
        return False
    return share(candidate + 1, 2 * candidate - 1) >= 0.5 and (
        share(candidate + 1, 3 * candidate) >= 0.5 or len(uses.factors) > 2
    )


def _is_power(candidate: int, lower: list[int]) -> bool:
    """Of ten or of a lower base. The small powers of a small base are mere digits."""
    roots = (10, *(base for base in lower if base > 3))
    exponents = range(2, candidate.bit_length())
    return any(root**exponent == candidate for root in roots for exponent in exponents)
