"""The arithmetic of annotated words: a value for each morpheme, and a formula for each word."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from numerals.annotation import Annotation, Level, Row
from numerals.annotation.formula import HALF, Formula, Term, Value, operations, simplified
from numerals.annotation.numbers import read_number
from numerals.learning.bracketing import PLAIN, Bracketer, cost
from numerals.learning.inventory import Inventory, Key, Phrase, Values
from numerals.learning.series import Formulas
from numerals.learning.trees import Role
from numerals.learning.valuation import Valuation
from numerals.text import nfc

# By cognate ID or by gloss.
Declared: TypeAlias = Mapping[int | str, Value | None]


class Sum(NamedTuple):
    """`values` has an item for each morph; those that are numbers are `formula.parts`.

    A word that does not add up, and came with no formula, is opaque: its longest morph stands for
    its number.
    """

    formula: Formula
    values: tuple[Value | None, ...]
    adds_up: bool


@dataclass(frozen=True)
class Interpretation:
    """`phrases` and `sums` have an item for each word."""

    phrases: tuple[Phrase, ...]
    sums: tuple[Sum, ...]
    values: Values
    declared: Values
    inventory: Inventory
    formulas: Formulas

    @cached_property
    def roles(self) -> Mapping[Key, Role]:
        """What each morpheme without a value does."""
        contexts: dict[Key, set[Role]] = defaultdict(set)
        for phrase, (formula, _, _) in zip(self.phrases, self.sums, strict=True):
            # In "half third score", the half itself says that it is taken away.
            subtracts = any(s.operator == "-" and s.other.value >= 1 for s in operations(formula))
            is_alone = len(phrase.terms(self.values)) == 1
            role = Role.MINUS if subtracts else Role.AFFIX if is_alone else Role.LINK
            for morpheme in phrase.morphemes:
                contexts[morpheme].add(role)
        return {
            morpheme: min(seen, key=[Role.AFFIX, Role.LINK, Role.MINUS].index)
            for morpheme, seen in contexts.items()
            if self.values[morpheme] is None
        }


def interpret(
    words: Sequence[tuple[int, Annotation, Formula | None]],
    declared: Declared | None = None,
    hints: Mapping[Key, Value | None] | None = None,
) -> Interpretation:
    """The words of one language, each with its number and the formula that it came with, if any.

    `hints` are values that other words suggest. Like glosses, they may be overruled.
    """
    inventory = Inventory([annotation for _, annotation, _ in words])
    phrases = [
        Phrase(number, morphemes, _parts(stated, number, len(morphemes)))
        for (number, _, stated), morphemes in zip(words, inventory.words, strict=True)
    ]
    fixed = {m: value for name, value in (declared or {}).items() for m in inventory.meant(name)}
    valuation = Valuation(phrases, inventory, fixed, hints or {})
    values = valuation.best()
    unspoken = {t.value for *_, stated in words if stated for t in stated.terms() if not t.spoken}
    found = Formulas(valuation.words, values)
    formulas = found.of
    if implying := dict.fromkeys(_implying(valuation, values, unspoken)):
        # Only words that have added up: "seven PL five" is no 35, though 7*5 is.
        values = values | implying
        formulas = Formulas([w for w in valuation.words if w in formulas], values).of
    sums = []
    for (number, annotation, stated), phrase in zip(words, phrases, strict=True):
        own = tuple([values[morpheme] or None for morpheme in phrase.morphemes])
        if stated and phrase.stated:
            placed = valuation.aligned(phrase, values)
            sums.append(Sum(stated, placed, phrase in formulas or not _other_digit(own, placed)))
        elif phrase in formulas and number:
            sums.append(_without_echo(Sum(formulas[phrase], own, True)))
        else:
            lengths = list(map(len, annotation.pieces(Level.SURFACE)))
            stem = lengths.index(max(lengths))
            opaque = tuple([number if index == stem else None for index in range(len(own))])
            sums.append(Sum(Term(number), opaque, phrase in formulas))
    return Interpretation(tuple(phrases), tuple(sums), values, fixed, inventory, found)


def _parts(formula: Formula | None, number: int, morphs: int) -> tuple[Value, ...]:
    """A formula counts if it gives the number, and the word has a morph for each part."""
    parts = formula.parts if formula and formula.value == number else ()
    return parts if len(parts) <= morphs else ()


def declared_values(rows: Iterable[Row]) -> dict[int | str, Value | None]:
    """The rows of etc/values.csv that can be read; `check` names the others."""
    declared: dict[int | str, Value | None] = {}
    for row in rows:
        try:
            declared[declared_morpheme(row)] = read_value(row["VALUE"])
        except ValueError:
            continue
    return declared


def declared_morpheme(row: Row) -> int | str:
    cognate = row["COGID"]
    return int(cognate) if re.fullmatch("[0-9]{1,18}", cognate) else cognate or nfc(row["MORPHEME"])


def read_value(text: str) -> Value | None:
    # Spreadsheets take 1/2 for a date, so a half has other spellings.
    text = text.casefold()
    if text in ("none", "-"):
        return None
    if text in ("half", "½", "0.5", "0,5"):
        return HALF
    if re.fullmatch(r"[1-9]\d?/[1-9]\d?", text):
        return simplified(Fraction(text))
    if (number := read_number(text)) is None:
        raise ValueError(text)
    return number or None


def _without_echo(found: Sum) -> Sum:
    """A ten that is marked twice counts once: "five teen teen" is 5+10, not -5+10+10."""
    formula, values, _ = found
    for place, (one, other) in enumerate(pairwise(values)):
        if one == other == 10:
            once = (*values[:place], None, *values[place + 1 :])
            if plain := Bracketer(PLAIN).best(tuple(filter(None, once)), formula.value):
                return Sum(plain.formula, once, True)
    return found


def _other_digit(own: Sequence[Value | None], stated: Sequence[Value | None]) -> bool:
    """A formula may give a morph another value, but a 4 for "seven" shows a slip in the word."""
    digits = range(2, 10)
    return any(a != b and a in digits and b in digits for a, b in zip(own, stated, strict=True))


def _implying(valuation: Valuation, values: Values, unspoken: Container[Value]) -> Iterator[Key]:
    """The bound morphemes that make the sums come out, yet name no number.

    The "minus" of "minus twenty" is no word for one. Nor is a plural ending a word for ten,
    if it turns ten itself into twenty.
    """
    for morpheme, words in valuation.uses.items():
        value, suggestion = values[morpheme], valuation.suggested.get(morpheme, 0)
        if value not in (1, 10, 20) or suggestion or morpheme in valuation.simple:
            continue
        if morpheme in valuation.declared or any(w.terms(values) == w.stated for w in words):
            continue
        sums = {(word.terms(values), word.number) for word in words}
        if value == 1:
            silent = 2 * sum(n % 5 == 4 and cost(t, n) is None for t, n in sums) > len(sums)
        else:
            multiplied = any(n > 2 * value and t == (n // value, value) for t, n in sums)
            denied = suggestion is None or value in unspoken
            silent = multiplied and (denied or ((10, 10), 20) in sums)
        if silent:
            yield morpheme
