"""The plainest formula that makes a number from given terms, in the order spoken."""

import heapq
from collections.abc import Iterator, Sequence

from numerals.annotation.formula import Formula, Operation, Operator, Term

_COSTS: dict[Operator, float] = {"+": 1.0, "*": 1.05, "-": 3.0}
_NESTED_SUM, _IMPLIED = 0.5, 4.0
# Six-ten-six is 6*10+6 rather than 6+10*6.
_UNIT_FIRST = 0.01
_MOST_TERMS, _BEAM = 12, 40

_Reading = tuple[float, Formula]


def assemble(number: int, terms: Sequence[int], implied: bool) -> Formula | None:
    """With `implied`, a base, a dual's two or a subtracted one may go without saying."""
    if not 0 < len(terms) <= _MOST_TERMS:
        return None
    chart: dict[tuple[int, int], list[_Reading]] = {}
    for size in range(1, len(terms) + 1):
        for start in range(len(terms) - size + 1):
            end = start + size
            readings: list[_Reading] = [(0.0, Term(terms[start]))] if size == 1 else []
            for cut in range(start + 1, end):
                for left in chart[start, cut]:
                    for right in chart[cut, end]:
                        readings += _joined(left, right)
            if implied:
                readings += [fuller for reading in readings for fuller in _completed(*reading)]
            if size == len(terms):
                readings = [reading for reading in readings if reading[1].value == number]
            chart[start, end] = _cheapest(readings, 2 * number + 10)
    return next((formula for _, formula in chart[0, len(terms)]), None)


def _joined(left: _Reading, right: _Reading) -> Iterator[_Reading]:
    head_first = left[1].value >= right[1].value
    (_, head), (_, other) = (left, right) if head_first else (right, left)
    cost = left[0] + right[0] + _NESTED_SUM * (isinstance(head, Operation) and head.operator != "*")
    for operator, price in _COSTS.items():
        if operator == "+" or not (isinstance(head, Operation) and head.operator == "-"):
            tie = _UNIT_FIRST * (operator == "+" and not head_first)
            yield cost + price + tie, Operation(operator, head, other, head_first)


def _completed(cost: float, said: Formula) -> Iterator[_Reading]:
    def silent(value: int) -> Term:
        return Term(value, spoken=False)

    cost += _IMPLIED
    if said.value < 10:
        yield cost, Operation("*", silent(10), said, head_first=False)
        yield cost, Operation("+", silent(10), said)
        yield cost + 1, Operation("-", silent(10), said)
    if said.value < 5:
        yield cost, Operation("+", silent(5), said)
    if said.value % 5 == 0:
        yield cost, Operation("*", said, silent(2))
        yield cost, Operation("-", said, silent(1), head_first=False)
    if said.value % 10 == 0:
        yield cost + 1, Operation("-", said, silent(10))


def _cheapest(readings: list[_Reading], limit: int) -> list[_Reading]:
    best: dict[int, _Reading] = {}
    for cost, formula in readings:
        value = formula.value
        if 0 < value <= limit and (value not in best or cost < best[value][0]):
            best[value] = cost, formula
    return heapq.nsmallest(_BEAM, best.values(), key=lambda reading: reading[0])
