"""The distinct words of a list, and the parse of one into two parts."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from numerals.annotation import Level, Sounds
from numerals.annotation.analysis import Entry
from numerals.learning.constructions import Construction, Kind

Key = tuple[int, Sounds]


class Word(NamedTuple):
    """`cuts` are the boundaries that the user gave, if any."""

    number: int
    sounds: Sounds
    breaks: frozenset[int] = frozenset()
    cuts: frozenset[int] | None = None

    @property
    def key(self) -> Key:
        return self.number, self.sounds

    @property
    def known(self) -> bool:
        return self.cuts is not None


def distinct_words(entries: Iterable[Entry]) -> list[Word]:
    """One word for all entries with the same number and sounds, in an order of their own."""
    words: dict[Key, Word] = {}
    for entry in entries:
        key = entry.number, entry.sounds
        _, _, breaks, cuts = words.get(key) or Word(*key)
        inside = range(1, len(entry.sounds))
        if entry.known:
            ends = accumulate(map(len, entry.known.pieces(Level.SURFACE)))
            cuts = frozenset(inside).intersection(ends).union(cuts or ())
        words[key] = Word(*key, breaks | entry.breaks.intersection(inside), cuts)
    return [words[key] for key in sorted(words)]


class Parse(NamedTuple):
    """The first part spans `cuts[:2]` and the second `cuts[2:]`; the rest are linkers.

    An empty part is implied. An atom has one part: its stem, without what it shares with others.
    """

    word: Word
    construction: Construction
    cuts: tuple[int, ...]
    chance: float

    @property
    def kind(self) -> Kind:
        return self.construction.kind

    @property
    def parts(self) -> tuple[Key, ...]:
        """The value and sounds of each part, in the order spoken."""
        kind, head, other, _, head_first = self.construction
        a, b, c, d = self.cuts
        first, second = self.word.sounds[a:b], self.word.sounds[c:d]
        if kind == Kind.ATOM:
            return ((head, first),)
        return ((head, first), (other, second)) if head_first else ((other, first), (head, second))

    @property
    def head(self) -> Sounds:
        return self.parts[not self.construction.head_first][1]

    @property
    def other(self) -> Sounds:
        return self.parts[self.construction.head_first][1]

    @property
    def linker(self) -> Sounds:
        return self.word.sounds[self.cuts[1] : self.cuts[2]]
