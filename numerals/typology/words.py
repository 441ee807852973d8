"""The analysed words of a language, with the formulas that the user stated."""

from typing import NamedTuple

from numerals.annotation import Annotation
from numerals.annotation.formula import Formula
from numerals.annotation.formula_text import read_formula
from numerals.learning.languages import Analysed


class AnalysedWord(NamedTuple):
    """`values` has None for each morph that is a linker or an affix."""

    number: int
    formula: Formula
    annotation: Annotation
    values: tuple[int | None, ...]
    confidence: float
    annotated: bool


def words_of(analysed: Analysed) -> list[AnalysedWord]:
    """In an order of their own. The user's FORMULA counts before the model's, if it adds up."""
    words = []
    for reading, analysis in analysed.attested:
        number, formula = analysis.formula.value, analysis.formula
        stated = read_formula(reading.numeral.row["FORMULA"]) if "FORMULA" in reading.kept else None
        if stated and stated.value == number and str(stated) != str(formula):
            formula = stated
        annotated = "TOKENS" in reading.kept
        confidence = analysis.confidence
        words.append(
            AnalysedWord(
                number, formula, analysis.annotation, analysis.values, confidence, annotated
            )
        )
    return sorted(words, key=lambda word: (word.number, word.annotation.tokens))
