"""The difference between two values of a feature, judged by the classes they occur with."""

import math

from numerals.arrays import Floats, Ints
from numerals.mbl.kernels.weights import Counts

OVERLAP, NUMERIC, MVDM, JEFFREY, JENSEN_SHANNON, LEVENSHTEIN, DICE = range(7)
# What leaving an item out does to the statistics; docs/mbl.md has the differences.
REFIT, AS_TIMBL, SLOPPY = range(3)


def value_difference(
    table: Counts, metric: int, threshold: int, value: int, other: int, left_out: int, mode: int
) -> float:
    """Compare two values' class distributions, the first less one item of class `left_out`."""
    total = table.value_total[value] - (1 if left_out >= 0 else 0)
    other_total = table.value_total[other]
    if total < threshold or other_total < threshold:
        return 1.0
    if mode == SLOPPY:
        total, left_out = table.value_total[value], -1
    cell, end = table.start[value], table.start[value + 1]
    other_cell, other_end = table.start[other], table.start[other + 1]
    n_classes = len(table.class_total)
    forward = backward = 0.0
    while cell < end or other_cell < other_end:
        label = table.label[cell] if cell < end else n_classes
        other_label = table.label[other_cell] if other_cell < other_end else n_classes
        p = q = 0.0
        if label <= other_label:
            p = (table.occurrences[cell] - (1 if label == left_out else 0)) / total
            cell += 1
        if other_label <= label:
            q = table.occurrences[other_cell] / other_total
            other_cell += 1
        if metric == MVDM:
            forward += abs(p - q)
        elif p == 0 and label <= other_label and metric == JEFFREY and mode == AS_TIMBL:
            continue  # TiMBL still finds the vanished class with both values
        elif p == 0 or q == 0:
            forward += p
            backward += q
        elif metric == JEFFREY:
            forward += p * math.log2(p / q)
            backward += q * math.log2(q / p)
        else:
            forward += p * math.log2(2 * p / (p + q))
            backward += q * math.log2(2 * q / (p + q))
    return max((forward + backward) / 2, 0.0)


def difference_matrix(table: Counts, metric: int, values: Ints, matrix: Floats) -> int:
    """Fill `matrix` with the differences between all pairs of `values`."""
    for i in range(len(values)):
        for j in range(len(values)):
            matrix[i, j] = value_difference(table, metric, 1, values[i], values[j], -1, REFIT)
    return 0
