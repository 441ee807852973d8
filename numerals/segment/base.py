"""The interface of all segmenters."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, ClassVar, Self

from numerals.annotation import BOUNDARY, Sounds


@dataclass(frozen=True, slots=True)
class Word:
    """All that a segmenter is given: bare sounds or letters, and the rest only if it asks."""

    sounds: Sounds
    number: int | None = None
    written: str = ""  # on the spelling level, the letters with their spaces

    def __post_init__(self) -> None:
        if not isinstance(self.sounds, tuple):
            raise TypeError(f"sounds must be a tuple such as ('t', 'uː'), not {self.sounds!r}")
        if BOUNDARY in self.sounds:
            raise ValueError(f"a segmenter is given no boundaries: {' '.join(self.sounds)}")


class Segmenter(ABC):
    """Settings go to the constructor; `fit` starts afresh; `segment` takes unseen words too."""

    uses_numbers: ClassVar[bool] = False
    uses_spaces: ClassVar[bool] = False

    @abstractmethod
    def fit(self, words: Sequence[Word]) -> Self:
        """Learn from the words of one language."""

    @abstractmethod
    def cuts(self, word: Word) -> Iterable[int]:
        """The boundaries in a word, each as the number of sounds before it."""

    def segment(self, word: Word) -> tuple[Sounds, ...]:
        return split(word.sounds, self.cuts(word))

    def labels(self, word: Word) -> Sequence[Hashable]:
        """A label for each piece of `segment`, equal for pieces that are one morpheme."""
        return self.segment(word)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            learnt = name.startswith("_") and not any(key[0] == "_" for key in vars(self))
            hint = "; call fit first" if learnt else ""
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}{hint}")


@dataclass(frozen=True, slots=True)
class Example:
    word: Word
    cuts: frozenset[int]


class SupervisedSegmenter(Segmenter):
    """Learns from annotated words, so it is scored by cross-validation only."""

    @abstractmethod
    def learn(self, examples: Sequence[Example]) -> Self:
        """Learn boundaries afresh, after `fit` has seen all words without them."""


def split(sounds: Sounds, cuts: Iterable[int]) -> tuple[Sounds, ...]:
    """The pieces between the cuts; cuts at the edges of the word count for nothing."""
    if not sounds:
        return ()
    edges = [0, *sorted({cut for cut in cuts if 0 < cut < len(sounds)}), len(sounds)]
    return tuple([sounds[start:end] for start, end in pairwise(edges)])


def boundaries(pieces: Iterable[Sounds]) -> frozenset[int]:
    """The positions strictly inside a word at which its pieces meet."""
    ends = list(accumulate(map(len, pieces), initial=0))
    return frozenset(ends) - {0, ends[-1]}
