"""The model without numbers, to measure what they are worth."""

import heapq
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, pairwise

from numerals.annotation import Sounds
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Term
from numerals.errors import InputError
from numerals.learning.alphabet import Alphabet
from numerals.learning.constructions import Construction, Kind, Range
from numerals.learning.model import Grammar
from numerals.learning.options import Options, lay_out
from numerals.learning.parsing import Parser
from numerals.learning.words import Word

_CANDIDATES = 5
_COMPOUND = 0.1
# Above every number that the model treats in a way of its own.
_FIRST_LABEL = 1001


class BlindParser(Parser):
    """A word may be built from any two of the shorter words that it seems to hold."""

    def __init__(self, words: Sequence[Word], alphabet: Alphabet) -> None:
        self._pairs: dict[Word, set[Sounds]] = {
            word: {*pairwise(word.sounds)} or {word.sounds} for word in words
        }
        super().__init__(words, alphabet)

    def options(self, word: Word) -> Options:
        found = {*pairwise(word.sounds), *((sound,) for sound in word.sounds)}
        parts = heapq.nlargest(
            _CANDIDATES,
            (other for other in self._pairs if len(other.sounds) < len(word.sounds)),
            key=lambda other: len(self._pairs[other] & found) - 2 * len(self._pairs[other] - found),
        )
        weights = {Construction(Kind.ATOM, word.number): 1.0}
        for head, other in combinations_with_replacement(parts, 2):
            for first in (True, False):
                weights[Construction(Kind.SUM, head.number, other.number, 10, first)] = _COMPOUND
        return lay_out(weights, Range.BETWEEN_ROUND, 0)


class BlindGrammar(Grammar):
    """Words are analysed under labels that say nothing, in place of their numbers."""

    _parser_type = BlindParser

    def __init__(self, entries: Sequence[Entry], allomorphy: bool = True) -> None:
        if any(entry.known for entry in entries):
            raise InputError("annotated words guide the model only together with their numbers")
        forms = sorted({entry.sounds for entry in entries})
        self._labels = {sounds: label for label, sounds in enumerate(forms, _FIRST_LABEL)}
        super().__init__([replace(e, number=self._labels[e.sounds]) for e in entries], allomorphy)
        self.analyses = tuple(map(_unlabelled, self.analyses, (e.number for e in entries)))

    def parse(self, sounds: Sounds, number: int, breaks: frozenset[int] = frozenset()) -> Analysis:
        label = self._labels.setdefault(sounds, _FIRST_LABEL + len(self._labels))
        return _unlabelled(super().parse(sounds, label, breaks), number)


def _unlabelled(analysis: Analysis, number: int) -> Analysis:
    glosses = tuple(f"M{cognate}" for cognate in analysis.annotation.cognates)
    values = (number, *[None] * (len(glosses) - 1))
    annotation = replace(analysis.annotation, glosses=glosses)
    return Analysis(annotation, values, Term(number), analysis.confidence)
