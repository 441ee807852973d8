"""Formulas that follow the user's morphemes, where most of a language is annotated."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from numerals.annotation import NO_COGNATE, Annotation
from numerals.annotation.numbers import read_number
from numerals.checks.arithmetic.readings import cost, is_plain, results
from numerals.checks.arithmetic.values import Word
from numerals.checks.arithmetic.verdicts import best_judge
from numerals.grammar import Analysis, Entry, Formula, Operation, Term
from numerals.grammar.formula import Operator

_OPERATORS: tuple[Operator, ...] = ("+", "*", "-", "+")
_SUM, _PRODUCT, _DIFFERENCE, _TOWARDS = range(4)
_UNATTESTED = 3

_Parts = tuple[int, ...]


def following_annotation(entries: Sequence[Entry], analyses: Sequence[Analysis]) -> list[Analysis]:
    """Give each morpheme the value that `check` finds for it, where the word then adds up.

    The model reads values off sounds. Cognate IDs say more, once most words have them.
    """
    known = {
        i: entry.known for i, entry in enumerate(entries) if entry.known and entry.known.cognates
    }
    revised = list(analyses)
    if 2 * len(known) <= len(entries):
        return revised
    words = {i: Word(entries[i].number, _morphemes(annotation)) for i, annotation in known.items()}
    glossed: dict[Hashable, int] = {}
    for index, word in sorted(words.items(), key=lambda item: (item[1].number, repr(item[1]))):
        glossed = _glossed_values(word, known[index]) | glossed
    ordered = sorted(words.values(), key=lambda word: (word.number, repr(word)))
    judge = best_judge(ordered, glossed)
    values = {
        word: tuple(None if value is None else int(value) for value in found)
        for word in judge.adding_up
        for found in [[judge.values[morpheme] for morpheme in word.morphemes]]
        if not any(value and value % 1 for value in found)
    }
    parts = {word: tuple(v for v in found if v is not None) for word, found in values.items()}
    attested = frozenset((said, word.number) for word, said in parts.items())
    for index, word in words.items():
        if word in values and (formula := _formula(parts[word], word.number, attested)):
            revised[index] = replace(analyses[index], values=values[word], formula=formula)
    return revised


def _morphemes(annotation: Annotation) -> tuple[Hashable, ...]:
    layers = zip(annotation.morphs, annotation.cognates, strict=True)
    return tuple(
        morph.underlying if cognate == NO_COGNATE else cognate for morph, cognate in layers
    )


def _glossed_values(word: Word, annotation: Annotation) -> dict[Hashable, int]:
    """What glosses such as `three2 ten` say, if they give the number of their word."""
    named = [
        (morpheme, value)
        for morpheme, gloss in zip(word.morphemes, annotation.glosses, strict=False)
        if (value := read_number(gloss.rstrip("0123456789()") or gloss))
    ]
    if len(named) == 1 and len(word.morphemes) == 2 and named[0][1] == word.number + 1:
        # In "minus twenty" for 19, the other morpheme stands for the one that is taken away.
        return dict.fromkeys(word.morphemes, 1) | dict(named)
    return dict(named) if is_plain(tuple(value for _, value in named), word.number) else {}


@lru_cache(maxsize=2**12)
def _formula(parts: _Parts, number: int, attested: frozenset[tuple[_Parts, int]]) -> Formula | None:
    """The plainest formula that says these numbers in this order, at best by attested words."""
    if len(parts) == 1:
        return Term(number) if parts[0] == number else None
    options = []
    for cut in range(1, len(parts)):
        halves = parts[:cut], parts[cut:]
        for head_first in (True, False):
            heads, others = halves if head_first else halves[::-1]
            for rank, head, other in _operands(heads, others, number):
                prices = cost(heads, head), cost(others, other)
                if prices[0] is not None and prices[1] is not None:
                    price = prices[0] + prices[1] + 2 * max(rank - 1, 0)
                    operands = (heads, head), (others, other)
                    price += (
                        sum(len(o[0]) > 1 and o not in attested for o in operands) * _UNATTESTED
                    )
                    price += _UNATTESTED * (rank == _PRODUCT and other == 1 and len(heads) > 1)
                    options.append((price, rank, head, other, not head_first, heads, others))
    for _, rank, head, other, head_last, heads, others in sorted(options):
        larger, smaller = _formula(heads, head, attested), _formula(others, other, attested)
        if larger and smaller:
            if rank == _TOWARDS:
                larger = Operation("-", larger, Term(head + other - number, spoken=False))
            return Operation(_OPERATORS[rank], larger, smaller, not head_last)
    return None


def _operands(heads: _Parts, others: _Parts, number: int) -> Iterator[tuple[int, int, int]]:
    """Each operation, head and other operand that give a number, with one side a plain sum."""
    pairs = {(int(h), o) for h in results(heads) for o in _partners(int(h), number)}
    pairs |= {(h, int(o)) for o in results(others) for h in _partners(int(o), number)}
    for head, other in pairs:
        if 0 < other <= head:
            if head + other == number:
                yield _SUM, head, other
            elif head * other == number:
                yield _PRODUCT, head, other
            elif head - other == number:
                yield _DIFFERENCE, head, other
            elif head + other - number in (10, 20) and other < head + other - number < head:
                yield _TOWARDS, head, other


def _partners(one: int, number: int) -> set[int]:
    rest = number - one
    return {abs(rest), number + one, number // max(one, 1), rest + 10, rest + 20}
