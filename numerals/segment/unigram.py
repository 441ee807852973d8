"""Unigram tokenization (Kudo 2018): start from all substrings, and prune the least useful."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from numerals.arrays import Floats, Ints
from numerals.segment.base import Word
from numerals.segment.packed import EDGE, Packed
from numerals.segment.subword import SubwordSegmenter

_UNKNOWN_SOUND_COST = 100.0


class _Lattice:
    """Every substring of every word as a numbered unit, laid out to search all words at once.

    Words are held longest first, so those that reach a position are a prefix of them.
    `ending_at[end - 1][start, word]` is the unit of that word's sounds `start:end`.
    """

    def __init__(self, lengths: Ints, ending_at: list[Ints]) -> None:
        self.lengths, self.ending_at = lengths, ending_at

    def search(self, costs: Floats) -> tuple[Floats, Ints]:
        """The cost of each word's cheapest path, and where its last unit starts at each end."""
        best = np.zeros((len(self.ending_at) + 1, len(self.lengths)))
        starts = np.zeros(best.shape, dtype=np.int64)
        for end, units in enumerate(self.ending_at, 1):
            words = units.shape[1]
            totals = best[:end, :words] + costs[units]
            best[end, :words] = totals.min(axis=0)
            starts[end, :words] = totals.argmin(axis=0)
        return best[self.lengths, np.arange(len(self.lengths))], starts

    def paths(self, starts: Ints) -> tuple[Ints, Ints, Ints]:
        """The word, the start and the unit of each step on the cheapest paths."""
        ends = self.lengths.copy()
        steps = [np.zeros((3, 0), dtype=np.int64)]
        for end in range(len(self.ending_at), 0, -1):
            words = np.flatnonzero(ends == end)
            ends[words] = begins = starts[end, words]
            steps.append(np.stack([words, begins, self.ending_at[end - 1][begins, words]]))
        words, begins, units = np.concatenate(steps, axis=1)
        return words, begins, units

    def without(self, words: Ints, units: Ints, banned: int) -> "_Lattice":
        """A copy of each of the ascending `words`, with its unit replaced by `banned`."""
        ending_at = []
        for layer in self.ending_at:
            reaching = np.searchsorted(words, layer.shape[1])
            copied = layer[:, words[:reaching]]
            ending_at.append(np.where(copied == units[:reaching], banned, copied))
        return _Lattice(self.lengths[words], ending_at)


