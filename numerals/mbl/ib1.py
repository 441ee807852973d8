"""IB1: every training item is kept, in a trie, and the nearest ones vote."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from numerals.arrays import Floats, Ids, Ints, as_numbers, distinct, offsets, row_keys, totals
from numerals.mbl import native
from numerals.mbl.answers import Answers
from numerals.mbl.kernels.distance import LEVENSHTEIN, MVDM, NUMERIC, REFIT, SLOPPY
from numerals.mbl.kernels.search import Found, Space, Trie
from numerals.mbl.kernels.text import Texts
from numerals.mbl.kernels.vote import Poll, Queries, Results, Rules, classify
from numerals.mbl.kernels.weights import GAIN_RATIO, Counts
from numerals.mbl.training import Feature, Training
from numerals.mbl.vectors import Vectors

# A cap on remembered value differences keeps memory linear in the training set.
_DIFFERENCES_PER_FEATURE = 2**19
# Ctrl-C is noticed between calls of the kernel.
_QUERIES_PER_CALL = 1024


class IB1:
    """`weights` is by column. `measure` recomputes them in leave-one-out; None keeps them.

    With a `tree_depth`, only items are searched that match on the heaviest features, as far as
    any does and no further than that.
    """

    def __init__(
        self,
        training: Training,
        weights: Floats,
        measure: int | None,
        given: bool,
        threshold: int,
        tree_depth: int,
        compare_bytes: bool,
    ) -> None:
        self.tree_depth, self._compare_bytes = tree_depth, compare_bytes
        self.training, self._measure, self._threshold = training, measure, threshold

        def promise(feature: Feature) -> float:
            if tree_depth:
                return float(weights[feature.column])
            known = given or measure == GAIN_RATIO
            gain = weights[feature.column] if known else feature.weight(GAIN_RATIO)
            return float(gain / feature.n_values)

        self._levels = levels = sorted(training.features, key=promise, reverse=True)
        self._weights = weights[[feature.column for feature in levels]]
        # As in TiMBL, a lone value has no class distribution to differ by.
        self._weights[[f.n_values == 1 and MVDM <= f.metric < LEVENSHTEIN for f in levels]] = 0
        self._ranges = np.array([np.ptp(feature.numbers) for feature in levels])
        self._first_value = offsets([feature.n_values for feature in levels])
        self._counts = _joined([feature.table for feature in levels])

        columns = [feature.values for feature in levels]
        # Duplicates merge into exemplars: `items` has the first of each, `exemplar_of` the rest.
        self.items, self.exemplar_of = distinct(row_keys([*columns, training.labels]))
        self._exemplars = self._through([column[self.items] for column in columns])
        self._trie = _build_trie(
            self._exemplars, training.labels[self.items], totals(self.exemplar_of, training.counts)
        )

    @property
    def occurrences(self) -> Ints:
        return self._trie.occurrences

    def weigh_exemplars(self, weights: Floats) -> None:
        self._trie = self._trie._replace(strength=weights, max_strength=float(weights.max()))

    def answer(self, vectors: Vectors, rules: Rules, detail: int) -> Answers:
        columns = self.training.values(vectors, self._levels)
        n_values = self._first_value[-1]
        for level, (feature, column) in enumerate(zip(self._levels, columns, strict=True)):
            # Unseen values are numbered after all seen ones; numbers and texts stay apart.
            unseen = column < 0
            column[unseen] = n_values - self._first_value[level]
            if feature.metric == NUMERIC or feature.metric >= LEVENSHTEIN:
                column[unseen] += vectors.codes[unseen, feature.column]
        first, case = distinct(row_keys(columns))
        nobody = np.full(len(first), -1)
        values = self._through([column[first] for column in columns])
        queries = Queries(values, self._weights[None], self._ranges[None], nobody, nobody)
        space = self._space(vectors.symbols, 1)
        return Answers(case, *self._classify(queries, space, rules, detail))

    def leave_one_out(self, rules: Rules, detail: int, mode: int, stays: Ints) -> Answers:
        """Classify each item by the others. The exemplars of the items in `stays` remain."""
        own = np.arange(len(self.items))
        own[self.exemplar_of[stays]] = -1
        recount = own >= 0
        weights = np.tile(self._weights, (len(own), 1))
        ranges = np.tile(self._ranges, (len(own), 1))
        for level, feature in enumerate([] if mode == SLOPPY else self._levels):
            cells = feature.cells[self.items[recount]]
            ranges[recount, level] = feature.ranges_without()[cells]
            if self._measure is not None:
                weights[recount, level] = feature.weights_without(self._measure)[cells]
        labels = np.where(recount, self._trie.label, -1)
        queries = Queries(self._exemplars, weights, ranges, own, labels)
        space = self._space((), len(self.training.class_total) + 1, mode)
        return Answers(self.exemplar_of, *self._classify(queries, space, rules, detail), own)

    def _through(self, columns: Sequence[Ints]) -> Ids:
        """Rows of values that are numbered through all levels."""
        rows = np.empty((len(columns[0]), len(columns)), np.uint32)
        for level, column in enumerate(columns):
            rows[:, level] = column + self._first_value[level]
        return rows

    def _space(self, unseen: Sequence[Any], rows_per_value: int, mode: int = REFIT) -> Space:
        metric = np.array([feature.metric for feature in self._levels])
        n_values = np.diff(self._first_value)
        n_rows = np.clip(_DIFFERENCES_PER_FEATURE // n_values, 1, (n_values + 1) * rows_per_value)
        n_rows[metric < MVDM] = 0
        unseen_numbers = as_numbers(unseen if NUMERIC in metric else ())
        return Space(
            metric,
            self._first_value,
            self._counts,
            np.concatenate([*(feature.numbers for feature in self._levels), unseen_numbers]),
            self._texts(unseen),
            self.tree_depth,
            self._threshold,
            mode,
            np.empty(n_rows @ n_values),
            np.full(n_rows.sum(), -1),
            offsets(n_rows),
            offsets(n_rows * n_values),
        )

    def _texts(self, unseen: Sequence[Any]) -> Texts:
        values: list[Any] = []
        if any(feature.metric >= LEVENSHTEIN for feature in self._levels):
            known = self.training.vectors.symbols
            values = [*(known[n] for feature in self._levels for n in feature.symbols), *unseen]
        texts = [str(v).encode() if self._compare_bytes else [*map(ord, str(v))] for v in values]
        sizes = list(map(len, texts))
        letters = np.fromiter(chain.from_iterable(texts), np.int64)
        return Texts(offsets(sizes), letters, np.empty((3, max(sizes, default=0) + 1), np.int64))

    def _classify(
        self, queries: Queries, space: Space, rules: Rules, detail: int
    ) -> tuple[Ints, Floats, Ints, Ints, Floats]:
        def ints(*shape: int) -> Ints:
            return np.empty(shape, np.int64)

        (n_queries, depth), size = queries.values.shape, len(self.items)
        n_ranks, n_classes = int(rules.k.max()) + 1, len(self.training.class_total)
        stack = ints(depth), np.empty(depth), ints(depth), ints(depth), ints(depth)
        found = Found(np.empty(n_ranks), ints(size), np.empty(size), *stack)
        starts = np.zeros((2, n_ranks + 2), np.int64)
        by_class = np.zeros(n_classes, np.int64), np.zeros(n_classes)
        poll = Poll(starts[0], ints(size), starts[1], ints(size), np.empty(size), *by_class)
        room = 2 * size + 16 * _QUERIES_PER_CALL
        rows = ints(room), ints(room), np.empty(room)
        results = Results(
            ints(len(rules.k), n_queries), np.empty(n_queries), detail, ints(1), *rows
        )

        arguments = self._trie, space, queries, rules, found, poll, results
        steps = n_queries * (size * depth + len(rules.k) * n_ranks)
        parts: list[list[Any]] = [[column[:0]] for column in rows]
        done = 0
        while done < n_queries:
            stop = min(done + _QUERIES_PER_CALL, n_queries)
            done = native.run(classify, *arguments, done, stop, steps=steps)
            for part, column in zip(parts, rows, strict=True):
                part.append(column[: results.n_rows[0]].copy())
        query, item, amount = map(np.concatenate, parts)
        return results.winner, results.distance, query, item, amount


def _joined(tables: Sequence[Counts]) -> Counts:
    return Counts(
        offsets(np.concatenate([np.diff(table.start) for table in tables])),
        np.concatenate([table.label for table in tables]),
        np.concatenate([table.occurrences for table in tables]),
        np.concatenate([table.value_total for table in tables]),
        tables[0].class_total,
    )


def _build_trie(exemplars: Ids, labels: Ints, occurrences: Ints) -> Trie:
    """From sorted exemplars. A branch ends as soon as a single vector is left in it."""
    depth = exemplars.shape[1]
    differs = np.ones((len(exemplars), depth + 1), bool)
    differs[1:, :-1] = exemplars[1:] != exemplars[:-1]
    shared = differs.argmax(axis=1)  # leading values in common with the previous row
    starts = np.flatnonzero(shared < depth)
    vectors, shared = exemplars[starts], np.append(shared[starts], -1)
    shared[0] = -1
    levels = np.arange(depth + 1)[:, None]
    is_node = (shared[:-1] < levels) & (levels <= np.maximum(shared[:-1], shared[1:]) + 1)
    nodes = np.flatnonzero(is_node)
    level, vector = np.divmod(nodes, len(vectors))
    children = np.append(np.searchsorted(nodes, nodes + len(vectors)), len(nodes))
    return Trie(
        vectors[vector, level - 1],
        children.astype(np.uint32),
        vector.astype(np.uint32),
        vectors,
        np.append(starts, len(exemplars)),
        labels,
        occurrences,
        strength=np.empty(0),
        max_strength=1.0,
    )
