"""Reading a FORMULA cell, such as `1+3*10` or `4*[10]`."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from numerals.annotation.formula import Formula, Operation, Operator, Term

_Meaning = TypeVar("_Meaning")

_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


@lru_cache(maxsize=2**14)
def formula_value(text: str) -> Fraction | None:
    """What a formula comes to; None if it is none."""
    return _read(text, _evaluated)


@lru_cache(maxsize=2**14)
def read_formula(text: str) -> Formula | None:
    """The tree of a formula; None if it is none, or divides but to write a fraction such as 1/2."""
    # A tree is walked by recursion, which a longer one would exhaust.
    if len(text) > 200:
        return None
    return _read(re.sub(r"\d+ */ *\d+", r"(\g<0>)", text), _tree)


def _read(text: str, meaning: Callable[[ast.expr], _Meaning]) -> _Meaning | None:
    if not re.fullmatch(r"[-+*/()\[\] 0-9]{1,500}", text):
        return None
    try:
        return meaning(ast.parse(text, mode="eval").body)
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


def _tree(node: ast.expr) -> Formula:
    match node:
        case ast.Constant(int(value)):
            return Term(value)
        case ast.BinOp(ast.Constant(int(above)), ast.Div(), ast.Constant(int(below))):
            if above % below:
                return Term(Fraction(above, below))
        case ast.List([implied]):
            return Term(_tree(implied).value, spoken=False)
        case ast.BinOp(ast.UnaryOp(ast.USub(), taken), ast.Add(), head):
            return Operation("-", _tree(head), _tree(taken), head_first=False)
        case ast.BinOp(head, ast.Sub(), taken):
            return Operation("-", _tree(head), _tree(taken))
        case ast.BinOp(left, ast.Add() | ast.Mult() as sign, right):
            return _joined("+" if isinstance(sign, ast.Add) else "*", _tree(left), _tree(right))
    raise ValueError("no arithmetic of morphemes")


def _joined(sign: Operator, first: Formula, second: Formula) -> Operation:
    """20+10+1 is twenty and eleven, not thirty and one."""
    if isinstance(first, Operation) and first.operator == sign and first.head_first:
        rest = _joined(sign, first.other, second)
        if rest.value < first.head.value:
            return Operation(sign, first.head, rest)
    if first.value >= second.value:
        return Operation(sign, first, second)
    return Operation(sign, second, first, head_first=False)
