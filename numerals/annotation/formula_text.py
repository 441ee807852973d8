"""Reading a FORMULA cell, such as `1+3*10` or `4*[10]`."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from numerals.annotation.formula import Formula, Operation, Term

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


def read_formula(text: str) -> Formula | None:
    """The tree of a formula; None if it divides, or is none."""
    # A tree is walked by recursion, which a longer one would exhaust.
    return _read(text, _tree) if len(text) <= 200 else None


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
        case ast.List([ast.Constant(int(value))]):
            return Term(value, spoken=False)
        case ast.BinOp(ast.UnaryOp(ast.USub(), taken), ast.Add(), head):
            return Operation("-", _tree(head), _tree(taken), head_first=False)
        case ast.BinOp(head, ast.Sub(), taken):
            return Operation("-", _tree(head), _tree(taken))
        case ast.BinOp(left, ast.Add() | ast.Mult() as operator, right):
            first, second = _tree(left), _tree(right)
            adds = isinstance(operator, ast.Add)
            if adds and isinstance(first, Operation) and _descends(first, second):
                # 20+10+1 is twenty and eleven, not thirty and one.
                return Operation("+", first.head, Operation("+", first.other, second))
            head_first = first.value >= second.value
            larger, smaller = (first, second) if head_first else (second, first)
            return Operation("+" if adds else "*", larger, smaller, head_first)
    raise ValueError("no arithmetic over whole numbers")


def _descends(first: Operation, second: Formula) -> bool:
    return first.operator == "+" and first.head_first and first.other.value >= second.value
