"""Noisy copies: the log odds, against chance, that some sounds are a changed form of others.

A copy may substitute, insert and delete sounds, and loses them most easily at its edges. Words are
coded as strings with one character a sound, so that slicing and searching them is quick.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from numerals.annotation import Sounds
from numerals.arrays import Ints
from numerals.phonology.classes import is_syllabic, is_tone, is_vowel, kin

# The chance that a copied sound is drawn from each class of its `Kin`, or from all sounds.
_FIDELITY = (0.55, 0.25, 0.08, 0.1, 0.02)
# No sound counts as rarer than this.
_RAREST = 0.03
# Log odds are whole multiples of a unit, so that their low bits can carry where a copy starts.
_STARTS, _UNIT = 256, 256 * 16
_INSERTION, _DELETION, _CLIP, _FURTHER_CLIP = (
    round(16 * math.log(odds)) * _STARTS for odds in (0.015, 0.04, 0.15, 0.4)
)
_NEVER = -(2**29)
_BATCH = 1024


class Copy(NamedTuple):
    log_odds: float
    start: int
    end: int


class Alphabet:
    """The sounds of one language. `vowels`, `tones` and syllabic `signs` hold codes."""

    def __init__(self, words: Iterable[Sounds], further: Iterable[str] = ()) -> None:
        """The `further` sounds get codes too, but have no say in what is likely."""
        # Counting distinct neighbours keeps a much repeated morpheme from seeming common by chance.
        pairs = {pair for word in words for pair in zip(("", *word), word, strict=False)}
        counts = Counter(sound for _, sound in pairs)
        sounds = sorted(counts) + sorted(set(further) - set(counts))
        self._codes = {sound: chr(code) for code, sound in enumerate(sounds, 1)}
        self._sounds = {code: sound for sound, code in self._codes.items()}
        self.vowels = frozenset(self._codes[sound] for sound in sounds if is_syllabic(sound))
        self.tones = frozenset(self._codes[sound] for sound in sounds if is_tone(sound))
        self.signs = frozenset(code for code in self.vowels if not is_vowel(self._sounds[code]))
        self._likeness = _likeness(sounds, np.array([counts[sound] for sound in sounds]))
        self._alignments: dict[tuple[str, str], tuple[float, Sequence[int]]] = {}

    def encode(self, sounds: Sounds) -> str:
        return "".join([self._codes[sound] for sound in sounds])

    def decode(self, text: str) -> Sounds:
        return tuple([self._sounds[code] for code in text])

    def size(self, text: str) -> int:
        """The length in sounds, where a sign stands for about three."""
        return len(text) + (2 * sum(map(self.signs.__contains__, text)) if self.signs else 0)

    def log_odds(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each source and copy, the log odds that the one became the other."""
        found = np.empty(len(pairs))
        for batch, _, ends in self._tables(pairs, anywhere=False):
            found[batch] = ends[np.arange(len(batch)), [len(pairs[i][1]) for i in batch]] / _UNIT
        return list(found.tolist())

    def search(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[Copy, Copy]]:
        """For each source and word, the best copy inside the word, and the best one beside that."""
        found = np.zeros((len(pairs), 2, 3))
        for batch, _, ends in self._tables(pairs, anywhere=True):
            rows, places = np.arange(len(batch)), np.arange(ends.shape[1])
            starts = ends % _STARTS
            ends[starts == places] = _NEVER
            for rank in range(2):
                end = ends.argmax(axis=1)
                start = starts[rows, end]
                found[batch, rank] = np.array([ends[rows, end] // _STARTS / 16, start, end]).T
                ends[(places > start[:, None] + 1) & (starts < end[:, None] - 1)] = _NEVER
                ends[rows, end] = _NEVER
        return [
            (Copy(odds, int(start), int(end)), Copy(next_odds, int(next_start), int(next_end)))
            for (odds, start, end), (next_odds, next_start, next_end) in found.tolist()
        ]

    def align(self, source: str, copy: str) -> tuple[float, Sequence[int]]:
        """The log odds of a copy, and each of its sounds' position in the source, or -1."""
        if (source, copy) not in self._alignments:
            self.align_all([(source, copy)])
        return self._alignments[source, copy]

    def align_all(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Prepare `align` for many pairs, which is much quicker than one at a time."""
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._alignments]
        for batch, rows, _ in self._tables(new, anywhere=False):
            for place, index in enumerate(batch):
                source, copy = new[index]
                table = [row[place, : len(copy) + 1].tolist() for row in rows[: len(source) + 1]]
                self._alignments[source, copy] = self._traced(table, source, copy)

    def _traced(self, table: list[list[int]], source: str, copy: str) -> tuple[float, list[int]]:
        j, origins = len(copy), [-1] * len(copy)
        best, k = max((row[j] + _clip(len(source) - k), k) for k, row in enumerate(table))
        while j and k:
            copied = self._likeness[ord(source[k - 1]), ord(copy[j - 1])]
            if table[k][j] == table[k - 1][j - 1] + copied:
                j, k = j - 1, k - 1
                origins[j] = k
            elif table[k][j] == table[k - 1][j] + _DELETION:
                k -= 1
            elif table[k][j] == table[k][j - 1] + _INSERTION:
                j -= 1
            else:
                break
        return best / _UNIT, origins

    def _tables(
        self, pairs: Sequence[tuple[str, str]], anywhere: bool
    ) -> Iterator[tuple[list[int], list[Ints], Ints]]:
        """For batches of pairs: their indices, the rows of the usual table, and the best by end.

        `rows[k][pair, j]` scores the first k sounds of the source against j sounds of the word.
        """
        order = sorted(range(len(pairs)), key=lambda index: -len(pairs[index][0]))
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            sources, words = (_padded([pairs[index][side] for index in batch]) for side in (0, 1))
            sizes = np.count_nonzero(sources, axis=1)
            places = np.arange(words.shape[1] + 1)
            inserted = places * _INSERTION
            fresh = places if anywhere else inserted
            clips = np.array([_clip(count) for count in range(sizes[0] + 1)])
            rows = [np.broadcast_to(fresh, (len(batch), len(fresh)))]
            ends = rows[0] + clips[sizes, None]
            for k in range(1, sizes[0] + 1):
                live = np.count_nonzero(sizes >= k)
                above = rows[-1][:live]
                row = np.maximum(above + _DELETION, fresh + clips[k])
                copied = above[:, :-1] + self._likeness[sources[:live, k - 1, None], words[:live]]
                np.maximum(row[:, 1:], copied, out=row[:, 1:])
                rows.append(np.maximum.accumulate(row - inserted, axis=1) + inserted)
                np.maximum(ends[:live], rows[-1] + clips[sizes[:live] - k, None], out=ends[:live])
            ends[:, 1:][words == 0] = _NEVER
            yield batch, rows, ends


def _clip(count: int) -> int:
    return _CLIP + (count - 1) * _FURTHER_CLIP if count else 0


def _padded(texts: Sequence[str]) -> Ints:
    return np.array(texts).view(np.uint32).reshape(len(texts), -1).astype(np.int64)


def _likeness(sounds: Sequence[str], counts: Ints) -> Ints:
    """By codes, the log odds that the second sound is a copy of the first."""
    share = np.maximum((counts + 1) / (counts.sum() + np.count_nonzero(counts) + 1), _RAREST)
    odds = np.full((len(sounds), len(sounds)), _FIDELITY[-1])
    for chance, names in zip(_FIDELITY, zip(*map(kin, sounds), strict=True), strict=False):
        numbers = {name: number for number, name in enumerate(names)}
        classes = np.array([numbers[name] for name in names])
        totals = np.maximum(np.bincount(classes, share * (counts > 0)), _RAREST)
        odds += (classes[:, None] == classes) * (chance / totals[classes])
    likeness = np.full((len(sounds) + 1, len(sounds) + 1), _INSERTION + _DELETION)
    likeness[1:, 1:] = np.rint(16 * np.log(odds)) * _STARTS
    return likeness
