"""BPE and WordPiece: from single sounds, merge the best adjacent pair again and again."""

import heapq
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, compress, pairwise
from typing import ClassVar, Self

from numerals.annotation import Sounds
from numerals.segment.base import Word, boundaries
from numerals.segment.subword import SubwordSegmenter

# Its sounds, and whether it starts a word (where the model tells these apart).
Unit = tuple[Sounds, bool]
Pair = tuple[int, int]

_PAPER_MERGES = 60
_NO_UNIT = 0
_NOT_YET_KNOWN = -1


class _Text:
    """All words in one linked list of numbered units, with the places of each adjacent pair."""

    def __init__(self, words: Sequence[Sounds], marks_initial: bool) -> None:
        sounds = dict.fromkeys(chain.from_iterable(words))
        self.units: list[Unit] = [((), False)]
        self.units += [((s,), initial) for s in sounds for initial in (False, True)]
        self.numbers = {unit: number for number, unit in enumerate(self.units)}
        inner = {sound: self.numbers[(sound,), False] for sound in sounds}
        self.text = [_NO_UNIT]
        for word in words:
            start = len(self.text)
            self.text += [*map(inner.__getitem__, word), _NO_UNIT]
            self.text[start] += bool(word and marks_initial)
        self.after = list(range(1, len(self.text) + 1))
        self.before = list(range(-1, len(self.text) - 1))
        self.counts = Counter(self.text)
        self.in_use = Counter(self.units[number][0] for number in self.counts if number)
        self.places: dict[Pair, set[int]] = defaultdict(set)
        for place, pair in enumerate(pairwise(self.text)):
            self.places[pair].add(place)

    def merge(self, pair: Pair) -> set[Pair]:
        """Merge a pair everywhere, from left to right; returns the pairs whose count changed."""
        left, right = pair
        unit = (self.units[left][0] + self.units[right][0], self.units[left][1])
        if (merged := self.numbers.setdefault(unit, len(self.units))) == len(self.units):
            self.units.append(unit)
        text, before, after, places = self.text, self.before, self.after, self.places
        predecessors, successors, done = set(), set(), 0
        for first in sorted(places[pair]):
            if text[first] != left:
                continue  # In "a a a", the first merge takes the start of the second.
            second = after[first]
            following = after[second]
            predecessor, successor = text[before[first]], text[following]
            places[predecessor, left].discard(before[first])
            places[predecessor, merged].add(before[first])
            places[right, successor].discard(second)
            places[merged, successor].add(first)
            text[first], text[second] = merged, _NO_UNIT
            after[first], before[following] = following, first
            predecessors.add(predecessor)
            successors.add(successor)
            done += 1
        del places[pair]
        for number, change in ((left, -done), (right, -done), (merged, done)):
            was_used = self.counts[number] > 0
            self.counts[number] += change
            sounds = self.units[number][0]
            self.in_use[sounds] += (self.counts[number] > 0) - was_used
            if not self.in_use[sounds]:
                del self.in_use[sounds]
        return {(other, own) for other in predecessors for own in (left, merged)} | {
            (own, other) for other in successors for own in (right, merged)
        }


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
    def _score(self, text: _Text, pair: Pair) -> float: ...

    def fit(self, words: Sequence[Word]) -> Self:
        sounds = [word.sounds for word in words]
        text = _Text(sounds, self.marks_initial)
        self.sizes = [len(text.in_use)]
        self._ranks: dict[tuple[Unit, Unit], int] = {}
        queue: list[tuple[float, int, Pair]] = []
        pairs_with: dict[int, set[Pair]] = defaultdict(set)
        changed = set(text.places)
        while self.max_merges is None or len(self.sizes) <= self.max_merges:
            for pair in changed:
                if _NO_UNIT not in pair and text.places.get(pair):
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
        starts = accumulate((len(word) + 1 for word in sounds), initial=1)
        self._trained = {
            word: list(compress(range(len(word)), text.text[start : start + len(word)]))
            for word, start in zip(sounds, starts, strict=False)
        }
        return self

    def _pop_best(self, queue: list[tuple[float, int, Pair]], text: _Text) -> Pair | None:
        """The best pair, and on a tie the first seen, which is looked up only when it matters."""
        while queue:
            score, first, pair = heapq.heappop(queue)
            if not text.places.get(pair):
                continue
            entry = (-self._score(text, pair), min(text.places[pair]), pair)
            if entry == (score, first, pair):
                return pair
            if -entry[0] >= self.min_score:
                heapq.heappush(queue, entry)
        return None

    def cuts(self, word: Word) -> Iterable[int]:
        if word.sounds in self._trained:
            return self._trained[word.sounds]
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

    def _score(self, text: _Text, pair: Pair) -> float:
        return len(text.places[pair])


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

    def _score(self, text: _Text, pair: Pair) -> float:
        return len(text.places[pair]) / (text.counts[pair[0]] * text.counts[pair[1]])
