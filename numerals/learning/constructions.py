"""The ways in which a number can be built from two others."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from numerals.annotation.formula import HALF, Formula, Operation, Operator, Term, Value
from numerals.annotation.numbers import is_power_of_ten

T = TypeVar("T")


class Kind(IntEnum):
    ATOM = 0
    SUM = 1
    PRODUCT = 2
    DIFFERENCE = 3
    TOWARDS = 4  # 29 as "nine towards thirty"
    HALFWAY = 5  # 50 as "half of the third" score


class Silent(IntEnum):
    """Which operand is implied."""

    NEITHER = 0
    HEAD = 1
    OTHER = 2


class Construction(NamedTuple):
    """`head` is the base or a multiple of it; an atom's head is its own number."""

    kind: Kind
    head: Value
    other: Value = 0
    base: int = 0
    silent: Silent = Silent.NEITHER
    head_first: bool = True

    @property
    def single(self) -> bool:
        """Whether this is a base taken once, as in "one hundred"."""
        return self.kind == Kind.PRODUCT and self.other == 1

    def spoken(self, head: T, other: T) -> tuple[T, T]:
        """Two things that belong to the head and the other operand, in the order spoken."""
        return (head, other) if self.head_first else (other, head)

    def formula(self, head: Formula, other: Formula) -> Formula:
        implied = Term(self.base, spoken=False)
        if self.kind == Kind.TOWARDS:
            head = Operation("-", head, implied)
        joined = Operation(_OPERATORS[self.kind], head, other, self.head_first)
        return Operation("*", implied, joined, False) if self.kind == Kind.HALFWAY else joined


_OPERATORS: dict[Kind, Operator] = {
    Kind.SUM: "+",
    Kind.PRODUCT: "*",
    Kind.DIFFERENCE: "-",
    Kind.TOWARDS: "+",
    Kind.HALFWAY: "-",
}


class Range(IntEnum):
    """Numbers that tend to be built alike."""

    TO_FIVE = 0
    TO_NINE = 1
    TEN = 2
    TEENS = 3
    TENS = 4
    BETWEEN_TENS = 5
    HUNDREDS = 6


def range_of(number: int) -> Range:
    if number <= 10:
        return Range.TO_FIVE if number <= 5 else Range.TO_NINE if number < 10 else Range.TEN
    if number >= 100:
        return Range.HUNDREDS
    return Range.TEENS if number < 20 else Range.BETWEEN_TENS if number % 10 else Range.TENS


@lru_cache(maxsize=2**10)
def usual_constructions(number: int, bases: tuple[int, ...] = ()) -> dict[Construction, int]:
    """Each with the number of its operands that must be recognised before it is considered.

    `bases` are those that the list hints at, beside five, twenty and the powers of ten.
    """
    found: dict[tuple[object, ...], tuple[Construction, int]] = {}
    for construction, needed in _offers(number, bases):
        found.setdefault((*construction[:3], construction.silent), (construction, needed))
    return dict(found.values())


def built_on(number: int, head: int) -> Iterator[Construction]:
    """What any smaller number may do in a word that visibly holds it. So any base can be found."""
    if head < number <= 2 * head:
        yield Construction(Kind.SUM, head, number - head)
    if number % head == 0 and 1 < number // head <= head:
        yield Construction(Kind.PRODUCT, head, number // head, head)


def _offers(number: int, bases: tuple[int, ...]) -> Iterator[tuple[Construction, int]]:
    powers = [10**power for power in range(len(str(number)) - 1, 1, -1)][:4]
    for base in (*powers, 10, 20, 5, *bases):
        # Above a hundred, a usual small base must be seen as it is.
        reach = base * 1000 if base > 100 else {5: 20, 20: 100}.get(base, base * base)
        if base <= number <= reach:
            least = int(base < 100 <= number)
            yield from ((c, max(needed, least)) for c, needed in _on_base(number, base))
    for base in (10, 20, 5):
        missing = -number % base
        goal = number + missing
        near = 0 < missing <= (1 if base == 5 else 3) or (base == 20 and missing in (4, 5, 10))
        if near and 3 < number < 100 and number != 10 and (base != 5 or number == 4):
            difference = Construction(Kind.DIFFERENCE, goal, missing, base)
            yield difference, 1 if missing <= 3 else 2
            if goal <= 10:
                yield difference._replace(silent=Silent.HEAD), 1
            if missing == 1:
                yield difference._replace(silent=Silent.OTHER), 0 if number == 19 else 1
        if missing and base > 5 and 20 < number < 100:
            yield Construction(Kind.TOWARDS, goal, number % base, base), 2
    if number in (30, 50, 70, 90):
        yield Construction(Kind.HALFWAY, (number + 10) // 20, HALF, 20), int(number == 30)
    if number == 50:
        yield Construction(Kind.PRODUCT, 100, HALF, 100), 1
    # A language needs no base to say a digit in halves, or as the one before and one more.
    for other in {1, 2, number // 2} if 2 < number < 10 else ():
        if 2 * other <= number:
            common = number in (3, 2 * other) or (number, other) == (7, 1)
            yield Construction(Kind.SUM, number - other, other, 2), 1 if common else 2
    if number in (4, 6, 8):
        yield Construction(Kind.PRODUCT, number // 2, 2, 2), 1


def _on_base(number: int, base: int) -> Iterator[tuple[Construction, int]]:
    factor, rest = divmod(number, base)
    decimal = is_power_of_ten(base)
    if rest:
        total = Construction(Kind.SUM, number - rest, rest, base)
        yield total, {1: 0, 3: 1}.get(factor, 2) if base == 5 else 0 if decimal else 1
        if factor == 1 and base < 20:
            yield total._replace(silent=Silent.HEAD), 1
        if number == 6:
            yield total._replace(silent=Silent.OTHER), 1
        return
    product = Construction(Kind.PRODUCT, base, factor, base)
    yield product, 0 if decimal else 1
    if factor > 1 and base in (10, 20) and number <= 100:
        yield product._replace(silent=Silent.HEAD), 1
    if factor == 2 and base != 20:
        yield product._replace(silent=Silent.OTHER), 1
    if factor > 1 and number < 100:
        yield (
            Construction(Kind.SUM, number - base, base, base),
            1 if factor == 3 or number == 10 else 2,
        )
