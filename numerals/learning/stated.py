"""Grouping the formulas of annotated words by the smaller words that they contain."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from numerals.annotation import NO_COGNATE
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Formula, Operation, Operator, Term

_Morphemes = tuple[int, ...]


class _Reading(NamedTuple):
    """A formula, and a value or None for each morpheme that may be a number."""

    formula: Formula
    values: tuple[int | None, ...]


def following_annotation(entries: Sequence[Entry], analyses: Sequence[Analysis]) -> list[Analysis]:
    """The values alone leave "six ten six" open; that "six ten" is a word settles it."""
    revised = list(analyses)
    words: dict[_Morphemes, list[_Reading]] = {}
    labelled = {i: e.known.cognates for i, e in enumerate(entries) if e.known and e.known.cognates}
    places = {i: [p for p, v in enumerate(analyses[i].values) if v is not None] for i in labelled}

    def rank(index: int) -> tuple[int, bool, int, _Morphemes]:
        # "One ten one" waits for "one ten two" to show which one is the unit.
        number = entries[index].number
        return len(places[index]), number % 10 == 1, number, labelled[index]

    for index in sorted(labelled, key=rank):
        analysis, number = analyses[index], entries[index].number
        morphemes = tuple(labelled[index][place] for place in places[index])
        reading = _from_words(morphemes, number, words) or _own(analysis.formula)
        values = dict(zip(places[index], reading.values, strict=True))
        revised[index] = replace(
            analysis,
            formula=reading.formula,
            values=tuple(map(values.get, range(len(analysis.values)))),
        )
        if len(morphemes) < 2 or NO_COGNATE not in morphemes:
            _enter(words, morphemes, reading)
    return revised


def _enter(
    words: dict[_Morphemes, list[_Reading]], morphemes: _Morphemes, reading: _Reading
) -> None:
    """A word, and a product that it adds to, which need not occur alone."""
    found = [(morphemes, reading)]
    formula = reading.formula
    if isinstance(formula, Operation) and formula.operator == "+" and None not in reading.values:
        size = len(formula.head.parts)
        if size > 1:
            head = morphemes[:size] if formula.head_first else morphemes[-size:]
            found.append((head, _Reading(formula.head, formula.head.parts)))
    for key, item in found:
        if item not in words.setdefault(key, []):
            words[key].append(item)


def _own(formula: Formula) -> _Reading:
    """The model's formula, unless it only forces the values to add up; then the word is opaque."""
    implied = sum(not term.spoken for term in formula.terms())
    cancels = implied and formula.value in formula.parts
    if implied < 2 and not cancels and not _takes_half(formula):
        return _Reading(formula, formula.parts)
    stem = formula.parts.index(formula.value) if cancels else 0
    values = (formula.value if index == stem else None for index in range(len(formula.parts)))
    return _Reading(Term(formula.value), tuple(values))


def _takes_half(formula: Formula) -> bool:
    """Nobody counts back half of the way: "half hundred" is no hundred less fifty."""
    if not isinstance(formula, Operation):
        return False
    if formula.operator == "-" and formula.other.parts and formula.other.value >= formula.value:
        return True
    return any(map(_takes_half, formula.operands))


def _from_words(
    morphemes: _Morphemes, number: int, words: Mapping[_Morphemes, Sequence[_Reading]]
) -> _Reading | None:
    operators: tuple[Operator, ...] = ("+", "-")
    found = []
    # A morpheme between two words that add up without it is a linker, whatever it was taken for.
    for cut, linkers in product(range(1, len(morphemes)), (0, 1)):
        for first in words.get(morphemes[:cut], ()):
            for second in words.get(morphemes[cut + linkers :], ()):
                values = (*first.values, *[None] * linkers, *second.values)
                head_first = first.formula.value >= second.formula.value
                head, other = (first.formula, second.formula)[:: 1 if head_first else -1]
                for rank, operator in enumerate(operators):
                    formula = Operation(operator, head, other, head_first)
                    if formula.value == number and other.value < head.value:
                        order = linkers, head.value % 5 > 0, rank, head.value
                        found.append((order, _Reading(formula, values)))
    return min(found, key=lambda item: item[0])[1] if found else None
