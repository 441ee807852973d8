from fractions import Fraction

import pytest

from numerals.annotation import Annotation
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula_text import read_formula
from numerals.grammar import Grammar


@pytest.fixture
def stated():
    """A grammar from formulas alone, without the model: each value is one morpheme."""

    def grammar(*texts):
        entries, analyses, cognates = [], [], {}
        for formula in map(read_formula, texts):
            names = [f"m{Fraction(part)}".replace("/", "") for part in formula.parts]
            ids = tuple(cognates.setdefault(name, len(cognates) + 1) for name in names)
            word = Annotation(Annotation.parse(" + ".join(names)).morphs, ids, tuple(names))
            entries.append(Entry(tuple(names), formula.value, form=str(formula)))
            analyses.append(Analysis(word, formula.parts, formula, 0.8))
        return Grammar(tuple(entries), tuple(analyses))

    return grammar
