"""From a word to its number, by running the rules backwards."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from numerals.grammar.frames import (
    ANY_VOWEL,
    SEPARATORS,
    Change,
    Frame,
    Template,
    agreeing,
    restored,
)
from numerals.grammar.notation import Notation
from numerals.grammar.rules import TEMPLATE, Rule, Rules, Scope

# Words below this are made once and looked up.
_LISTED = 100
_LONGEST = 1000
_MOST_REMEMBERED = 50_000
_IGNORED = str.maketrans(
    dict.fromkeys(SEPARATORS + "\t\n–") | dict.fromkeys("’ʼ‘", "'") | {"ı": "i"}
)


class _Inverse(NamedTuple):
    """All that a rule may do to its operands, whatever the conditions."""

    templates: list[Template]
    of_head: list[tuple[Change, Change]]
    of_other: list[tuple[Change, Change]]
    concord: list[Change]


class Reader:
    """A word may use any linker or form of a rule, also where the rule would choose another."""

    def __init__(self, rules: Rules, notation: Notation) -> None:
        self._rules, self._notation = rules, notation
        self._listed: dict[str, list[int]] = defaultdict(list)
        for number, variants in rules.words.items():
            for word in variants:
                self._listed[self.key(word)].append(number)
        for number in range(_LISTED):
            if number not in rules.words and (made := rules.say(number)):
                self._listed[self.key(made)].append(number)
        self._inverses = {scope: self._inverse(rule) for scope, rule in rules.rules.items()}
        self._bounds = dict(zip(rules.bases, [*rules.bases[1:], rules.limit], strict=False))
        self._bases = [base for base, bound in self._bounds.items() if bound > _LISTED]
        self._head_ends = {base: self._ends(base) for base in self._bases}
        self._read: dict[tuple[str, int], list[int]] = {}

    def key(self, word: str) -> str:
        """A word without its case, spaces and Unicode normalisation."""
        folded = unicodedata.normalize("NFD", self._notation.text(word).casefold())
        return folded.translate(_IGNORED).replace("i\u0307", "i")

    def numbers(self, word: str) -> list[int]:
        """Those that the word could mean, the likeliest first."""
        if len(self._read) > _MOST_REMEMBERED:
            self._read.clear()
        key = self.key(word) if len(word) <= _LONGEST else ""
        found = list(dict.fromkeys(self._numbers(key, len(self._bases)))) if key else []
        if len(found) > 1:
            found.sort(key=lambda number: -self.closeness(word, number))
        return found

    def closeness(self, word: str, number: int) -> int:
        """2 if the number is said just so, 1 if but for case and spaces, or else 0."""
        said = self._rules.words.get(number) or [self._rules.say(number) or ""]
        if unicodedata.normalize("NFC", word) in map(self._notation.form, said):
            return 2
        return self.key(word) in map(self.key, said)

    def _numbers(self, text: str, levels: int) -> list[int]:
        """The readings that use only so many of the bases."""
        if text in self._listed:
            return self._listed[text]
        if not levels:
            return []
        if (text, levels) not in self._read:
            level = levels - 1
            found = self._products(text, level) + list(self._sums(text, level))
            self._read[text, levels] = found + self._numbers(text, level)
        return self._read[text, levels]

    def _products(self, text: str, level: int) -> list[int]:
        base = self._bases[level]
        inverse = self._inverses.get(Scope("*", base))
        return [
            factor * base
            for _, before, _, after in (inverse.templates if inverse else ())
            if inverse and text.startswith(before) and text.endswith(after)
            for factor in self._others(text[len(before) : len(text) - len(after)], inverse, level)
            if factor > 1
            and factor * base < self._bounds[base]
            and factor * base not in self._rules.words
        ]

    def _sums(self, text: str, level: int) -> Iterator[int]:
        base = self._bases[level]
        if not (inverse := self._inverses.get(Scope("+", base))):
            return
        for head_first, before, link, after in inverse.templates:
            if not (text.startswith(before) and text.endswith(after)):
                continue
            inner = text[len(before) : len(text) - len(after)]
            ends = self._head_ends[base] if head_first else ("",)
            for cut in {cut for end in ends for cut in _cuts(inner, end, link)}:
                left, right = inner[:cut], inner[cut + len(link) :]
                head, other = (left, right) if head_first else (right, left)
                for first in self._heads(head, inverse, level):
                    rests = self._others(other, inverse, level)
                    yield from (first + rest for rest in rests if 0 < rest < base)

    def _heads(self, text: str, inverse: _Inverse, level: int) -> list[int]:
        base = self._bases[level]
        return [
            number
            for word in _restorations(text, inverse.of_head)
            for number in self._listed.get(word) or self._products(word, level)
            if base <= number < self._bounds[base] and not number % base
        ]

    def _others(self, text: str, inverse: _Inverse, level: int) -> list[int]:
        words = _restorations(text, inverse.of_other)
        if inverse.concord:
            undone = (w for word in words for w in _without_concord(word, inverse.concord))
            words = list(dict.fromkeys(undone))
        return [number for word in words for number in self._numbers(word, level)]

    def _inverse(self, rule: Rule) -> _Inverse:
        outcomes = [rule.outcomes(slot) for slot in range(len(Frame._fields))]
        # Large sums may take the linker of any other: "a thousand and one" as "a hundred and one".
        for (operator, base, _), other in self._rules.rules.items():
            if operator == rule.scope.operator == "+" and _LISTED <= base < rule.scope.base:
                outcomes[TEMPLATE] += other.outcomes(TEMPLATE)
        templates = (Template(t.head_first, *map(self.key, t[1:])) for t in outcomes[TEMPLATE])
        changes = [
            dict.fromkeys(
                Change(self.key(lost), self.key(new))
                for old, new in found
                for lost in (sorted(self._rules.vowels) if old == ANY_VOWEL else [old])
            )
            for found in outcomes[1:]
        ]
        return _Inverse(
            list(dict.fromkeys(templates)),
            list(product(changes[0], changes[1]))[1:],
            list(product(changes[2], changes[3]))[1:],
            [Change(self.key(new), self.key(old)) for old, new in rule.concord],
        )

    def _ends(self, base: int) -> tuple[str, ...]:
        """How the multiples of a base can end in a sum, which shows where to cut one."""
        ends = {
            word
            for word, numbers in self._listed.items()
            if any(base <= n < self._bounds[base] and not n % base for n in numbers)
        }
        if products := self._inverses.get(Scope("*", base)):
            ends |= {template.after for template in products.templates}
        if sums := self._inverses.get(Scope("+", base)):
            ends |= {
                end.removesuffix(old)[-4:] + new
                for end in ends
                for _, (old, new) in sums.of_head
                if end.endswith(old) or old.endswith(end)
            } | {new for _, (old, new) in sums.of_head if any(map(old.endswith, ends))}
        return tuple({end[-4:] for end in ends})


def _cuts(text: str, end: str, link: str) -> Iterator[int]:
    at = text.find(end + link)
    while at >= 0:
        yield at + len(end)
        at = text.find(end + link, at + 1)


def _without_concord(form: str, concord: Sequence[Change]) -> Iterator[str]:
    """A form may look as if it agreed in more places than it does."""
    yield form
    yield agreeing(form, concord)
    for old, new in concord:
        yield from (form[:cut] + new + form[cut + len(old) :] for cut in _cuts(form, "", old))


def _restorations(form: str, changes: Iterable[tuple[Change, Change]]) -> list[str]:
    return [form, *(word for edges in changes if (word := restored(form, *edges)))]
