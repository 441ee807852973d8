"""A training set, counted: its features' values, their classes, and the weights they earn."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from numerals.arrays import Floats, Ints, as_numbers, distinct, first_positions, offsets, totals
from numerals.errors import InputError
from numerals.mbl import native
from numerals.mbl.kernels.distance import NUMERIC
from numerals.mbl.kernels.weights import CHI_SQUARE, Counts, weigh
from numerals.mbl.settings import IGNORE
from numerals.mbl.vectors import Vectors

# Past this many cells, values with equal counts share one leave-one-out weight. That changes
# nothing but rounding, and keeps the work from growing with the square of the table.
_CELLS_WEIGHED_SINGLY = 4_000


class Training:
    """Items with their classes, numbered by first appearance, and how often each counts."""

    def __init__(
        self, vectors: Vectors, labels: Ints, counts: Ints, metrics: Sequence[int], bins: int
    ) -> None:
        self.vectors, self.labels, self.counts = vectors, labels, counts
        self.class_total = totals(labels, counts)
        self.symbol_codes = {symbol: code for code, symbol in enumerate(vectors.symbols)}
        used = [column for column, metric in enumerate(metrics) if metric != IGNORE]
        codes = vectors.codes[:, used].astype(np.int64)
        seen_at = first_positions(codes.ravel(), len(vectors.symbols))
        self.features = [
            Feature(self, column, metrics[column], symbols, seen_at, bins)
            for column, symbols in zip(used, np.ascontiguousarray(codes.T), strict=True)
        ]

    def values(self, vectors: Vectors, features: Sequence["Feature"]) -> list[Ints]:
        """Each feature's column of `vectors` as its value numbers; -1 where it is unseen."""
        known = np.array([self.symbol_codes.get(symbol, -1) for symbol in vectors.symbols], int)
        columns = []
        for feature in features:
            value_of = np.full(len(self.symbol_codes) + 1, -1)
            value_of[feature.symbols] = np.arange(feature.n_values)
            columns.append(value_of[known][vectors.codes[:, feature.column]])
        return columns


