"""The bases of a numeral system."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from numerals.annotation.formula import Formula, is_compound, operations


def bases_of(formulas: Iterable[Formula]) -> tuple[int, ...]:
    """The numbers that are multiplied, or to which more is added than the base below could take."""
    multiplied: Counter[int] = Counter()
    added = defaultdict(set)
    for formula in formulas:
        for step in operations(formula):
            if step.operator == "*":
                multiplied[step.head.value] += 1
            elif step.operator == "+" and not is_compound(step.head):
                added[step.head.value].add(step.other.value)
    bases: list[int] = []
    for base in sorted({*multiplied, *added}):
        below = bases[-1] if bases else 1
        power = base == below**2 or str(base).rstrip("0") == "1"
        adds = len(added[base]) > 1 and max(added[base]) >= below
        if (adds and (power or base in (5, 20))) or multiplied[base] > (0 if power else 2):
            bases.append(base)
    return tuple(bases)
