"""The recursive rules of a language, and the saying of a number by them."""

from bisect import bisect_right
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from numerals.annotation.formula import Operator
from numerals.grammar.conditions import Clause, Context
from numerals.grammar.frames import ANY_VOWEL, Change, Frame, agreeing

# The places of the fields in a frame.
TEMPLATE, HEAD_ONSET, HEAD_ENDING, OTHER_ONSET, OTHER_ENDING = range(len(Frame._fields))
OF_HEAD, OF_OTHER = (HEAD_ONSET, HEAD_ENDING), (OTHER_ONSET, OTHER_ENDING)
ONSETS = HEAD_ONSET, OTHER_ONSET

_MOST_REMEMBERED = 50_000


class Split(NamedTuple):
    """The outermost operation of a number: 345 is 300 + 45, and 300 is 100 * 3."""

    operator: Operator
    head: int
    other: int


class Scope(NamedTuple):
    """What a rule builds: sums, products or differences from one base up to the next.

    Sums on a low base itself, the teens, are apart from those on its multiples.
    """

    operator: Operator
    base: int
    teens: bool = False


@dataclass
class Rule:
    """`choices` has a decision list for each field of the frame that is not always the default.

    `support` are the words that it makes exactly, and `exceptions` those that it does not. A rule
    without support is borrowed from another base.
    """

    scope: Scope
    default: Frame
    choices: Mapping[int, tuple[Clause, ...]] = field(default_factory=dict)
    concord: tuple[Change, ...] = ()
    support: dict[int, Split] = field(default_factory=dict)
    exceptions: list[int] = field(default_factory=list)

    def outcomes(self, slot: int) -> list[Any]:
        """All that a field of the frame can be."""
        clauses = self.choices.get(slot, ())
        return list(dict.fromkeys([self.default[slot], *(clause.outcome for clause in clauses)]))

    def frame(self, context: Context) -> Frame:
        if not self.choices:
            return self.default
        fields: list[Any] = list(self.default)
        for slot, clauses in self.choices.items():
            for clause in clauses:
                if clause.holds(context) and fits(slot, clause.outcome, context):
                    fields[slot] = clause.outcome
                    break
        return Frame(*fields)

    def apply(self, context: Context) -> str:
        other = agreeing(context.other_word, self.concord) if self.concord else context.other_word
        return self.frame(context).around(context.head_word, other)


class Step(NamedTuple):
    """The last step in making a word."""

    split: Split
    rule: Rule
    context: Context


def fits(slot: int, outcome: Any, context: Context) -> bool:
    """A change needs a word that has the edge to be changed."""
    if slot == TEMPLATE:
        return True
    word = context.head_word if slot in OF_HEAD else context.other_word
    if outcome.old == ANY_VOWEL:
        return word[-1] in context.vowels and context.other_word[0] in context.vowels
    return word.startswith(outcome.old) if slot in ONSETS else word.endswith(outcome.old)