class Feature:
    """One column. Its values are numbered as they first appear anywhere in the training set."""

    def __init__(
        self, training: Training, column: int, metric: int, codes: Ints, seen_at: Ints, bins: int
    ) -> None:
        self.column, self.metric, self._bins = column, metric, bins
        first = first_positions(codes, len(seen_at))
        present = np.flatnonzero(first < len(codes))
        self.symbols = present[np.argsort(seen_at[present])]
        self.n_values = len(self.symbols)
        self._first = first[self.symbols]
        value_of = np.empty(len(seen_at), np.int64)
        value_of[self.symbols] = np.arange(self.n_values)
        self.values = value_of[codes]
        self.table, self.cells = count_classes(
            self.values, training.labels, training.counts, training.class_total
        )
        self.numbers = np.full(self.n_values, math.nan)
        if metric == NUMERIC:
            names = [training.vectors.symbols[symbol] for symbol in self.symbols]
            self.numbers = as_numbers(names)
            if np.isnan(self.numbers).any():
                value = names[np.isnan(self.numbers).argmax()]
                raise InputError(
                    f"feature {column + 1} is to be numeric, but holds "
                    f"'{'NaN' if value is None else value}'; correct it or change the metric"
                )

    @cached_property
    def cell_values(self) -> Ints:
        return np.repeat(np.arange(self.n_values), np.diff(self.table.start))

    def weight(self, measure: int | None) -> float:
        if measure is None:
            return 1.0
        table, _ = self._grouped(self._groups(self.n_values)[self._ranks])
        return float(_weigh(table, measure, np.array([[0, -1]]))[0])

    def weights_without(self, measure: int) -> Floats:
        """For each cell, the weight that the feature has without one of the cell's items."""
        weights = np.empty(len(self.cell_values))
        for groups, cells in self._groupings_without():
            table, grouped_cells = self._grouped(groups)
            left_out = np.column_stack([groups[self.cell_values], grouped_cells])[cells]
            first, place = distinct(_cell_kinds(table)[left_out[:, 1]])
            weights[cells] = _weigh(table, measure, left_out[first])[place]
        return weights

    def ranges_without(self) -> Floats:
        """For each cell, the numeric range without one of the cell's items."""
        ordered = np.sort(self.numbers)
        ranges = np.full(self.n_values, ordered[-1] - ordered[0])
        if self.metric == NUMERIC and self.n_values > 1:
            single = self.table.value_total == 1
            ranges[single & (self._ranks == 0)] = ordered[-1] - ordered[1]
            ranges[single & (self._ranks == self.n_values - 1)] = ordered[-2] - ordered[0]
        return ranges[self.cell_values]

    @cached_property
    def _ranks(self) -> Ints:
        """Values by size if they are numbers, else as they appear in this column."""
        return np.argsort(np.lexsort((self._first, self.numbers)))

    def _groups(self, n_values: int) -> Ints:
        """The row of the weighing table for each rank: its own, or a numeric bin."""
        if self.metric != NUMERIC or n_values <= self._bins:
            return np.arange(n_values)
        size, remainder = divmod(n_values, self._bins)
        return np.repeat(np.arange(self._bins), size + (np.arange(self._bins) < remainder))

    def _groupings_without(self) -> list[tuple[Ints, Ints]]:
        """Groupings of the values, each with the cells whose removal leads to it."""
        whole = self._groups(self.n_values)[self._ranks]
        if self.metric != NUMERIC or self.n_values <= self._bins:
            return [(whole, np.arange(len(self.cell_values)))]
        # When a number vanishes the bins shift, and equally for all numbers of one bin.
        fewer = self._groups(self.n_values - 1)
        lands_in = np.append(fewer, fewer[-1])[self._ranks]
        lands_in[self.table.value_total > 1] = -1
        groupings = []
        for group in np.unique(lands_in):
            shifted = np.sort(np.append(fewer, group))[self._ranks]
            cells = np.flatnonzero(lands_in[self.cell_values] == group)
            groupings.append((whole if group < 0 else shifted, cells))
        return groupings

    def _grouped(self, groups: Ints) -> tuple[Counts, Ints]:
        table = self.table
        rows = groups[self.cell_values]
        return count_classes(rows, table.label, table.occurrences, table.class_total.copy())


def count_classes(
    values: Ints, labels: Ints, counts: Ints, class_total: Ints
) -> tuple[Counts, Ints]:
    """The table of values against classes, and the cell of each item."""
    n_classes = len(class_total)
    keys = values * n_classes + labels
    if keys.max() < 4 * len(keys):
        filled = np.bincount(keys) > 0
        cell_keys, cells = np.flatnonzero(filled), (np.cumsum(filled) - 1)[keys]
    else:
        first, cells = distinct(keys)
        cell_keys = keys[first]
    value, label = np.divmod(cell_keys, n_classes)
    occurrences = totals(cells, counts)
    start = offsets(np.bincount(value))
    return Counts(start, label, occurrences, totals(value, occurrences), class_total), cells


def _cell_kinds(table: Counts) -> Ints:
    """Equal for cells whose removal changes the weight equally."""
    if len(table.label) <= _CELLS_WEIGHED_SINGLY:
        return np.arange(len(table.label))
    marks = np.random.default_rng(0).integers(2**63, size=(2, len(table.class_total)))
    rows = np.add.reduceat(marks[0, table.label] * table.occurrences, table.start[:-1])
    return np.asarray(np.repeat(rows, np.diff(table.start)) + marks[1, table.label])


def _weigh(table: Counts, measure: int, left_out: Ints) -> Floats:
    n_values, weights = len(table.value_total), np.empty(len(left_out))
    per_case = n_values * (len(table.class_total) if measure >= CHI_SQUARE else 1)
    steps = 10 * len(table.label) + len(left_out) * per_case
    native.run(weigh, table, measure, left_out, np.empty((n_values, 2)), weights, steps=steps)
    return weights
