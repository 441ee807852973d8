"""BPE and WordPiece: from single sounds, merge the best adjacent pair again and again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import islice, pairwise
from typing import ClassVar, Self

import numpy as np

from numerals.annotation import Sounds
from numerals.segment.base import Word, boundaries
from numerals.segment.packed import EDGE, Packed
from numerals.segment.subword import SubwordSegmenter

# Its sounds, and whether it starts a word (where the model tells these apart).
Unit = tuple[Sounds, bool]
# Its negated score, its first place, its two units, and all its places.
Pair = tuple[float, int, int, int, list[int]]

_PAPER_MERGES = 60


class _Text:
    """All words as numbered units, each at the place of its first sound.

    A pair only ever loses places. So they are not struck out, but checked when it leads the queue.
    """

    def __init__(self, packed: Packed, is_wordpiece: bool, min_score: float) -> None:
        self._is_wordpiece, self._min_score = is_wordpiece, min_score
        self._units: list[Unit] = [((), False), ((), True)]
        self._units += [((sound,), initial) for sound in packed.codes for initial in (False, True)]
        text = packed.text * 2
        text[packed.starts[packed.lengths > 0]] += is_wordpiece
        self.items: list[int] = text.tolist()
        # At each place, the unit that ends before it.
        self._before = [EDGE, *self.items]
        self._counts: list[int] = np.bincount(text, minlength=len(self._units)).tolist()
        self.in_use = Counter(
            self._units[n][0] for n, uses in enumerate(self._counts) if n and uses
        )

        width = len(self._units)
        places = np.flatnonzero(text[:-1] * text[1:])
        keys = (text[places] * width + text[places + 1]).astype(np.min_scalar_type(width**2))
        found, sizes = np.unique(keys, return_counts=True)
        ordered = iter(places[np.argsort(keys, kind="stable")].tolist())
        self._queue = [
            self._pair(key // width, key % width, list(islice(ordered, size)))
            for key, size in zip(found.tolist(), sizes.tolist(), strict=True)
        ]
        heapify(self._queue)

    def merges(self) -> Iterator[tuple[Unit, Unit]]:
        """Merge the best pair, the first seen on a tie, while its score is high enough."""
        queue, items, units = self._queue, self.items, self._units
        while queue and -queue[0][0] >= self._min_score:
            _, _, left, right, known = heappop(queue)
            step = len(units[left][0])
            places = [p for p in known if items[p] == left and items[p + step] == right]
            if len(places) == len(known):
                self._merge(left, right, places)
                yield units[left], units[right]
            elif places:
                heappush(queue, self._pair(left, right, places))

    def _pair(self, left: int, right: int, places: list[int]) -> Pair:
        expected = self._counts[left] * self._counts[right] if self._is_wordpiece else 1
        return -len(places) / expected, places[0], left, right, places

    def _merge(self, left: int, right: int, places: list[int]) -> None:
        items, before, units, queue = self.items, self._before, self._units, self._queue
        merged, step = len(units), len(units[left][0])
        units.append((units[left][0] + units[right][0], units[left][1]))
        size, done = len(units[merged][0]), []
        for place in places:
            if items[place]:  # not so the middle one of three equal units
                items[place] = before[place + size] = merged
                items[place + step] = EDGE
                done.append(place)
        self._count(left, right, len(done))
        preceding, following = defaultdict(list), defaultdict(list)
        for place in done:
            preceding[before[place]].append(place)
            following[items[place + size]].append(place)
        fewest = 1 if self._is_wordpiece else self._min_score
        for other, found in preceding.items():
            if len(found) >= fewest and EDGE != other != merged:
                step = len(units[other][0])
                heappush(queue, self._pair(other, merged, [place - step for place in found]))
        for other, found in following.items():
            if len(found) >= fewest and other != EDGE:
                heappush(queue, self._pair(merged, other, found))
        if self._is_wordpiece:  # the other pairs of two rarer units now score higher
            counts, changed = self._counts, (left, right)
            queue[:] = [
                self._pair(*pair[2:]) if pair[2] in changed or pair[3] in changed else pair
                for pair in queue
                if counts[pair[2]] and counts[pair[3]]
            ]
            heapify(queue)

    def _count(self, left: int, right: int, merges: int) -> None:
        self._counts.append(merges)
        self.in_use[self._units[-1][0]] += 1
        for unit in (left, right):
            self._counts[unit] -= merges
            if not self._counts[unit]:
                sounds = self._units[unit][0]
                self.in_use[sounds] -= 1
                if not self.in_use[sounds]:
                    del self.in_use[sounds]


@dataclass(kw_only=True, eq=False)
class BytePairEncoding(SubwordSegmenter):
    """Merges the commonest pair, as long as it occurs `min_score` times.

    Stops when the units in use number `vocabulary_size`, a count that can also fall.
    """

    is_wordpiece: ClassVar[bool] = False
    max_merges: int | None = None
    min_score: float = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        self.max_merges = None if self.max_merges is None else int(self.max_merges)
        self.min_score = float(self.min_score)

    def follow_paper(self, gold_size: int) -> None:
        super().follow_paper(gold_size)
        if self.max_merges is None:
            self.max_merges = _PAPER_MERGES

    def fit(self, words: Sequence[Word]) -> Self:
        packed = Packed(words)
        text = _Text(packed, self.is_wordpiece, self.min_score)
        self.sizes = [len(text.in_use)]
        self._ranks: dict[tuple[Unit, Unit], int] = {}
        for rank, pair in enumerate(islice(text.merges(), self.max_merges)):
            self._ranks[pair] = rank
            self.sizes.append(len(text.in_use))
            if self.sizes[-1] == self.vocabulary_size:
                break
        self._trained = packed.cuts_by_word(np.flatnonzero(np.array(text.items)))
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        if (trained := self._trained.get(word.sounds)) is not None:
            return trained
        units: list[Unit] = [((s,), self.is_wordpiece and not i) for i, s in enumerate(word.sounds)]
        while merges := [
            (self._ranks[pair], i) for i, pair in enumerate(pairwise(units)) if pair in self._ranks
        ]:
            i = min(merges)[1]
            units[i : i + 2] = [(units[i][0] + units[i + 1][0], units[i][1])]
        return boundaries(sounds for sounds, _ in units)


@dataclass(kw_only=True, eq=False)
class WordPiece(BytePairEncoding):
    """Merges by count(ab) / (count(a) · count(b)), with word-initial units counted apart."""

    is_wordpiece = True
    min_score: float = 0.05
