"""Does the FORMULA of a row give its number?"""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache

from numerals.annotation import Corpus
from numerals.errors import Finding

_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def formulas_give_their_number(corpus: Corpus) -> Iterator[Finding]:
    for numeral in corpus.numerals():
        formula = numeral.row["FORMULA"]
        if formula and numeral.number is not None and (value := _value(formula)) != numeral.number:
            problem = "cannot be read" if value is None else f"gives {value}, not {numeral.number}"
            message = f"'{formula[:60]}' {problem}; write it like 1+3*10 or 4*[10], or clear it"
            yield numeral.row.warning("FORMULA", "bad-formula", message)


@lru_cache(maxsize=2**14)
def _value(formula: str) -> Fraction | None:
    if not re.fullmatch(r"[-+*/()\[\] 0-9]{1,500}", formula):
        return None
    try:
        return _evaluated(ast.parse(formula, mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None


def _evaluated(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(int(number)):
            return Fraction(number)
        case ast.List([implied]):
            return _evaluated(implied)
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluated(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluated(left), _evaluated(right))
    raise ValueError("no arithmetic")
