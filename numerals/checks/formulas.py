"""Does the FORMULA of a row give its number?"""

from collections.abc import Iterator

from numerals.annotation import Corpus
from numerals.annotation.formula_text import formula_value
from numerals.errors import Finding


def formulas_give_their_number(corpus: Corpus) -> Iterator[Finding]:
    for numeral in corpus.numerals():
        formula = numeral.row["FORMULA"]
        if not formula or numeral.number is None:
            continue
        if (value := formula_value(formula)) != numeral.number:
            problem = "cannot be read" if value is None else f"gives {value}, not {numeral.number}"
            message = f"'{formula[:60]}' {problem}; write it like 1+3*10 or 4*[10], or clear it"
            yield numeral.row.warning("FORMULA", "bad-formula", message)
