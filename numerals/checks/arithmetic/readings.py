"""The numbers that a sequence of values can stand for, in any numeral system."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

Value = int | Fraction

MAX_TERMS = 10
_READINGS_KEPT = 40
# Costs rank the readings of a word: sums and products first.
_SUM, _PRODUCT, _ODD, _DIFFERENCE, _OVERCOUNT = 2, 2, 1, 4, 5

# Cost, value, and the unit in which the value counts: 10 for "three ten".
_Reading = tuple[int, Value, Value]


def cost(values: tuple[Value, ...], number: int) -> int | None:
    """How unusual the plainest way from the values to the number is; None if there is none."""
    if not 0 < len(values) <= MAX_TERMS:
        return None
    plain = results(values, False).get(number)
    return plain if plain is not None else results(values, True).get(number)


@lru_cache(maxsize=2**14)
def results(values: tuple[Value, ...], counting_back: bool) -> Mapping[Value, int]:
    """Each number that the values can give, with its cost, cheapest first."""
    costs: dict[Value, int] = {}
    for price, value, _ in _readings(values, counting_back):
        costs.setdefault(value, price)
    return costs


@lru_cache(maxsize=2**14)
def _readings(values: tuple[Value, ...], counting_back: bool) -> list[_Reading]:
    if len(values) == 1:
        return [(0, values[0], values[0])]
    found: set[_Reading] = set()
    for cut in range(1, len(values)):
        rights = _readings(values[cut:], counting_back)[:_READINGS_KEPT]
        for left in _readings(values[:cut], counting_back)[:_READINGS_KEPT]:
            for right in rights:
                found.update(_joined(left, right, counting_back))
    cheapest = {reading[1:]: reading for reading in sorted(found, reverse=True)}
    return sorted(cheapest.values())


def _joined(left: _Reading, right: _Reading, counting_back: bool) -> Iterator[_Reading]:
    head, other = (left, right) if left[1] >= right[1] else (right, left)
    (_, large, unit), (_, small, small_unit) = head, other
    price = left[0] + right[0]
    # Twice the unit leaves room for "sixty nineteen".
    if small < 2 * unit:
        yield price + _SUM + _ODD * (small >= unit), large + small, min(unit, small_unit)
    if large == unit:
        yield price + _PRODUCT + _ODD * (small <= 1), large * small, large
    elif counting_back:
        # The base is itself a compound, as where ten is "two hands".
        yield price + _PRODUCT + 3 * _ODD, large * small, large
    if counting_back and small <= unit and small < large:
        yield price + _DIFFERENCE, large - small, min(unit, small_unit)
        # "Six towards twenty" is 16.
        for step in {unit, 10}:
            if small < step < large and large % step == 0:
                yield price + _OVERCOUNT, large - step + small, small_unit
