"""Words as sequences of morphemes, and the devices that each may use to add up."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from numerals.annotation.formula import HALF, Formula, Value
from numerals.learning.bracketing import FEW_TERMS, PLAIN, Device, Devices, Terms, cost
from numerals.learning.inventory import Key, Values

WORDS_OF_A_SERIES = 3
_TRIED_ALONE = {device: frozenset({Device.SUBTRACTION, device}) for device in Device}


class Sense(NamedTuple):
    """A morpheme in its second value."""

    morpheme: Key
    value: Value | None


class Phrase(NamedTuple):
    """`stated` are the parts of the formula that the word came with."""

    number: int
    morphemes: tuple[Key, ...]
    stated: Terms = ()

    @classmethod
    def of(cls, number: int, morphemes: tuple[Key, ...], formula: Formula | None) -> "Phrase":
        """A formula counts if it gives the number, and the word has a morph for each part."""
        parts = formula.parts if formula and formula.value == number else ()
        return cls(number, morphemes, parts if len(parts) <= len(morphemes) else ())

    def terms(self, values: Values) -> Terms:
        """The zero of "one hundred zero one" is a linker."""
        terms = tuple([value for m in self.morphemes if (value := values.get(m))])
        return terms if terms or 0 not in map(values.get, self.morphemes) else (0,)


def licences(words: Sequence[Phrase], values: Values) -> dict[Phrase, Devices]:
    """The devices with which each word adds up. The words come in ascending order.

    Sums and products are free to all. A word may subtract if one of its morphemes marks that, or
    most words of its shape do. To imply a number without a mark, it also needs a series. A word
    that does not add up is left out.
    """
    licensed: dict[Phrase, Devices] = {}
    needs: dict[Phrase, Device | None] = {}
    witnesses: dict[Device | None, set[Terms]] = defaultdict(set)
    for word in words:
        terms = word.terms(values)
        stated = terms == word.stated
        plain = (stated and len(terms) > FEW_TERMS) or cost(terms, word.number) is not None
        if plain or stated:
            licensed[word] = PLAIN
        # A word that has a formula needs no licence, but is a witness for the others.
        if not plain:
            needs[word] = _need(terms, word.number)
            witnesses[needs[word]].add(terms)
    shown = {device for device, seen in witnesses.items() if len(seen) >= WORDS_OF_A_SERIES}
    # By how many the words with a morpheme, or of a shape, that need a device outnumber the others.
    balance: Counter[Hashable] = Counter()
    for word in words if needs else ():
        for trait in {_shape(word, values), *word.morphemes}:
            balance[trait] += 1 if word in needs else -1
    free = {word.morphemes[0] for word in words if len(word.morphemes) == 1}
    following: set[tuple[int, Device | None]] = set()
    for word, need in reversed(needs.items()):
        # The "minus" of "minus twenty" may be taken for a one.
        idle = (None, 1, HALF) if need is Device.SUBTRACTION else (None, HALF)
        marks = [m for m in word.morphemes if m not in free and values[m] in idle]
        alike = balance[_shape(word, values)]
        marked = any(balance[m] > 0 or (alike > 1 and values[m] is None) for m in marks)
        # A round number goes with the words that count on from it.
        if marked or alike > 0 or (word.number % 10 == 0 and (word.number, need) in following):
            devices = frozenset(
                filter(None, {Device.SUBTRACTION, *shown, need if marked else None})
            )
            if cost(word.terms(values), word.number, devices) is not None:
                licensed.setdefault(word, devices)
                following.add((word.number - 1, need))
    return licensed


def _need(terms: Terms, number: int) -> Device | None:
    tried = _TRIED_ALONE.items() if len(terms) <= FEW_TERMS else ()
    return next((one for one, devices in tried if cost(terms, number, devices) is not None), None)


def _shape(word: Phrase, values: Values) -> Hashable:
    """The word with all but its base blanked: `_ ten and _`."""
    largest = max((*word.terms(values), 10))
    return tuple([m if values[m] in (None, largest) else None for m in word.morphemes])
