"""The ways in which a number can be built from two others, and how usual each is."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from numerals.annotation import Sounds

LARGEST = 10**18

T = TypeVar("T")


class Kind(IntEnum):
    ATOM = 0
    SUM = 1
    PRODUCT = 2
    DIFFERENCE = 3
    TOWARDS = 4  # 29 as "nine towards thirty"


class Construction(NamedTuple):
    kind: Kind
    head: int
    other: int = 0
    base: int = 0
    head_first: bool = True

    @property
    def single(self) -> bool:
        """Whether this is a base taken once, as in "one hundred"."""
        return self.kind == Kind.PRODUCT and self.other == 1

    def spoken(self, head: T, other: T) -> tuple[T, T]:
        """Two things that belong to the head and the other part, in the order spoken."""
        return (head, other) if self.head_first else (other, head)


# Bases that any list may use. Others are tried once a list hints at them.
USUAL_BASES = {10: 1.0, 20: 0.4, 5: 0.1}
OTHER_BASE = 0.01
SUBTRACTION = 0.03
SINGLE = 0.1
DIGIT = 0.01
ODD = 0.3
ATOM_D = 1.0
ATOM_T = 1.0
THREE = 1.0
FIVE_W = 0.1
TWENTY_W = 0.4
SUMTEN = 0.01
ODD9 = 0.03
FIVE_P = 1.0
TOW = 2e-4
SUB9 = 1.0
ODD5 = 0.03
FIVE = 1.0
HINTS = 1
ATOM = 1.0


def constructions(number: int, bases: tuple[int, ...]) -> dict[Construction, float]:
    """Each construction with its prior weight. The first is the unanalysed word."""
    found = {Construction(Kind.ATOM, number): ATOM_D if number <= 10 else ATOM if number % 10 else ATOM_T}
    if not 2 < number <= LARGEST:
        return found
    seen = set()

    def offer(kind: Kind, head: int, other: int, base: int, weight: float) -> None:
        if (kind, head, other) not in seen:
            seen.add((kind, head, other))
            for head_first in (True, False):
                found[Construction(kind, head, other, base, head_first)] = weight / 2

    for base, weight in _weighted_bases(number, bases):
        factor, rest = divmod(number, base)
        if factor and rest:
            offer(Kind.SUM, number - rest, rest, base, weight)
        elif factor == 1 and base >= 5:
            offer(Kind.PRODUCT, base, 1, base, weight * SINGLE)
        elif factor > 1:
            offer(Kind.PRODUCT, base, factor, base, weight * (FIVE_P if number == 10 else 1))
            if factor <= 4:
                offer(Kind.SUM, number - base, base, base, weight * SUMTEN)
        missing = base - rest
        if rest and (base % 10 == 0 or (base == 12 and number != 10) or number == 4) and (missing <= min(3, rest - 1) or (base >= 20 and number > 30 and missing in (5, base // 2))):
            offer(Kind.DIFFERENCE, number + missing, missing, base, weight * SUBTRACTION * (SUB9 if missing == 1 else 1))
        if factor and rest and base in (10, 20) and number > 15:
            offer(Kind.TOWARDS, number + missing, rest, base, weight * TOW)
    if number <= 10:
        half = number // 2
        if number in (3, 4, 6, 7, 8):
            offer(Kind.SUM, number - half, half, 2, DIGIT * (THREE if number < 5 else 1))
        if number % 2:
            offer(Kind.SUM, number - 1, 1, 2, DIGIT * (ODD if number == 7 else ODD9 if number == 9 else ODD5))
        elif number in (6, 8):
            offer(Kind.PRODUCT, half, 2, 2, DIGIT)
    return found


def _weighted_bases(number: int, bases: tuple[int, ...]) -> list[tuple[int, float]]:
    """The bases and their powers within reach of a number, the likeliest first."""
    weights: dict[int, float] = {}
    for base in (*USUAL_BASES, *bases):
        weight = {10: 1.0, 20: TWENTY_W, 5: FIVE_W}.get(base, OTHER_BASE) * (FIVE if base == 5 and number < 10 else 1)
        power = base
        while power < 2 * number:
            in_reach = number <= power * max(power, 6) if power == base else number < power * 1000
            if in_reach and (power == base or base not in (2, 3, 5)):
                weights.setdefault(power, weight)
            power *= base
    return sorted(weights.items(), key=lambda item: (-item[1], -item[0]))


def hinted_bases(forms: Mapping[int, Sequence[Sounds]]) -> tuple[int, ...]:
    """Numbers after which the count seems to start again, or whose double seems to name them."""

    def echoes(whole: int, part: int) -> bool:
        return any(_echoes(a, b) for a in forms.get(whole, ()) for b in forms.get(part, ()))

    bases: list[int] = []
    for base in sorted(forms):
        if base < 2 or base in USUAL_BASES or base > 100:
            continue
        restarts = base % 5 and echoes(base + 1, 1) + echoes(base + 2, 2) + echoes(base + 3, 3) > HINTS
        doubles = echoes(2 * base, base) and (base == 2 or echoes(2 * base, 2))
        if (doubles and (base < 20 or base % 5 == 0)) or (
            restarts and all(base % smaller for smaller in bases if smaller > 2)
        ):
            bases.append(base)
    return tuple(bases)


def _echoes(whole: Sounds, part: Sounds) -> bool:
    return 2 * len(_pairs(part) & _pairs(whole)) >= len(_pairs(part)) > 0 or (
        len(part) == 1 and part[0] in (whole[0], whole[-1])
    )


@lru_cache(maxsize=2**12)
def _pairs(sounds: Sounds) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(sounds))


def series(number: int) -> tuple[int, int]:
    """The wide and the narrow range of numbers that tend to be built like this one."""
    if number <= 10:
        wide = 0 if number <= 5 else 1 if number < 10 else 2
        return wide, 0
    if number < 20:
        return 3, number > 15
    if number < 100:
        return (4, number % 20 // 10) if number % 10 == 0 else (5, number // 10)
    digits = str(number)
    return (6 if len(digits.rstrip("0")) == 1 else 7), len(digits)
