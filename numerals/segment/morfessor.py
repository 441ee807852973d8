"""Morfessor Baseline (Creutz and Lagus 2002; Virpioja et al. 2013), with sounds as atoms.

The `morfessor` package prices a split by making it and undoing it, which was two thirds of the
time of the paper's benchmark. Training here prices it without a change to the model.
"""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Self

from numerals.annotation import Sounds
from numerals.errors import InputError
from numerals.segment.base import Segmenter, Word, boundaries

# The package's default: training ends with the first round, after two, that gains less a word.
_LEAST_GAIN = 0.005
_TIE = 1e-9


class Morfessor(Segmenter):
    """Batch training with the package's defaults, each word once."""

    def __init__(self, *, seed: int = 0) -> None:
        if not isinstance(seed, int):
            raise InputError(f"seed must be a whole number, not {seed!r}")
        self.seed = seed

    def fit(self, words: Sequence[Word]) -> Self:
        order = list(dict.fromkeys(word.sounds for word in words if word.sounds))
        lexicon, shuffle = _Lexicon(order), random.Random(self.seed).shuffle
        costs = [math.inf] * 2
        while order and not costs[-2] - costs[-1] <= _LEAST_GAIN * len(order):
            shuffle(order)
            for sounds in order:
                lexicon.resplit(sounds)
            costs.append(lexicon.cost_with([], 0))
        self._morphs = {sounds: lexicon.morphs(sounds) for sounds in order}
        self._decoder: Any = None
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        if word.sounds in self._morphs or not (word.sounds and self._morphs):
            return boundaries(self._morphs.get(word.sounds, ()))
        if self._decoder is None:
            from morfessor import BaselineModel

            self._decoder = BaselineModel()
            self._decoder.load_segmentations((1, *known) for known in self._morphs.items())
        return boundaries(self._decoder.viterbi_segment(word.sounds)[0])


class _Lexicon:
    """Parts of words, each either split in two or a morph, with the counts that the cost needs."""

    def __init__(self, words: Sequence[Sounds]) -> None:
        self._uses: dict[Sounds, int] = {}
        self._halves: dict[Sounds, tuple[Sounds, Sounds]] = {}
        self._spelling = Counter[str]()  # the sounds of all morphs, each morph once
        self._words = len(words)
        self._tokens = self._types = self._length = 0
        self._weight = 0.0  # the sum of n log n over the counts of morphs and of sounds
        for word in words:
            self._use(word, 1)

    def morphs(self, part: Sounds) -> list[Sounds]:
        halves = self._halves.get(part)
        return self.morphs(halves[0]) + self.morphs(halves[1]) if halves else [part]

    def resplit(self, part: Sounds) -> None:
        """Give a part its cheapest split, the last on a tie, or none; then its halves."""
        if len(part) == 1:
            return
        known, uses = self._uses, self._uses[part]
        self._use(part, -uses)
        least, best = self.cost_with([part], uses), None
        for cut in range(1, len(part)):
            head, tail = part[:cut], part[cut:]
            # Two new morphs always cost more than one.
            if head in known or tail in known or head == tail:
                cost = self.cost_with(self.morphs(head) + self.morphs(tail), uses)
                if cost <= least + _TIE:
                    least, best = cost, (head, tail)
        if best:
            self._halves[part] = best
        self._use(part, uses)
        for half in dict.fromkeys(best or ()):
            self.resplit(half)

    def cost_with(self, morphs: list[Sounds], uses: int) -> float:
        """The code length of the words and the lexicon, were each of these morphs used more."""
        weight, types = self._weight, self._types
        added: Sounds = ()
        for morph in dict.fromkeys(morphs):
            before = self._uses.get(morph, 0)
            weight += _n_log_n(before + uses * morphs.count(morph)) - _n_log_n(before)
            if not before:
                types, added = types + 1, added + morph
        alphabet = len(self._spelling)
        for sound in dict.fromkeys(added):
            before = self._spelling[sound]
            weight += _n_log_n(before + added.count(sound)) - _n_log_n(before)
        tokens, symbols = self._tokens + uses * len(morphs), self._length + len(added) + types
        words = _n_log_n(tokens + self._words) - _n_log_n(self._words) + _partitions(tokens, types)
        lexicon = _n_log_n(symbols) - _n_log_n(types) + _partitions(symbols, alphabet + 1)
        return words + lexicon - math.lgamma(types + 1) - weight

    def _use(self, part: Sounds, change: int) -> None:
        before, halves = self._uses.pop(part, 0), self._halves.get(part)
        if after := before + change:
            self._uses[part] = after
        elif halves:
            del self._halves[part]
        if halves:
            self._use(halves[0], change)
            self._use(halves[1], change)
            return
        self._tokens += change
        self._weight += _n_log_n(after) - _n_log_n(before)
        if step := bool(after) - bool(before):
            self._types += step
            self._length += step * len(part)
            for sound in part:
                count = self._spelling[sound]
                self._spelling[sound] = count + step
                self._weight += _n_log_n(count + step) - _n_log_n(count)


@cache
def _n_log_n(n: int) -> float:
    return n * math.log(n) if n else 0.0


def _partitions(total: int, kinds: int) -> float:
    """The log of the number of ways to share a total among kinds, none of them empty."""
    return math.lgamma(total) - math.lgamma(kinds) - math.lgamma(max(total - kinds, 0) + 1)
