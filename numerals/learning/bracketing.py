"""The plainest formula that makes a number of given terms, in the order spoken.

The search runs from the top down. The number says what each side of a cut must come to, so a word
of any length leaves few cases to try.
"""

from collections.abc import Container, Iterator
from enum import Enum
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple, TypeAlias

from numerals.annotation.formula import Formula, Operation, Operator, Term, Value, simplified

# The longest word, and the longest stretch below a hundred, without and with devices. Longer ones
# could be read as almost any number, and only slowly.
MAX_TERMS, _SMALL_TERMS, FEW_TERMS = 40, 10, 6
_MOST_REMEMBERED = 2**16

Terms: TypeAlias = tuple[Value, ...]


class Device(Enum):
    """What a word may need beyond sums and products. The last ones imply a number.

    With any of them come the rarer groupings, such as "sixty nineteen".
    """

    SUBTRACTION = "-", 0
    OVERCOUNTING = "+", 0
    ONE_LESS = "-", 1
    DUAL = "*", 2
    TENS = "*", 10
    SCORES = "*", 20
    AFTER_FIVE = "+", 5
    AFTER_TEN = "+", 10
    BEFORE_TEN = "-", 10


Devices: TypeAlias = frozenset[Device]
PLAIN: Devices = frozenset()
COUNTING_BACK: Devices = frozenset({Device.SUBTRACTION, Device.OVERCOUNTING})

_OTHER_ORDER, _UNUSUAL, _NO_SUCH_WORD, _SUBTRACTED, _IMPLIED = 0.1, 0.5, 1, 3, 4


class Bracketing(NamedTuple):
    """`unit` is the step in which the formula counts: 10 for "three ten"."""

    cost: float
    formula: Formula
    unit: Value


@lru_cache(maxsize=2**16)
def cost(terms: Terms, number: int, devices: Devices = PLAIN) -> float | None:
    """How unusual the plainest formula is, in any language; None if there is none."""
    bracketer = _bracketer(devices)
    if len(bracketer.found) > _MOST_REMEMBERED:
        bracketer.found = {}
    found = bracketer.best(terms, number)
    return found.cost if found else None


@cache
def _bracketer(devices: Devices) -> "Bracketer":
    return Bracketer(devices)


