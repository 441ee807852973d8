"""The value-aware model as a segmenter."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate
from typing import Self

from numerals.annotation import Annotation
from numerals.annotation.analysis import Entry
from numerals.errors import InputError
from numerals.learning.model import analyse
from numerals.segment.base import Segmenter, Word


class Compositional(Segmenter):
    """Looks in each word for the words of the numbers that it may be built from."""

    uses_numbers = True

    def fit(self, words: Sequence[Word]) -> Self:
        words = [word for word in words if word.sounds]
        entries = [Entry(word.sounds, _number(word)) for word in words]
        self._grammar = analyse(entries)
        self._analyses = dict(zip(words, self._grammar.analyses, strict=True))
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        return list(accumulate(len(morph.surface) for morph in self._annotation(word).morphs[:-1]))

    def labels(self, word: Word) -> Sequence[Hashable]:
        return self._annotation(word).cognates

    def _annotation(self, word: Word) -> Annotation:
        if not word.sounds:
            return Annotation(())
        if word not in self._analyses:
            self._analyses[word] = self._grammar.parse(word.sounds, _number(word))
        return self._analyses[word].annotation


def _number(word: Word) -> int:
    if word.number is None:
        raise InputError(f"compositional needs the number of '{' '.join(word.sounds)}'; give one")
    return word.number
