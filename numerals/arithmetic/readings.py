"""The numbers that a sequence of values can stand for, in any numeral system."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

Value = int | Fraction

MAX_TERMS = 8
# Longer words could be counted back to almost any number.
MAX_TERMS_COUNTING_BACK = 6
_READINGS_KEPT = 24
# Costs rank the readings of a word: sums and products first.
_SUM, _PRODUCT, _ODD, _DIFFERENCE, _OVERCOUNT = 2, 2, 1, 4, 5

# Cost, value, and the unit in which the value counts: 10 for "three ten".
_Reading = tuple[int, Value, Value]


def cost(values: tuple[Value, ...], number: int) -> int | None:
    """How unusual the plainest way from the values to the number is; None if there is none."""
    if not 0 < len(values) <= MAX_TERMS:
        return None
    plain = results(values).get(number)
    if plain is not None or len(values) > MAX_TERMS_COUNTING_BACK:
        return plain
    return _cost_counting_back(values, number)


@lru_cache(maxsize=2**14)
def _cost_counting_back(values: tuple[Value, ...], number: int) -> int | None:
    """Looks only at the halves that can meet in the number, as most cannot."""
    prices = []
    for cut in range(1, len(values)):
        rights = _readings(values[cut:], True)
        for left in _readings(values[:cut], True):
            one, unit = left[1], left[2]
            for right in rights:
                other = right[1]
                if one * other == number or (
                    number - one - other in (0, -10, -unit, -right[2])
                    or number in (one - other, other - one)
                ):
                    joined = _joined(left, right, True)
                    prices += [price for price, value, _ in joined if value == number]
    return min(prices, default=None)


def is_plain(values: tuple[Value, ...], number: int) -> bool:
    """Do sums and products suffice?"""
    return 0 < len(values) <= MAX_TERMS and number in results(values)


def is_odd(value: Value | None) -> bool:
    """Few languages have a morpheme for 13 or 27, outside the word for that number."""
    return value is not None and value > 10 and value % 5 != 0


@lru_cache(maxsize=2**14)
def results(values: tuple[Value, ...]) -> Mapping[Value, int]:
    """Each number that sums and products of the values give, with its cost, cheapest first."""
    costs: dict[Value, int] = {}
    for price, value, _ in _readings(values, False):
        costs.setdefault(value, price)
    return costs


@lru_cache(maxsize=2**14)
def _readings(values: tuple[Value, ...], counting_back: bool) -> list[_Reading]:
    if len(values) == 1:
        return [(0, values[0], values[0])]
    found: set[_Reading] = set()
    for cut in range(1, len(values)):
        rights = _readings(values[cut:], counting_back)
        for left in _readings(values[:cut], counting_back):
            for right in rights:
                found.update(_joined(left, right, counting_back))
    cheapest = {reading[1:]: reading for reading in sorted(found, reverse=True)}
    return sorted(cheapest.values())[:_READINGS_KEPT]


def _joined(left: _Reading, right: _Reading, counting_back: bool) -> Iterator[_Reading]:
    head, other = (left, right) if left[1] >= right[1] else (right, left)
    (_, large, unit), (_, small, small_unit) = head, other
    price = left[0] + right[0]
    # Twice the unit leaves room for "sixty nineteen".
    if small <= unit or (counting_back and small < 2 * unit):
        yield price + _SUM + _ODD * (small >= unit), large + small, min(unit, small_unit)
    if large == unit:
        product, price_of_product = large * small, price + _PRODUCT + _ODD * (small <= 1)
        yield price_of_product, product, large
        # "Ten tens" and "two hands" are bases in their turn.
        if small == large or product in (10, 100, 1000):
            yield price_of_product, product, product
    elif counting_back:
        # The base is itself a sum or a multiple.
        yield price + _PRODUCT + 3 * _ODD, large * small, large
    if counting_back and small <= unit and small < large:
        if 2 * small <= unit:
            yield price + _DIFFERENCE, large - small, min(unit, small_unit)
        # "Six towards twenty" is 16.
        for step in {unit, 10}:
            if small < step < large and large % step == 0:
                yield price + _OVERCOUNT, large - step + small, small_unit
