"""From a word to its number, by running the rules backwards."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from numerals.grammar.frames import ANY_VOWEL, SEPARATORS, Change, Frame, Template, agreeing
from numerals.grammar.notation import Notation
from numerals.grammar.rules import TEMPLATE, Rule, Rules, Scope
from numerals.text import nfc

# Words below this are made once and looked up.
_LISTED = 100
_LONGEST = 1000
# The rules of a very irregular list could be undone in endless ways.
_MOST_ATTEMPTS = 5000
_MOST_REMEMBERED = 50_000
_ALIKE = (
    *((space, "") for space in SEPARATORS + "\t\n–"),
    *((apostrophe, "'") for apostrophe in "’ʼ‘"),
    *((letter, "i") for letter in ("ı", "i\u0307")),
)

# The changes at the onset of an operand, and those at its ending.
_Edges = tuple[list[Change], list[Change]]


class _Inverse(NamedTuple):
    """All that a rule may do to its operands, whatever the conditions."""

    templates: list[Template]
    of_head: _Edges
    of_other: _Edges
    concord: list[Change]


class Reader:
    """A word may use any linker or form of a rule, also where the rule would choose another."""

    def __init__(self, rules: Rules, notation: Notation) -> None:
        self._rules, self._notation = rules, notation
        self._listed: dict[str, list[int]] = defaultdict(list)
        for number, variants in rules.words.items():
            for word in variants:
                self._listed[self.key(word)].append(number)
        for number in sorted({*range(_LISTED), *rules.inferred}):
            if number not in rules.words and (made := rules.say(number)):
                self._listed[self.key(made)].append(number)
        self._inverses = {scope: self._inverse(rule) for scope, rule in rules.rules.items()}
        self._bounds = rules.bounds
        self._bases = [base for base, bound in self._bounds.items() if bound > _LISTED]
        self._head_ends = {base: self._ends(base) for base in self._bases}
        self._read: dict[tuple[str, int], list[int]] = {}
        self._read_heads: dict[tuple[str, int], list[int]] = {}
        self._attempts = 0

    def key(self, word: str) -> str:
        """A word without its case, spaces and Unicode normalisation."""
        folded = unicodedata.normalize("NFD", self._notation.text(word).casefold())
        for old, new in _ALIKE:
            if old in folded:
                folded = folded.replace(old, new)
        return folded

    def numbers(self, word: str) -> list[int]:
        """Those that the word could mean, the likeliest first."""
        key = self.key(word) if len(word) <= _LONGEST else ""
        if key in self._listed:
            found = list(self._listed[key])
        else:
            self._attempts = _MOST_ATTEMPTS
            found = list(self._numbers(key, len(self._bases)))
            if self._attempts < 0 or len(self._read) > _MOST_REMEMBERED:
                self._read.clear()
                self._read_heads.clear()
        if len(found) > 1:
            irregular = {n: self.key(self._rules.made(n) or "") != key for n in found}
            found.sort(key=lambda number: (-self.closeness(word, number), irregular[number]))
        return found

    def closeness(self, word: str, number: int) -> int:
        """2 if the number is said just so, 1 if but for case and spaces, or else 0."""
        said = self._rules.words.get(number) or [self._rules.say(number) or ""]
        if nfc(word) in map(self._notation.form, said):
            return 2
        return self.key(word) in map(self.key, said)

    def _numbers(self, text: str, levels: int) -> list[int]:
        """The readings that use only so many of the bases."""
        if text in self._listed:
            return self._listed[text]
        if not levels or not text:
            return []
        if (found := self._read.get((text, levels))) is None:
            self._attempts -= 1
            if self._attempts < 0:
                return []
            level = levels - 1
            found = [*self._products(text, level), *self._sums(text, level)]
            found += self._numbers(text, level)
            self._read[text, levels] = found = list(dict.fromkeys(found))
        return found

    def _products(self, text: str, level: int) -> list[int]:
        base = self._bases[level]
        inverse = self._inverses.get(Scope("*", base))
        return [
            factor * base
            for _, before, _, after in (inverse.templates if inverse else ())
            if inverse and (before or after) and text.startswith(before) and text.endswith(after)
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
            for cut in [
                cut for end in ends if end + link in inner for cut in _cuts(inner, end, link)
            ]:
                left, right = inner[:cut], inner[cut + len(link) :]
                head, other = (left, right) if head_first else (right, left)
                for first in self._heads(head, inverse, level):
                    for rest in self._others(other, inverse, level):
                        if 0 < rest < base:
                            yield first + rest

    def _heads(self, text: str, inverse: _Inverse, level: int) -> list[int]:
        if (text, level) not in self._read_heads:
            base = self._bases[level]
            self._read_heads[text, level] = [
                number
                for word in _restorations(text, inverse.of_head)
                for number in self._listed.get(word) or self._products(word, level)
                if base <= number < self._bounds[base] and not number % base
            ]
        return self._read_heads[text, level]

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
            sorted(
                {
                    Change(self.key(lost), self.key(new))
                    for old, new in found
                    for lost in (self._rules.vowels if old == ANY_VOWEL else [old])
                }
                - {Change()}
            )
            for found in outcomes[1:]
        ]
        return _Inverse(
            list(dict.fromkeys(templates)),
            (changes[0], changes[1]),
            (changes[2], changes[3]),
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
                for old, new in sums.of_head[1]
                if end.endswith(old) or old.endswith(end)
            } | {new for old, new in sums.of_head[1] if any(map(old.endswith, ends))}
        short = sorted({end[-4:] for end in ends})
        return tuple(
            end for end in short if not any(end[at:] in short for at in range(1, len(end) + 1))
        )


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


def _restorations(form: str, edges: _Edges) -> list[str]:
    """The form itself, and each word that these changes would turn into it."""
    onsets, endings = edges
    words = [form]
    if onsets:
        words += [old + form[len(new) :] for old, new in onsets if form.startswith(new)]
    if endings:
        words += [
            w.removesuffix(new) + old for w in words for old, new in endings if w.endswith(new)
        ]
    return words
