"""IGTree: a decision tree that asks for the features in the order of their weights."""

from dataclasses import dataclass

import numpy as np

from numerals.arrays import Floats, Ints, distinct, offsets
from numerals.mbl.answers import Answers
from numerals.mbl.kernels.weights import Counts
from numerals.mbl.training import Training, count_classes
from numerals.mbl.vectors import Vectors


@dataclass
class _Level:
    """The nodes at one depth. A node's key is its parent × the number of values + its value."""

    keys: Ints
    table: Counts
    default: Ints


class IGTree:
    """With a `depth`, the tree ends there and is not pruned."""

    def __init__(self, training: Training, weights: Floats, depth: int | None = None) -> None:
        self.training, self.depth = training, depth
        self._features = sorted(training.features, key=lambda feature: -weights[feature.column])
        ordered = weights[[feature.column for feature in self._features]]
        below = [np.cumsum(ordered[level:])[-1] for level in range(len(ordered))]
        self._weight_below = np.array([*below, 0.0])
        self._preference = np.argsort(np.argsort(-training.class_total, kind="stable"))

        items = np.arange(len(training.labels))
        nodes = np.zeros(len(items), np.int64)
        self._levels = [self._level(nodes[:1], nodes, items)]
        for feature in self._features[:depth]:
            mixed = (np.diff(self._levels[-1].table.start) > (depth is None))[nodes]
            if not mixed.any():
                break
            items = items[mixed]
            keys = nodes[mixed] * feature.n_values + feature.values[items]
            first, nodes = distinct(keys)
            self._levels.append(self._level(keys[first], nodes, items))
        whole = [np.arange(len(level.keys)) for level in self._levels[1:]]
        self._kept = whole if depth else self._prune()

    def _level(self, keys: Ints, nodes: Ints, items: Ints) -> _Level:
        training = self.training
        table, _ = count_classes(
            nodes, training.labels[items], training.counts[items], training.class_total
        )
        n_classes = len(training.class_total)
        merit = table.occurrences * n_classes - self._preference[table.label]
        best = -np.maximum.reduceat(merit, table.start[:-1]) % n_classes
        return _Level(keys, table, np.argsort(self._preference)[best])

    def _prune(self) -> list[Ints]:
        """The nodes at each depth that overrule their parent, or lead to one that does."""
        kept, needed = [], np.empty(0, np.int64)
        for depth in range(len(self._levels) - 1, 0, -1):
            level = self._levels[depth]
            parent = level.keys // self._features[depth - 1].n_values
            keep = level.default != self._levels[depth - 1].default[parent]
            keep[needed] = True
            kept.append(np.flatnonzero(keep))
            needed = parent[keep]
        return kept[::-1]

    def descend(self, vectors: Vectors) -> tuple[Ints, Answers]:
        """How deep each item gets, and the answers of the nodes reached."""
        depths, nodes = np.zeros((2, len(vectors)), np.int64)
        active = np.arange(len(vectors))
        columns = self.training.values(vectors, self._features)
        for depth, kept in enumerate(self._kept):
            values = columns[depth][active]
            keys = nodes[active] * self._features[depth].n_values + values
            known = self._levels[depth + 1].keys[kept]
            place = np.searchsorted(known, keys)
            matches = (np.append(known, -1)[place] == keys) & (values >= 0)
            active = active[matches]
            depths[active], nodes[active] = depth + 1, kept[place[matches]]

        tables = [level.table for level in self._levels]
        nodes += offsets([len(level.keys) for level in self._levels])[depths]
        first, case = distinct(nodes)
        reached = nodes[first]
        sizes = np.concatenate([np.diff(table.start) for table in tables])
        cells = np.repeat(np.isin(np.arange(len(sizes)), reached), sizes)
        return depths, Answers(
            case,
            np.concatenate([level.default for level in self._levels])[None, reached],
            self._weight_below[depths[first]],
            np.repeat(np.arange(len(reached)), sizes[reached]),
            np.concatenate([table.label for table in tables])[cells],
            np.concatenate([table.occurrences for table in tables])[cells].astype(float),
        )
