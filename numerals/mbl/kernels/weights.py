"""Feature weights from a table of counts.

Sums run in TiMBL's order: a weight that differs in its last bit can split or merge distances.
"""

import math
from typing import NamedTuple

from numerals.arrays import Floats, Ints
from numerals.mbl.kernels import EPSILON

GAIN_RATIO, INFORMATION_GAIN, CHI_SQUARE, SHARED_VARIANCE = range(4)


class Counts(NamedTuple):
    """How often each value occurs with each class: sparse, a row a value."""

    start: Ints
    label: Ints
    occurrences: Ints
    value_total: Ints
    class_total: Ints


def weigh(table: Counts, measure: int, left_out: Ints, terms: Floats, weights: Floats) -> int:
    """Weigh the feature once for each (value, cell) in `left_out`, less one item of that cell.

    A negative cell leaves nothing out. `terms` has room for two numbers a value.
    """
    total = 0
    for label in range(len(table.class_total)):
        total += table.class_total[label]
    known_total = -1
    for case in range(len(left_out)):
        value, cell = left_out[case, 0], left_out[case, 1]
        removed = 1 if cell >= 0 else 0
        _adjust(table, value, cell, -removed)
        size = total - removed
        if measure >= CHI_SQUARE:
            weights[case] = _chi_square(table, size, measure)
        elif size != known_total:
            for row in range(len(table.value_total)):
                _entropy_terms(table, row, size, terms)
            known_total = size
        else:
            _entropy_terms(table, value, size, terms)
        if measure < CHI_SQUARE:
            weights[case] = _gain(table, size, terms, measure)
        _adjust(table, value, cell, removed)
        _entropy_terms(table, value, size, terms)
    return 0


def _adjust(table: Counts, value: int, cell: int, change: int) -> None:
    table.occurrences[cell] += change
    table.value_total[value] += change
    table.class_total[table.label[cell]] += change


def _p_log_p(part: int, whole: int) -> float:
    return part / whole * math.log2(part / whole) if part > 0 else 0.0


def _entropy_terms(table: Counts, value: int, size: int, terms: Floats) -> None:
    frequency = table.value_total[value]
    entropy = 0.0
    for cell in range(table.start[value], table.start[value + 1]):
        entropy -= _p_log_p(table.occurrences[cell], frequency)
    terms[value, 0] = entropy * frequency / size
    terms[value, 1] = -_p_log_p(frequency, size)


def _gain(table: Counts, size: int, terms: Floats, measure: int) -> float:
    entropy = remainder = split = 0.0
    for label in range(len(table.class_total)):
        entropy -= _p_log_p(table.class_total[label], size)
    for value in range(len(table.value_total)):
        remainder += terms[value, 0]
        split += terms[value, 1]
    gain = max(entropy - remainder, 0.0)
    if measure == INFORMATION_GAIN:
        return gain
    return gain / split if split >= EPSILON else 0.0


def _chi_square(table: Counts, size: int, measure: int) -> float:
    statistic = 0.0
    n_values = n_classes = 0
    for value in range(len(table.value_total)):
        n_values += table.value_total[value] > 0
        cell = table.start[value]
        for label in range(len(table.class_total)):
            expected = float(table.class_total[label]) * table.value_total[value] / size
            if cell == table.start[value + 1] or table.label[cell] != label:
                statistic += expected
                continue
            if expected > EPSILON:
                excess = table.occurrences[cell] - expected
                statistic += excess * excess / expected
            cell += 1
    if measure == CHI_SQUARE:
        return statistic
    for label in range(len(table.class_total)):
        n_classes += table.class_total[label] > 0
    freedom = min(n_values, n_classes) - 1
    return statistic / (size * freedom) if freedom > 0 else 0.0
