"""All ways to cut all words of a list, as arrays."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from numerals.arrays import Flags, Floats, Ints, distinct
from numerals.segment.packed import EDGE, Packed


class Substrings(NamedTuple):
    """Distinct substrings, numbered by length: where each first stands, and how often in all."""

    place: Ints
    length: Ints
    uses: Ints
    head: Ints  # the substring one sound shorter, or -1


class Lattice:
    """Steps from place to place, each over one unit, and ordered by where in its word it ends."""

    def __init__(self, source: Ints, target: Ints, unit: Ints, depth: Ints, ends: Ints) -> None:
        """`depth` counts the sounds before each place, and `ends` are the places after words."""
        self.source, self.target, self.unit = source, target, unit
        self._depth, self._ends = depth, ends
        stops = np.cumsum(np.bincount(depth[target])).tolist()
        self._layers = [slice(*span) for span in pairwise(stops)]

    @classmethod
    def of(cls, starts: Ints, lengths: Ints, source: Ints, target: Ints, unit: Ints) -> "Lattice":
        """From steps in any order. Words start at `starts`, with one place between them."""
        depth = np.zeros((lengths + 1).sum() + 1, np.int16)
        depth[1:] = np.arange(1, len(depth)) - np.repeat(starts, lengths + 1)
        order = np.argsort(depth[target], kind="stable")
        return cls(source[order], target[order], unit[order], depth, starts + lengths)

    def only(self, kept: Flags) -> "Lattice":
        """Without the steps over other units."""
        steps = np.flatnonzero(kept[self.unit])
        return Lattice(
            self.source[steps], self.target[steps], self.unit[steps], self._depth, self._ends
        )

    def inside(self, places: Ints, lengths: Ints) -> "Lattice":
        """These stretches of the text as words, each with the shorter steps within it."""
        order = np.argsort(self.source, kind="stable")
        firsts, stops = np.searchsorted(self.source[order], [places, places + lengths])
        owner = np.repeat(np.arange(len(places)), stops - firsts)
        steps = order[np.arange(len(owner)) + (stops - np.cumsum(stops - firsts))[owner]]
        begin, end = self.source[steps] - places[owner], self.target[steps] - places[owner]
        fits = (end <= lengths[owner]) & (end - begin < lengths[owner])
        starts = np.cumsum(lengths + 1) - lengths
        begin, end = (begin + starts[owner])[fits], (end + starts[owner])[fits]
        return Lattice.of(starts, lengths, begin, end, self.unit[steps[fits]])

    def cheapest(self, costs: Floats) -> tuple[Floats, Ints]:
        """The cost of each word's cheapest path, and the steps of all; long last units win ties."""
        best = np.where(self._depth, np.inf, 0.0)
        step_costs = costs[self.unit]
        for layer in self._layers:
            np.minimum.at(best, self.target[layer], best[self.source[layer]] + step_costs[layer])
        arriving = np.flatnonzero(best[self.source] + step_costs <= best[self.target] + 1e-9)
        last = np.zeros(len(best), np.int64)
        np.maximum.at(last, self.target[arriving], arriving)
        places, path = self._ends, [self._ends[:0]]
        while len(places := places[self._depth[places] > 0]):
            path.append(last[places])
            places = self.source[path[-1]]
        return best[self._ends], np.concatenate(path)

    def expected_uses(self, costs: Floats) -> Floats:
        """How often each unit is used, over all paths by their probability (forward-backward)."""
        # Every path of a word gains alike, which keeps a long word's probability above zero.
        scale = np.arange(self._depth.max() + 1.0)
        scale = np.exp(scale * min(2.0, 600 / len(scale)))[self.target - self.source]
        weights = np.exp(-costs)[self.unit] * scale
        forward, backward = (self._depth == 0).astype(float), np.zeros(len(self._depth))
        for layer in self._layers:
            np.add.at(forward, self.target[layer], forward[self.source[layer]] * weights[layer])
        backward[self._ends] = 1 / np.maximum(forward[self._ends], 1e-300)
        for layer in reversed(self._layers):
            weights[layer] *= backward[self.target[layer]]
            np.add.at(backward, self.source[layer], weights[layer])
        return np.bincount(self.unit, forward[self.source] * weights, len(costs)).astype(float)


def substrings(packed: Packed, longest: int | None = None) -> tuple[Substrings, Lattice]:
    """All substrings of the words as units, and the lattice of their uses."""
    text, places = packed.text, np.flatnonzero(packed.text)
    units, known = np.full(len(places), -1), 0
    found, steps = [np.zeros((4, 0), np.int64)], [np.zeros((3, 0), np.int64)]
    for length in range(1, int(packed.lengths.max(initial=0)) + 1)[:longest]:
        fits = text[places + length - 1] != EDGE
        places, heads = places[fits], units[fits]
        keys = heads * (len(packed.codes) + 1) + text[places + length - 1]
        first, units = distinct(keys)
        found.append(
            np.stack([places[first], 0 * first + length, np.bincount(units), heads[first]])
        )
        units, known = units + known, known + len(first)
        steps.append(np.stack([places, places + length, units]))
    lattice = Lattice.of(packed.starts, packed.lengths, *np.concatenate(steps, axis=1))
    return Substrings(*np.concatenate(found, axis=1)), lattice
