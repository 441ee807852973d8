"""Words in which adjacent units can be merged, at a cost that grows with the merged pair alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from numerals.annotation import Sounds
from numerals.segment.packed import EDGE, Packed

# Its sounds, and whether it starts a word (where the model tells these apart).
Unit = tuple[Sounds, bool]
Pair = tuple[int, int]


class LinkedText:
    """All words as one linked list of numbered units, with the count of each adjacent pair."""

    def __init__(self, packed: Packed, marks_initial: bool) -> None:
        self.units: list[Unit] = [((), False), ((), True)]
        self.units += [((sound,), initial) for sound in packed.codes for initial in (False, True)]
        self._numbers = {unit: number for number, unit in enumerate(self.units)}
        self.text = text = packed.text * 2
        text[packed.starts[packed.lengths > 0]] += marks_initial
        self.counts = Counter(dict(enumerate(np.bincount(text).tolist())))
        self.in_use = Counter(self.units[n][0] for n, uses in self.counts.items() if n and uses)
        # Single items are quicker to reach through a memoryview than through NumPy.
        self._items = text.data
        self._after, self._before = (np.arange(step, len(text) + step).data for step in (1, -1))

        width = len(self.units)
        keys = (text[:-1] * width + text[1:]).astype(np.min_scalar_type(width**2))
        places = np.argsort(keys, kind="stable")
        firsts = np.flatnonzero(np.diff(keys[places], prepend=-1))
        pairs = [divmod(key, width) for key in keys[places[firsts]].tolist()]
        spans = pairwise([*firsts.tolist(), len(keys)])
        self._first_places = {
            pair: places.data[start:end] for pair, (start, end) in zip(pairs, spans, strict=True)
        }
        self._later_places: dict[Pair, list[int]] = defaultdict(list)
        self.pair_counts = {pair: len(found) for pair, found in self._first_places.items()}

    def places(self, pair: Pair) -> Iterator[int]:
        """Where a pair stands, from left to right. Places are never struck out, but checked."""
        (left, right), items, after = pair, self._items, self._after
        known: Iterable[int] = self._first_places.get(pair, ())
        if later := self._later_places.get(pair):
            known = sorted([*known, *later])
        return (place for place in known if items[place] == left and items[after[place]] == right)

    def merge(self, pair: Pair) -> set[Pair]:
        """Merge a pair everywhere; returns the pairs whose count changed."""
        left, right = pair
        unit = (self.units[left][0] + self.units[right][0], self.units[left][1])
        if (merged := self._numbers.setdefault(unit, len(self.units))) == len(self.units):
            self.units.append(unit)
        items, before, after, later = self._items, self._before, self._after, self._later_places
        predecessors, successors = [], []
        for first in self.places(pair):
            second = after[first]
            preceding, following = before[first], after[second]
            predecessors.append(items[preceding])
            successors.append(items[following])
            later[predecessors[-1], merged].append(preceding)
            later[merged, successors[-1]].append(first)
            items[first], items[second] = merged, EDGE
            after[first], before[following] = following, first
        done = len(successors)
        changes = [(pair, -done)]
        for other, count in Counter(predecessors).items():
            changes += [((other, left), -count), ((other, merged), count)]
        for other, count in Counter(successors).items():
            changes += [((right, other), -count), ((merged, other), count)]
        for changed, change in changes:
            self.pair_counts[changed] = self.pair_counts.get(changed, 0) + change
        for number, change in ((left, -done), (right, -done), (merged, done)):
            self._count_unit(number, change)
        return {changed for changed, _ in changes}

    def _count_unit(self, number: int, change: int) -> None:
        was_used = self.counts[number] > 0
        self.counts[number] += change
        sounds = self.units[number][0]
        self.in_use[sounds] += (self.counts[number] > 0) - was_used
        if not self.in_use[sounds]:
            del self.in_use[sounds]
