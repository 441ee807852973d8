"""The ways in which a number can be built from two others, and how usual each is."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple, TypeVar

from numerals.limits import MAX_NUMBER

T = TypeVar("T")

# Weights against leaving the word whole. Other bases are tried once a list hints at them.
USUAL_BASES = {10: 1.0, 20: 0.4, 5: 0.1}
OTHER_BASE = 0.01
SINGLE = 0.3
SUBTRACTION = 0.03
REPETITION = 0.01
OVERCOUNTING = 0.00005
PAIRING = 0.003


class Kind(IntEnum):
    ATOM = 0
    SUM = 1
    PRODUCT = 2
    DIFFERENCE = 3
    TOWARDS = 4  # 29 as "nine towards thirty"


class Construction(NamedTuple):
    """`head` is the base or a multiple of it; an atom's head is its own number."""

    kind: Kind
    head: int
    other: int = 0
    base: int = 0
    head_first: bool = True

    @property
    def single(self) -> bool:
        """Whether this is a base taken once, as in "one hundred"."""
        return self.kind == Kind.PRODUCT and self.other == 1

    @property
    def template(self) -> tuple[Kind, int, bool, bool]:
        """What the words of one series have in common."""
        return self.kind, self.base, self.head_first, self.single

    def spoken(self, head: T, other: T) -> tuple[T, T]:
        """Two things that belong to the head and the other part, in the order spoken."""
        return (head, other) if self.head_first else (other, head)


class Range(IntEnum):
    """Numbers that tend to be built alike."""

    TO_FIVE = 0
    TO_NINE = 1
    TEN = 2
    TEENS = 3
    TENS = 4
    BETWEEN_TENS = 5
    ROUND = 6
    BETWEEN_ROUND = 7


def range_of(number: int) -> tuple[Range, int]:
    """The range of a number, and the stretch of that range in which it lies."""
    if number <= 10:
        return Range.TO_FIVE if number <= 5 else Range.TO_NINE if number < 10 else Range.TEN, 0
    if number < 20:
        return Range.TEENS, number > 15
    if number < 100:
        return (Range.BETWEEN_TENS, number // 10) if number % 10 else (Range.TENS, number % 20)
    digits = str(number)
    return Range.ROUND if len(digits.rstrip("0")) == 1 else Range.BETWEEN_ROUND, len(digits)


def constructions(number: int, bases: tuple[int, ...]) -> dict[Construction, float]:
    """Each construction with its prior weight. The first is the word left whole."""
    found = {Construction(Kind.ATOM, number): 1.0}
    if not 2 < number <= MAX_NUMBER:
        return found
    offers = [
        (construction, weight * usualness)
        for base, usualness in _weighted_bases(number, bases)
        for construction, weight in _on_base(number, base)
    ]
    seen = set()
    for construction, weight in (*offers, *_in_pairs(number)):
        if construction[:3] not in seen:
            seen.add(construction[:3])
            found[construction] = found[construction._replace(head_first=False)] = weight / 2
    return found


def in_reach(number: int, base: int) -> bool:
    """Whether a base is small enough for a number, and large enough."""
    return base < 2 * number and number <= base * min(max(base, 6), 1000)


def _weighted_bases(number: int, bases: tuple[int, ...]) -> list[tuple[int, float]]:
    """The bases that may build a number, the likeliest first."""
    weights = dict.fromkeys(bases, OTHER_BASE) | USUAL_BASES
    for base in (20, 10):
        weights |= {base**power: USUAL_BASES[base] for power in range(2, len(str(number)) + 1)}
    reachable = [item for item in weights.items() if in_reach(number, item[0])]
    return sorted(reachable, key=lambda item: (-item[1], -item[0]))


def _on_base(number: int, base: int) -> Iterator[tuple[Construction, float]]:
    factor, rest = divmod(number, base)
    if not rest:
        if factor > 1 or base >= 5:
            yield Construction(Kind.PRODUCT, base, factor, base), 1.0 if factor > 1 else SINGLE
        if 1 < factor <= 4:
            yield Construction(Kind.SUM, number - base, base, base), REPETITION
        return
    if factor:
        yield Construction(Kind.SUM, number - rest, rest, base), 1.0
    missing = base - rest
    near = missing <= min(3, rest - 1) or (base == 20 and number > 30 and missing in (5, 10))
    # Ten is no difference: the word for twelve would copy it in turn.
    if near and (base % 10 == 0 or base == 12 or number == 4) and number != 10:
        yield Construction(Kind.DIFFERENCE, number + missing, missing, base), SUBTRACTION
    if factor and base in (10, 20) and number > 15:
        yield Construction(Kind.TOWARDS, number + missing, rest, base), OVERCOUNTING


def _in_pairs(number: int) -> Iterator[tuple[Construction, float]]:
    """Digits as two halves, or as a pair and one: a language needs no base for these."""
    half = number // 2
    if number in (3, 4, 6, 7, 8):
        yield Construction(Kind.SUM, number - half, half, 2), PAIRING
    if number in (6, 8):
        yield Construction(Kind.PRODUCT, half, 2, 2), PAIRING
    if number in (5, 7, 9):
        yield Construction(Kind.SUM, number - 1, 1, 2), PAIRING / 10