class Bracketer:
    """Given the `words` of a language, it groups terms as they do."""

    def __init__(self, devices: Devices, words: Container[tuple[Terms, Value]] = ()) -> None:
        self.devices, self.words = devices, words
        self.implied = [device.value for device in Device if device in devices - COUNTING_BACK]
        self.overcounts = Device.OVERCOUNTING in devices
        self.found: dict[tuple[Terms, Value], Bracketing | None] = {}

    def best(self, terms: Terms, number: Value) -> Bracketing | None:
        if len(terms) == 1 and (terms[0] == number or not self.implied):
            return Bracketing(0, Term(terms[0]), number) if terms[0] == number else None
        if (terms, number) not in (found := self.found):
            best = None
            for other in self._all(terms, number) if 0 < len(terms) <= MAX_TERMS else ():
                if best is None or other.cost < best.cost:
                    best = other
                    if not best.cost:
                        break
            found[terms, number] = best
        return found[terms, number]

    def _all(self, terms: Terms, number: Value) -> Iterator[Bracketing]:
        largest = max(terms)
        if (
            not largest
            or number * (2 if self.devices or Fraction in map(type, terms) else 1) < largest
        ):
            return
        if (largest < 100 or len(self.devices) > 3) and len(terms) > (
            FEW_TERMS if self.devices else _SMALL_TERMS
        ):
            return
        if largest >= 100 and terms.count(largest) > 3:
            return
        if number > prod([term + 1 for term in terms]) * (20 if self.implied else 1):
            return
        for cut in range(1, len(terms)):
            for head_first in (True, False):
                head, other = (terms[:cut], terms[cut:])[:: 1 if head_first else -1]
                # The head of "sixty eleven" lacks the largest term.
                if 2 * max(head) > largest or (self.implied and largest < 20):
                    yield from self._products(head, other, head_first, number)
                    yield from self._sums(head, other, head_first, number)
        yield from self._with_implied(terms, number)

    def _products(
        self, head: Terms, other: Terms, head_first: bool, number: Value
    ) -> Iterator[Bracketing]:
        bases: Terms = head if len(head) == 1 else ()
        if len(head) == 2 and len(other) < 3:
            # A base may be a compound, such as "two ten" or "two hands".
            bases = (head[0] * head[1], head[0] + head[1])[: 2 if self.devices else 1]
        for value in bases:
            count = _quotient(number, value, other)
            # No base below five is taken more often than itself, and none below ten is halved.
            if not count or value < (5 if count > value else 10 if count < 1 else 2):
                continue
            if (count <= 1 and len(head) > 1) or (5 < value < min(count, 10) and not self.devices):
                continue
            if (times := self.best(other, count)) and (base := self.best(head, value)):
                unusual = (len(head) > 1) + (count == 1) * (1 + head_first) + 2 * (count > value)
                yield self._joined("*", base, times, head_first, unusual * _UNUSUAL, value)

    def _sums(
        self, head: Terms, other: Terms, head_first: bool, number: Value
    ) -> Iterator[Bracketing]:
        for start in self._round_numbers(head, other, number):
            if start < number <= 2 * start:
                base = self.best(head, start)
                if not base or not (rest := self.best(other, number - start)):
                    continue
                # Twice the unit leaves room for "sixty nineteen".
                room = 2 * base.unit - 1 if self.devices else base.unit
                if number - start <= room or max(head) in other:
                    price = _UNUSUAL * ((number - start >= base.unit) + _is_sum(base.formula))
                    yield self._joined("+", base, rest, head_first, price)
            elif start > number and self.devices:
                yield from self._counted_back(self.best(head, start), other, head_first, number)

    def _round_numbers(self, head: Terms, other: Terms, number: Value) -> list[Value]:
        """What the head of a sum or a difference may come to."""
        base = max(head)
        if len(head) == 1 and (base >= 100 or not self.implied):
            return [base]
        # "Two hundred thousand three thousand" names its base twice.
        units = [base, 10 * base, 100 * base] if base in other else [base]
        # "Half hundred and five" counts on from half of its base.
        starts = [simplified(base * t) for t in head if isinstance(t, Fraction) and len(head) == 2]
        if min(base, number) < 100:
            units.append(10)
            starts += [number - other[0], number + other[0]] if len(other) == 1 else []
        for unit in units:
            below = number - number % unit
            near = len(other) < 4 and (self.devices or base in other)
            starts += (below, below - unit, below + unit) if near else [below]
        return [start for start in dict.fromkeys(starts) if start > 0]

    def _counted_back(
        self, base: Bracketing | None, other: Terms, head_first: bool, number: Value
    ) -> Iterator[Bracketing]:
        if not base or _is_sum(base.formula):
            return
        start = base.formula.value
        gap = start - number
        if 2 * gap <= base.unit and (taken := self.best(other, gap)):
            # Half of the way back is rather said with a half, or by overcounting.
            price = _IMPLIED + _UNUSUAL if 2 * gap == base.unit else _SUBTRACTED
            yield self._joined("-", base, taken, head_first, price)
        for step in {base.unit, 10} if self.overcounts else ():
            if gap < step < start and start % step == 0 and (rest := self.best(other, step - gap)):
                below = Operation("-", base.formula, Term(step, spoken=False))
                yield self._joined("+", base._replace(formula=below), rest, head_first, _IMPLIED)

    def _with_implied(self, terms: Terms, number: Value) -> Iterator[Bracketing]:
        for operator, value in self.implied:
            silent = Bracketing(_IMPLIED, Term(value, spoken=False), value)
            if operator == "-" and value > 1:
                if 5 < number < value and terms == (value - number,):
                    yield self._joined("-", silent, Bracketing(0, Term(terms[0]), 1), False, 0)
            elif operator == "-":
                if number > 5 and number % 5 == 4 and (said := self.best(terms, number + 1)):
                    yield self._joined("-", said, silent, False, 0)
            elif operator == "+":
                said = self.best(terms, number - value) if value < number < 2 * value else None
                if said and said.cost < _IMPLIED:
                    yield self._joined("+", silent, said, True, 0)
            elif value == 2:
                if number % 10 == 0 and terms == (number // 2,):
                    yield Bracketing(_IMPLIED, Operation("*", Term(terms[0]), Term(2, False)), 10)
            elif number < value**2 and (count := _quotient(number, value, terms)):
                said = self.best(terms, count)
                if said:
                    yield self._joined("*", silent, said, False, 0, value)

    def _joined(
        self,
        operator: Operator,
        head: Bracketing,
        other: Bracketing,
        head_first: bool,
        price: float,
        unit: Value | None = None,
    ) -> Bracketing:
        formula = Operation(operator, head.formula, other.formula, head_first)
        if self.words:
            price += _OTHER_ORDER * (head_first == (operator == "*"))
            for part in formula.operands:
                # Above a hundred, a list has too many gaps for a missing word to tell anything.
                if isinstance(part, Operation) and part.operator != "-" and part.value < 100:
                    price += _NO_SUCH_WORD * ((part.parts, part.value) not in self.words)
        return Bracketing(
            head.cost + other.cost + price, formula, unit or min(head.unit, other.unit)
        )


def _quotient(number: Value, base: Value, terms: Terms) -> Value | None:
    if number % base == 0:
        return int(number // base)
    parts = max([term.denominator for term in terms])
    return Fraction(number, base) if number * parts % base == 0 else None


def _is_sum(formula: Formula) -> bool:
    return isinstance(formula, Operation) and formula.operator == "+"
