"""Cutting off what is a word of its own (Hafer and Weiss 1974)."""

from collections.abc import Iterable, Sequence
from typing import Self

from numerals.segment.base import Segmenter, Word


class Affix(Segmenter):
    """Cuts after each prefix, and before each suffix, that is a whole word of the list."""

    def fit(self, words: Sequence[Word]) -> Self:
        self._words = {word.sounds for word in words}
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        sounds, words = word.sounds, self._words
        return [i for i in range(1, len(sounds)) if sounds[:i] in words or sounds[i:] in words]
