"""Unigram tokenization (Kudo 2018): start from many substrings, and prune the least useful."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

import numpy as np

from numerals.arrays import Flags, Floats, Ints
from numerals.segment.base import Word
from numerals.segment.lattice import Lattice, Substrings, substrings
from numerals.segment.packed import EDGE, Packed
from numerals.segment.subword import SubwordSegmenter

_UNKNOWN_SOUND_COST = 100.0
# SentencePiece's defaults.
_LONGEST_UNIT, _EM_STEPS, _SHARE_KEPT, _FEWEST_USES = 16, 2, 0.75, 0.5
# SentencePiece never seeds what only ends words, which would lose the units of a numeral list.
_COMMON_WORD = 0.01


class _Pruner(SubwordSegmenter):
    """`vocabulary_size` counts the units of two sounds or more; single sounds always stay."""

    longest: ClassVar[int | None] = None

    @abstractmethod
    def _train(self, packed: Packed, units: Substrings, lattice: Lattice) -> Floats:
        """Each unit's negative log probability, infinite for one that is dropped."""

    def fit(self, words: Sequence[Word]) -> Self:
        packed = Packed(words)
        units, lattice = substrings(packed, self.longest)
        self.sizes = [0]
        costs = self._train(packed, units, lattice) if packed.codes else np.empty(0)
        kept = np.isfinite(costs)
        lattice = lattice.only(kept)
        self._trained = packed.cuts_by_word(np.sort(lattice.source[lattice.cheapest(costs)[1]]))
        self._codes, text = packed.codes, packed.text.tolist()
        columns = (column[kept].tolist() for column in (units.place, units.length, costs))
        self._costs = {tuple(text[p : p + n]): cost for p, n, cost in zip(*columns, strict=True)}
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        if (trained := self._trained.get(word.sounds)) is not None:
            return trained
        sounds = tuple(self._codes.get(sound, EDGE) for sound in word.sounds)
        best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        for end in range(1, len(sounds) + 1):
            missing = [math.inf] * (end - 1) + [_UNKNOWN_SOUND_COST]
            cost, start = min(
                (best[start][0] + self._costs.get(sounds[start:end], missing[start]), start)
                for start in range(end)
            )
            best.append((cost, (*best[start][1], start)))
        return best[-1][1]


class Unigram(_Pruner):
    """As in SentencePiece: estimate by EM, drop the quarter that is missed least, and repeat."""

    longest = _LONGEST_UNIT

    def _train(self, packed: Packed, units: Substrings, lattice: Lattice) -> Floats:
        longer = units.length > 1
        seeds = _seeds(packed, units, lattice) & longer
        costs = _costs((seeds | ~longer) * units.uses)
        self.sizes = [int(seeds.sum())]
        wanted = self.vocabulary_size or 0
        while True:
            lattice = lattice.only(np.isfinite(costs))
            alive = np.flatnonzero(np.isfinite(costs) & longer)
            for _ in range(_EM_STEPS):
                uses = lattice.expected_uses(costs)
                spared = ~longer
                spared[alive[np.argsort(-uses[alive], kind="stable")[:wanted]]] = True
                costs = _sparse_costs(uses, spared)
            alive = np.flatnonzero(np.isfinite(costs) & longer)
            if len(alive) <= wanted or not wanted:
                self.sizes += [len(alive)] * (len(alive) < self.sizes[-1] or len(self.sizes) < 2)
                return costs
            self.sizes.append(max(wanted, int(_SHARE_KEPT * len(alive))))
            # A unit is missed as much as its uses cost more in pieces.
            pieces = lattice.inside(units.place[alive], units.length[alive]).cheapest(costs)[0]
            losses = uses[alive] * (pieces - costs[alive])
            costs[alive[np.argsort(-losses.round(9), kind="stable")[self.sizes[-1] :]]] = np.inf


class PaperUnigram(_Pruner):
    """As Rubehn et al. (2025) ran it: a tenth of the units go a round, in the order first seen."""

    def _train(self, packed: Packed, units: Substrings, lattice: Lattice) -> Floats:
        order = np.argsort(units.place, kind="stable")
        longer = order[units.length[order] > 1]
        self.sizes = [size := len(longer)]
        while (surplus := min(size // 10, size - (self.vocabulary_size or 0))) > 0:
            self.sizes.append(size := size - surplus)
        counts = units.uses.copy()
        counts[longer[: len(longer) - size]] = 0
        return _costs(counts)


def _costs(counts: Floats | Ints) -> Floats:
    with np.errstate(divide="ignore"):
        return np.asarray(-np.log(counts / counts.sum()))


def _sparse_costs(uses: Floats, always_kept: Flags) -> Floats:
    """Variational Bayes: exp(digamma(n)) is close to n - 1/2, which starves rare units."""
    uses = np.where(always_kept, np.maximum(uses, _FEWEST_USES), uses * (uses >= _FEWEST_USES))
    return _costs(np.where(uses, uses - 0.5 + 1 / (24 * uses - 5), 0))


def _seeds(packed: Packed, units: Substrings, lattice: Lattice) -> Flags:
    """The substrings that go on in more than one way, and the words that end many others."""
    longer = units.length > 1
    most_alike = np.zeros_like(units.uses)
    np.maximum.at(most_alike, units.head[longer], units.uses[longer])
    seeds: Flags = (most_alike > 0) & (most_alike < units.uses)
    is_word = (packed.text[lattice.source - 1] == EDGE) & (packed.text[lattice.target] == EDGE)
    words = lattice.unit[is_word]
    common = units.uses[words] > max(1, _COMMON_WORD * len(packed.words))
    seeds[words[common & (most_alike[words] == 0)]] = True
    return seeds
