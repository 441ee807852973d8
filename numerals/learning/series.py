"""Series: words of one shape, such as `_ ten and _`, that share a formula."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from numerals.annotation.formula import HALF, Formula, Term, Value
from numerals.learning.bracketing import FEW_TERMS, PLAIN, Bracketer, Device, Devices, Terms, cost
from numerals.learning.inventory import Key, Phrase, Values

WORDS_OF_A_SERIES = 3
_TRIED_ALONE = {device: frozenset({Device.SUBTRACTION, device}) for device in Device}

# The morphemes of a word, with None for each digit.
Shape: TypeAlias = tuple[Key | None, ...]


class Series(NamedTuple):
    """`formula` is that of the first of the `words`."""

    formula: Formula
    words: list[Phrase]

    def applied_to(self, terms: Terms) -> Formula:
        return _substituted(self.formula, iter(terms))


class Formulas:
    """`of` has the formula of each word that adds up. The words come in ascending order."""

    def __init__(self, words: Sequence[Phrase], values: Values) -> None:
        self.values = values
        self.terms = {word: word.terms(values) for word in words}
        self.shapes = dict(self._shapes())
        self.of: dict[Phrase, Formula] = {}
        self.series: dict[Shape, list[Series]] = defaultdict(list)
        attested = {(terms, word.number) for word, terms in self.terms.items()}
        plain = Bracketer(PLAIN, attested)
        for word in words:
            self._add(word, plain)
        licences = dict(self._licences())
        for word in reversed(licences):
            self._add(word, Bracketer(licences[word], attested))
        self.licensed = licences.keys() & self.of.keys()

    def long_series(self, word: Phrase) -> list[Series]:
        """Those of its shape that have enough words to judge by."""
        return [s for s in self.series[self.shapes[word]] if len(s.words) >= WORDS_OF_A_SERIES]

    def _shapes(self) -> Iterator[tuple[Phrase, Shape]]:
        """The affixes of simple words would only break up a series of compounds."""
        slots = {m: None if value and 1 <= value < 10 else m for m, value in self.values.items()}
        simple = [word for word, terms in self.terms.items() if terms == (word.number,)]
        affixes = {m for word in simple for m in word.morphemes if self.values[m] is None}
        for word, terms in self.terms.items():
            passed = affixes if len(terms) > 1 else ()
            yield word, tuple([slots[m] for m in word.morphemes if m not in passed])

    def _add(self, word: Phrase, bracketer: Bracketer) -> None:
        """A word such as "six ten six", which fits several series, joins the longest."""
        terms, known = self.terms[word], self.series[self.shapes[word]]
        known.sort(key=lambda series: len(series.words), reverse=True)
        for series in known:
            if (formula := series.applied_to(terms)).value == word.number:
                self.of[word] = formula
                series.words.append(word)
                return
        if found := bracketer.best(terms, word.number):
            self.of[word] = found.formula
            known.insert(0, Series(found.formula, [word]))

    def _licences(self) -> Iterator[tuple[Phrase, Devices]]:
        """The devices that a word may use where sums and products fail, from the highest down.

        It may subtract if one of its morphemes marks that, or most words of its shape do. To imply
        a number without a mark, it also needs other words that do.
        """
        needs = {w: _need(terms, w.number) for w, terms in self.terms.items() if w not in self.of}
        witnesses = Counter(need for need, _ in {(needs[w], self.terms[w]) for w in needs})
        shown = {device for device, count in witnesses.items() if count >= WORDS_OF_A_SERIES}
        # By how many the words with a morpheme or a shape that need a device outnumber the others.
        balance: Counter[Hashable] = Counter()
        for word in self.terms if needs else ():
            for trait in {self.shapes[word], *word.morphemes}:
                balance[trait] += 1 if word in needs else -1
        free = {word.morphemes[0] for word in self.terms if len(word.morphemes) == 1}
        following: set[tuple[int, Device | None]] = set()
        for word, need in reversed(needs.items()):
            # The "minus" of "minus twenty" may be taken for a one.
            idle = (None, 1, HALF) if need is Device.SUBTRACTION else (None, HALF)
            marks = [m for m in word.morphemes if m not in free and self.values[m] in idle]
            alike = balance[self.shapes[word]]
            marked = any(balance[m] > 0 or (alike > 1 and self.values[m] is None) for m in marks)
            # A round number goes with the words that count on from it.
            leads = word.number % 10 == 0 and (word.number + 1, need) in following
            if marked or leads or alike > 0 or self.terms[word] == word.stated:
                following.add((word.number, need))
                devices = {Device.SUBTRACTION, *shown, need if marked else None}
                yield word, frozenset(filter(None, devices))


def _need(terms: Terms, number: int) -> Device | None:
    tried = _TRIED_ALONE.items() if len(terms) <= FEW_TERMS else ()
    return next((one for one, devices in tried if cost(terms, number, devices) is not None), None)


def _substituted(formula: Formula, terms: Iterator[Value]) -> Formula:
    if isinstance(formula, Term):
        return Term(next(terms)) if formula.spoken else formula
    return formula.with_operands(*[_substituted(operand, terms) for operand in formula.operands])