class Unigram(SubwordSegmenter):
    """Each round drops the tenth of the longer units whose loss hurts the likelihood least.

    `vocabulary_size` counts the units of two sounds or more; single sounds always stay.
    """

    def fit(self, words: Sequence[Word]) -> Self:
        packed = Packed(words)
        order = np.argsort(-packed.lengths, kind="stable")
        lattice, counts, first_seen = _substrings(packed, order)
        # Units are numbered by length, so a stable sort puts them in the order of start and end.
        by_first_seen = np.argsort(first_seen[:, 0], kind="stable")
        longer = by_first_seen[first_seen[by_first_seen, 1] > 1]
        # One more unit, never kept, stands for whatever is banned.
        counts = np.append(counts, 0)
        self.sizes = [len(longer)]
        costs = _costs(counts)
        while surplus := min(len(longer) // 10, max(len(longer) - (self.vocabulary_size or 0), 0)):
            dropped = self._least_useful(lattice, costs, longer, surplus)
            counts[longer[dropped]] = 0
            longer = np.delete(longer, dropped)
            costs = _costs(counts)
            self.sizes.append(len(longer))
        owners, begins, _ = lattice.paths(lattice.search(costs)[1])
        self._trained = packed.cuts_by_word(np.sort(packed.starts[order[owners]] + begins))
        self._codes = packed.codes
        text, kept = packed.text.tolist(), np.flatnonzero(counts)
        self._costs = {
            tuple(text[place : place + length]): cost
            for (place, length), cost in zip(
                first_seen[kept].tolist(), costs[kept].tolist(), strict=True
            )
        }
        return self

    def _least_useful(self, lattice: _Lattice, costs: Floats, longer: Ints, how_many: int) -> Ints:
        """Positions in `longer`. Of units that cost nothing to lose, the rarest go first."""
        totals, starts = lattice.search(costs)
        words, _, units = lattice.paths(starts)
        losses: NDArray[Any] = np.zeros(len(costs))
        losses[units] = np.inf
        # Only a unit on a cheapest path is missed, and often enough others can go.
        if np.count_nonzero(losses[longer] == 0) < how_many:
            is_longer = np.zeros(len(costs), dtype=bool)
            is_longer[longer] = True
            uses = np.unique((words * len(costs) + units)[is_longer[units]])
            words, units = np.divmod(uses, len(costs))
            detours = lattice.without(words, units, len(costs) - 1).search(costs)[0]
            losses = np.bincount(units, detours - totals[words], len(costs)).round(9)
        return np.lexsort((-costs[longer], losses[longer]))[:how_many]

    def cuts(self, word: Word) -> Iterable[int]:
        if (trained := self._trained.get(word.sounds)) is not None:
            return trained
        sounds = tuple(self._codes.get(sound, EDGE) for sound in word.sounds)
        ends = range(1, len(sounds) + 1)
        costs = [
            self._costs.get(sounds[start:end], math.inf if end - start > 1 else _UNKNOWN_SOUND_COST)
            for end in ends
            for start in range(end)
        ]
        layers = [np.arange(end)[:, None] + end * (end - 1) // 2 for end in ends]
        lattice = _Lattice(np.array([len(sounds)]), layers)
        return map(int, lattice.paths(lattice.search(np.array(costs))[1])[1])


class PaperUnigram(Unigram):
    """Unigram as Rubehn et al. (2025) ran it: units go in the order first seen."""

    def _least_useful(self, lattice: _Lattice, costs: Floats, longer: Ints, how_many: int) -> Ints:
        return np.arange(how_many)


def _substrings(packed: Packed, order: Ints) -> tuple[_Lattice, Ints, Ints]:
    """The lattice, the count of each unit, and its first place and length in the text."""
    lengths, text = packed.lengths[order], packed.text
    ends = np.arange(1, lengths.max(initial=0) + 1)
    reaching = np.searchsorted(-lengths, -ends, side="right")
    offsets = np.concatenate([[0], np.cumsum(ends * reaching)])
    layers = np.zeros(offsets[-1], dtype=np.int64)

    places = np.flatnonzero(text)
    starts = places - np.repeat(packed.starts, packed.lengths)
    columns = np.repeat(np.argsort(order), packed.lengths)
    units = np.zeros_like(places)
    counts, first_seen = [np.zeros(0, dtype=np.int64)], [np.zeros((0, 2), dtype=np.int64)]
    for length in ends:
        # A unit is the unit one sound shorter, and one sound more.
        fits = text[places + length - 1] != EDGE
        places, starts, columns = places[fits], starts[fits], columns[fits]
        keys = units[fits] * (len(packed.codes) + 1) + text[places + length - 1]
        _, first, units, count = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        last = starts + length - 1
        layers[offsets[last] + starts * reaching[last] + columns] = units + sum(map(len, counts))
        counts.append(count)
        first_seen.append(np.column_stack([places[first], np.full(len(first), length)]))
    ending_at = [layers[offsets[end - 1] : offsets[end]].reshape(end, -1) for end in ends]
    return _Lattice(lengths, ending_at), np.concatenate(counts), np.concatenate(first_seen)


def _costs(counts: Ints) -> Floats:
    """Negative log probabilities; infinite for a unit that is gone."""
    kept = np.flatnonzero(counts)
    costs = np.full(len(counts), np.inf)
    costs[kept] = -np.log(counts[kept] / counts.sum())
    return costs
