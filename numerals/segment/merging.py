"""BPE and WordPiece: from single sounds, merge the best adjacent pair again and again."""

import heapq
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import ClassVar, Self

import numpy as np

from numerals.segment.base import Word, boundaries
from numerals.segment.linked_text import LinkedText, Pair, Unit
from numerals.segment.packed import EDGE, Packed
from numerals.segment.subword import SubwordSegmenter

_PAPER_MERGES = 60
_NOT_YET_KNOWN = -1


class _PairMerger(SubwordSegmenter):
    """Stops when the units in use number `vocabulary_size`, a count that can also fall."""

    marks_initial: ClassVar[bool] = False
    weighs_by_units: ClassVar[bool] = False

    def __init__(
        self, *, vocabulary_size: int | None, max_merges: int | None, min_score: float
    ) -> None:
        super().__init__(vocabulary_size=vocabulary_size)
        self.max_merges = None if max_merges is None else int(max_merges)
        self.min_score = float(min_score)

    def follow_paper(self, gold_size: int) -> None:
        super().follow_paper(gold_size)
        if self.max_merges is None:
            self.max_merges = _PAPER_MERGES

    @abstractmethod
    def _score(self, text: LinkedText, pair: Pair) -> float: ...

    def fit(self, words: Sequence[Word]) -> Self:
        packed = Packed(words)
        text = LinkedText(packed, self.marks_initial)
        self.sizes = [len(text.in_use)]
        self._ranks: dict[tuple[Unit, Unit], int] = {}
        queue: list[tuple[float, int, Pair]] = []
        pairs_with: dict[int, set[Pair]] = defaultdict(set)
        changed = set(text.pair_counts)
        while self.max_merges is None or len(self.sizes) <= self.max_merges:
            for pair in changed:
                if EDGE not in pair and text.pair_counts[pair]:
                    if (score := self._score(text, pair)) >= self.min_score:
                        heapq.heappush(queue, (-score, _NOT_YET_KNOWN, pair))
                    if self.weighs_by_units:
                        pairs_with[pair[0]].add(pair)
                        pairs_with[pair[1]].add(pair)
            if (best := self._pop_best(queue, text)) is None:
                break
            self._ranks.setdefault((text.units[best[0]], text.units[best[1]]), len(self._ranks))
            changed = text.merge(best) | pairs_with[best[0]] | pairs_with[best[1]]
            self.sizes.append(len(text.in_use))
            if self.sizes[-1] == self.vocabulary_size:
                break
        self._trained = packed.cuts_by_word(np.flatnonzero(text.text))
        return self

    def _pop_best(self, queue: list[tuple[float, int, Pair]], text: LinkedText) -> Pair | None:
        """The best pair, and on a tie the first seen, which is looked up only when it matters."""
        while queue:
            score, first, pair = heapq.heappop(queue)
            if not text.pair_counts[pair]:
                continue
            entry = (-self._score(text, pair), next(text.places(pair)), pair)
            if entry == (score, first, pair):
                return pair
            if -entry[0] >= self.min_score:
                heapq.heappush(queue, entry)
        return None

    def cuts(self, word: Word) -> Iterable[int]:
        if (trained := self._trained.get(word.sounds)) is not None:
            return trained
        units: list[Unit] = [
            ((s,), self.marks_initial and not i) for i, s in enumerate(word.sounds)
        ]
        while merges := [
            (self._ranks[pair], i) for i, pair in enumerate(pairwise(units)) if pair in self._ranks
        ]:
            i = min(merges)[1]
            units[i : i + 2] = [(units[i][0] + units[i + 1][0], units[i][1])]
        return boundaries(sounds for sounds, _ in units)


class BytePairEncoding(_PairMerger):
    """Merges the commonest pair, as long as it occurs `min_score` times."""

    def __init__(
        self,
        *,
        vocabulary_size: int | None = None,
        max_merges: int | None = None,
        min_score: float = 3,
    ) -> None:
        super().__init__(
            vocabulary_size=vocabulary_size, max_merges=max_merges, min_score=min_score
        )

    def _score(self, text: LinkedText, pair: Pair) -> float:
        return text.pair_counts[pair]


class WordPiece(_PairMerger):
    """Merges by count(ab) / (count(a) · count(b)), with word-initial units counted apart."""

    marks_initial = True
    weighs_by_units = True

    def __init__(
        self,
        *,
        vocabulary_size: int | None = None,
        max_merges: int | None = None,
        min_score: float = 0.05,
    ) -> None:
        super().__init__(
            vocabulary_size=vocabulary_size, max_merges=max_merges, min_score=min_score
        )

    def _score(self, text: LinkedText, pair: Pair) -> float:
        return text.pair_counts[pair] / (text.counts[pair[0]] * text.counts[pair[1]])
