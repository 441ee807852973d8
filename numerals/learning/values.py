"""The arithmetic of annotated words: a value for each morpheme, and a formula for each word."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from numerals.annotation import NO_COGNATE, NO_GLOSS, Annotation, Level, Row, Sounds
from numerals.annotation.formula import Formula, Term, Value, operations, simplified
from numerals.annotation.numbers import glossed_number, read_number
from numerals.learning.bracketing import (
    HALF,
    PLAIN,
    Bracketer,
    Device,
    Devices,
    Terms,
    cost,
)
from numerals.learning.valuation import Key, Phrase, Valuation, Values
from numerals.text import nfc

Role: TypeAlias = Literal["link", "minus", "affix"]
# By cognate ID or by gloss.
Declared: TypeAlias = Mapping[int | str, Value | None]

_WORDS_OF_A_SERIES = 3


class Sum(NamedTuple):
    """`values` has an item for each morph; those that are numbers are `formula.parts`.

    A word that does not add up is opaque: its longest morph stands for its number.
    """

    formula: Formula
    values: tuple[Value | None, ...]
    adds_up: bool


@dataclass(frozen=True)
class Interpretation:
    """`phrases` and `sums` have an item for each word. `names` are glosses, or else sounds."""

    phrases: tuple[Phrase, ...]
    sums: tuple[Sum, ...]
    values: Values
    names: Mapping[Key, str]
    declared: Values
    suggested: Values

    @property
    def morphemes(self) -> list[tuple[Key, ...]]:
        return [phrase.morphemes for phrase in self.phrases]

    @cached_property
    def roles(self) -> Mapping[Key, Role]:
        """What each morpheme without a value does."""
        contexts: dict[Key, Counter[Role]] = defaultdict(Counter)
        for phrase, (formula, _, adds_up) in zip(self.phrases, self.sums, strict=True):
            subtracts = any(step.operator == "-" for step in operations(formula))
            alone = adds_up and len(formula.parts) == 1
            for morpheme in phrase.morphemes:
                contexts[morpheme]["minus" if subtracts else "affix" if alone else "link"] += 1
        return {
            morpheme: "affix" if "affix" in seen else "link" if "link" in seen else "minus"
            for morpheme, seen in contexts.items()
            if self.values[morpheme] is None
        }


def interpret(
    words: Sequence[tuple[int, Annotation, Formula | None]],
    declared: Declared | None = None,
    hints: Mapping[int, Value | None] | None = None,
) -> Interpretation:
    """The words of one language, each with its number and the formula that it came with, if any.

    `hints` are values by cognate ID that other words suggest. Like glosses, they may be overruled.
    """
    keys, names, sizes = _identified([annotation for _, annotation, _ in words])
    phrases = [
        Phrase(number, morphemes, _parts(stated, number, morphemes))
        for (number, _, stated), morphemes in zip(words, keys, strict=True)
    ]
    fixed = {
        m: value
        for wanted, value in (declared or {}).items()
        for m in morphemes_meant(wanted, names)
    }
    glossed = {m: value for m, name in names.items() if (value := _glossed_value(name))}
    suggested: Values = {m: value for m, value in (hints or {}).items() if m in names} | glossed
    valuation = Valuation(phrases, fixed, suggested, sizes)
    values = valuation.best()
    unspoken = {t.value for *_, stated in words if stated for t in stated.terms() if not t.spoken}
    values |= dict.fromkeys(_implying(valuation, values, unspoken))
    formulas = _formulas(valuation.words, values)
    sums = []
    for (number, annotation, stated), phrase in zip(words, phrases, strict=True):
        own = tuple([values[morpheme] for morpheme in phrase.morphemes])
        if stated and phrase.stated:
            agrees = phrase.terms(values) == phrase.stated
            sums.append(Sum(stated, own if agrees else valuation.aligned(phrase, values), True))
        elif formula := formulas[phrase]:
            sums.append(Sum(formula, own, True))
        else:
            lengths = list(map(len, annotation.pieces(Level.SURFACE)))
            stem = lengths.index(max(lengths))
            opaque = tuple([number if index == stem else None for index in range(len(own))])
            sums.append(Sum(Term(number), opaque, False))
    return Interpretation(tuple(phrases), tuple(sums), values, names, fixed, suggested)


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


def morphemes_meant(wanted: int | str, names: Mapping[Key, str]) -> list[Key]:
    by_name = [morpheme for morpheme, name in names.items() if name == wanted]
    return by_name or [morpheme for morpheme in names if str(morpheme) == str(wanted)]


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


def _glossed_value(gloss: str) -> Value | None:
    return HALF if gloss.casefold().rstrip("0123456789") == "half" else glossed_number(gloss)


def _parts(stated: Formula | None, number: int, morphemes: Sequence[Key]) -> Terms:
    parts = stated.parts if stated and stated.value == number else ()
    return parts if len(parts) <= len(morphemes) else ()


def _identified(
    words: Sequence[Annotation],
) -> tuple[list[tuple[Key, ...]], dict[Key, str], dict[Key, int]]:
    """Morphemes are told apart by ID, else by gloss, else by underlying form."""
    labels = [
        tuple(
            zip(
                word.cognates or (NO_COGNATE,) * len(word.morphs),
                word.glosses or (NO_GLOSS,) * len(word.morphs),
                word.pieces(Level.UNDERLYING),
                strict=True,
            )
        )
        for word in words
    ]
    keys: dict[tuple[int, str, Sounds], Key] = {}
    names: dict[Key, str] = {}
    known: dict[Hashable, Key] = {}
    distinct = dict.fromkeys(label for word in labels for label in word)
    # The fuller labels come first, so that a row without IDs shares the morphemes of the others.
    for label in sorted(distinct, key=lambda label: (not label[0], label[1] == NO_GLOSS)):
        cognate, gloss, sounds = label
        fallback = sounds if gloss == NO_GLOSS else gloss
        key = keys[label] = cognate or known.get(fallback, fallback)
        known.setdefault(fallback, key)
        known.setdefault(sounds, key)
        names.setdefault(key, " ".join(sounds) if gloss == NO_GLOSS else gloss)
    sizes = {key: len(sounds) for (_, _, sounds), key in keys.items()}
    return [tuple([keys[label] for label in word]) for word in labels], names, sizes


def _implying(valuation: Valuation, values: Values, unspoken: Container[Value]) -> Iterable[Key]:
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
            silent = all(number % 5 == 4 and cost(terms, number) is None for terms, number in sums)
        else:
            multiplied = any(n > 2 * value and t == (n // value, value) for t, n in sums)
            denied = suggestion is None or value in unspoken
            silent = multiplied and (denied or ((10, 10), 20) in sums)
        if silent:
            yield morpheme


def _formulas(words: Sequence[Phrase], values: Values) -> dict[Phrase, Formula | None]:
    """Sums and products need no licence. All other devices must be ways of the language."""
    attested = {(word.terms(values), word.number) for word in words}
    licences = _licences(words, values)
    bracketers = {devices: Bracketer(devices, attested) for devices in {PLAIN, *licences.values()}}
    formulas: dict[Phrase, Formula | None] = {}
    for word in words:
        bracketer = bracketers[licences.get(word, PLAIN)]
        found = None if word.stated else bracketer.best(word.terms(values), word.number)
        formulas[word] = found.formula if found else None
        if found:
            bracketer.follow(found.formula)
    return formulas


def _licences(words: Sequence[Phrase], values: Values) -> dict[Phrase, Devices]:
    """The devices that a word may use: those that a series shows, or one of its morphemes."""
    needs: dict[Phrase, Device | None] = {}
    witnesses: dict[Device, set[Hashable]] = defaultdict(set)
    for word in words:
        terms = word.terms(values)
        if terms != word.stated and cost(terms, word.number) is None:
            needs[word] = None
            for device in Device:
                if cost(terms, word.number, frozenset({Device.SUBTRACTION, device})) is not None:
                    needs[word] = device
                    witnesses[device].add(terms)
                    break
    if not needs:
        return {}
    shown = {device for device, seen in witnesses.items() if len(seen) >= _WORDS_OF_A_SERIES}
    # Whether more of the words with a morpheme, or of a shape, need a device than do without.
    balance: Counter[Hashable] = Counter()
    for word in words:
        for trait in {_shape(word, values), *word.morphemes}:
            balance[trait] += 1 if word in needs else -1
    licences = {}
    for word, need in needs.items():
        marked = any(values[m] is None and balance[m] > 0 for m in word.morphemes)
        if marked or balance[_shape(word, values)] > 0:
            own = {need} if need and marked else set()
            licences[word] = frozenset({Device.SUBTRACTION, *shown, *own})
    return licences


def _shape(word: Phrase, values: Values) -> Hashable:
    """The word with all but its base blanked: `_ ten and _`."""
    largest = max((*word.terms(values), 10))
    return tuple([m if values[m] in (None, largest) else None for m in word.morphemes])