@dataclass
class Rules:
    """All that says numbers in one notation, spelling or sounds.

    `words` are the attested ones, with their variants, and `splits` says how those are built that
    have parts. `subtracted` holds, with their base, the last digits that count back from a ten.
    `inferred` are irregular words that the list has only inside others.
    """

    words: Mapping[int, tuple[str, ...]]
    vowels: frozenset[str]
    bases: list[int] = field(default_factory=list)
    splits: dict[int, Split] = field(default_factory=dict)
    subtracted: set[tuple[int, int]] = field(default_factory=set)
    rules: dict[Scope, Rule] = field(default_factory=dict)
    inferred: dict[int, str] = field(default_factory=dict)
    _said: dict[int, str | None] = field(default_factory=dict, repr=False)

    def say(self, number: int) -> str | None:
        """The attested word, or else the one that the rules make; None if they make none."""
        if number in self.words:
            return self.words[number][0]
        return self.inferred.get(number) or self.made(number)

    def made(self, number: int) -> str | None:
        """The word by rule, whatever is attested for the number itself."""
        base = self.base_of(number)
        if base in self._plain_links and (rest := number % base) and number < self.bounds[base]:
            # Most large numbers are plain sums, and this way takes a third of the time.
            head, other = self.operand(number - rest), self.operand(rest)
            return head and other and head + self._plain_links[base] + other
        step = self.step(number)
        return step and step.rule.apply(step.context)

    @cached_property
    def _plain_links(self) -> dict[int, str]:
        """For the bases whose sums do nothing but put this between their operands."""
        return {
            base: link
            for (operator, base, _), rule in self.rules.items()
            if operator == "+" and base >= 100 and not rule.choices
            if rule.default.template == (True, "", link := rule.default.template.link, "")
        }

    def step(self, number: int) -> Step | None:
        split = self.split(number)
        if split and (rule := self.rule(split)) and (context := self.context(split)):
            return Step(split, rule, context)
        return None

    def split(self, number: int) -> Split | None:
        """How a number is built if it is regular: on the largest round number that it holds."""
        base = self.base_of(number)
        if not base or number >= self.bounds[base]:
            return None
        head, ten = number - number % base, number - number % 10
        if number < 100:
            if (base, number % 10) in self.subtracted:
                return Split("-", ten + 10, ten + 10 - number)
            if ten < number and ten in self.words and not base % 10:
                # Seventy is sixty and ten, so seventy-one is sixty and eleven.
                inner = self.splits.get(ten)
                head = inner.head if inner and inner.operator == "+" else ten
            if 15 < number < 20 and self.splits.get(16) == ("+", 15, 1):
                head = 15
        if head < number:
            return Split("+", head, number - head)
        return Split("*", base, number // base)

    @cached_property
    def bounds(self) -> dict[int, int]:
        """For each base, the first number that would take a higher one."""
        if not self.bases:
            return {}
        *_, lower, top = 1, *self.bases
        factor = 10 if top == 100 else top if top <= 10_000 else min(top // lower, 10_000)
        last = max(top * factor, 10 ** len(str(max(self.words))))
        following = [*self.bases[1:], last]
        return {b: min(bound, b * b) for b, bound in zip(self.bases, following, strict=True)}

    def base_of(self, number: int) -> int:
        place = bisect_right(self.bases, number)
        return self.bases[place - 1] if place else 0

    def scope(self, split: Split) -> Scope:
        if split.operator == "-":
            return Scope("-", self.base_of(split.head - split.other))
        base = self.base_of(split.head)
        return Scope(split.operator, base, split.operator == "+" and split.head < 2 * base < 40)

    def rule(self, split: Split) -> Rule | None:
        return self.rules.get(self.scope(split))

    def context(self, split: Split) -> Context | None:
        """The words of both operands, if they can be said."""
        head = "" if split.operator == "*" else self.operand(split.head)
        other = self.operand(split.other)
        if head is None or other is None:
            return None
        return Context(split.head, split.other, head, other, self.vowels)

    def operand(self, number: int) -> str | None:
        if number in self._said:
            return self._said[number]
        if len(self._said) > _MOST_REMEMBERED:
            self.forget()
        word = self._said[number] = self.say(number)
        return word

    def unlist(self, numbers: Container[int]) -> None:
        """These words were seen only inside others. The irregular ones stay, as `inferred`."""
        for rule in self.rules.values():
            self.inferred |= {n: self.words[n][0] for n in rule.exceptions if n in numbers}
            rule.exceptions = [n for n in rule.exceptions if n not in numbers]
            rule.support = {n: split for n, split in rule.support.items() if n not in numbers}
        self.words = {n: words for n, words in self.words.items() if n not in numbers}
        for number in sorted(self.inferred):
            self.forget()
            if not self.step(number):
                del self.inferred[number]
        self.forget()

    def forget(self) -> None:
        """To be called when a rule has changed."""
        self._said.clear()
        vars(self).pop("_plain_links", None)
