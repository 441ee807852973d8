"""The analysed words of a language, with the formulas that the user stated."""

import ast
import re
from typing import NamedTuple

from numerals.annotation import Annotation
from numerals.draft.analysis import Analysed
from numerals.grammar import Formula, Operation, Term

_LONGEST_FORMULA = 200


class Word(NamedTuple):
    """`values` has None for each morph that is a linker or an affix."""

    number: int
    formula: Formula
    annotation: Annotation
    values: tuple[int | None, ...]
    confidence: float
    annotated: bool


def words_of(analysed: Analysed) -> list[Word]:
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
            Word(number, formula, analysis.annotation, analysis.values, confidence, annotated)
        )
    return sorted(words, key=lambda word: (word.number, word.annotation.tokens))


def read_formula(text: str) -> Formula | None:
    """The tree of a FORMULA cell; None if it divides, or is no formula."""
    if len(text) > _LONGEST_FORMULA or not re.fullmatch(r"[\d\s+*()\[\]-]+", text):
        return None
    try:
        return _tree(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError):
        return None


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
