"""The rules of one notation, with all that is worked out from them on demand."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from numerals.annotation.analysis import Analysis
from numerals.grammar.composition import Composer
from numerals.grammar.doubt import Evidence
from numerals.grammar.induction import induce
from numerals.grammar.notation import Notation
from numerals.grammar.reading import Reader


class Speaker:
    """`analyses` has one for each number of the notation."""

    def __init__(
        self, notation: Notation, analyses: Mapping[int, Analysis], bases: Iterable[int]
    ) -> None:
        self.notation = notation
        self._analyses = {number: analyses[number] for number in notation.words}
        formulas = {number: analysis.formula for number, analysis in self._analyses.items()}
        self.rules = induce(notation.words, formulas, bases, notation.vowels)

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.rules)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.rules, self.notation)

    @cached_property
    def composer(self) -> Composer:
        return Composer(self.rules, self._analyses)
