"""From the words of one kind, with their operands found, to the rule that makes them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from numerals.grammar.conditions import Clause, Context, Examples
from numerals.grammar.frames import (
    ANY_VOWEL,
    SEPARATORS,
    Alignment,
    Change,
    Frame,
    Template,
    frame_of,
)
from numerals.grammar.rules import OF_HEAD, TEMPLATE, Rule, Scope, Split, fits


class Example(NamedTuple):
    number: int
    split: Split
    context: Context
    alignment: Alignment

    @property
    def share(self) -> float:
        """How much of its operands the word shows."""
        return self.alignment.shared / len(self.context.head_word + self.context.other_word)


def generalise(scope: Scope, examples: Sequence[Example], lower: Rule | None) -> Rule:
    """`lower` is the rule for the base below."""
    # Of equally common templates, that of the higher numbers is the likelier to go on.
    examples = sorted(examples, key=lambda example: -example.number)
    exact = Counter(e.alignment.template for e in examples if e.alignment.exact)
    usual = [template for template, _ in exact.most_common()]
    frames = [_frame(example, usual) for example in examples]
    default = Frame(Counter(frame.template for frame in frames).most_common(1)[0][0])
    contexts = [example.context for example in examples]
    indexed = Examples(contexts)
    choices = {}
    for slot, outcomes in enumerate(zip(*frames, strict=True)):
        fitting = partial(fits, slot)
        clauses = indexed.clauses(outcomes, default[slot], fitting, _preferred(scope, slot))
        if scope.teens or (scope.operator == "*" and scope.base < 1000):
            # Among so few words, what only one does is an exception.
            clauses = tuple(clause for clause in clauses if clause.support > 1)
        if lower and lower.scope.base >= 100 and lower.default == default:
            clauses += _untested(lower.choices.get(slot, ()), contexts)
        if clauses:
            choices[slot] = clauses
    return Rule(scope, default, choices, _concord(examples))


def _frame(example: Example, usual: Sequence[Template]) -> Frame:
    context = example.context
    frame = frame_of(example.alignment, usual, example.split.operator == "*")
    old, new = frame.head_ending
    meet = frame.template.head_first and not frame.template.link.strip(SEPARATORS)
    if meet and not new and old in context.vowels and context.other_word[0] in context.vowels:
        # A vowel that is lost before a vowel might be any other: vent-uno, trent-uno.
        return frame._replace(head_ending=Change(ANY_VOWEL))
    return frame


def _preferred(scope: Scope, slot: int) -> tuple[str, ...]:
    """The features that a choice most often depends on, in the world's languages."""
    if slot in OF_HEAD:
        return "always", "head", "other"
    if slot != TEMPLATE:
        return "unit", "other", "always"
    if scope.operator == "*":
        return "other", "unit"
    return ("below", "from", "other", "head") if scope.base >= 100 else ("other", "head from")


def _untested(clauses: Sequence[Clause], contexts: Sequence[Context]) -> tuple[Clause, ...]:
    """What holds for the lower base is kept, if no word of the higher one bears on it."""
    return tuple(
        clause._replace(support=0)
        for clause in clauses
        if not any(map(clause.holds, contexts))
        and not any(condition.feature.startswith("head") for condition in clause.conditions)
    )


def _concord(examples: Sequence[Example]) -> tuple[Change, ...]:
    """The changes inside an operand that happen more often than not."""
    seen = Counter(c for e in examples for c in dict.fromkeys(e.alignment.other.concord))
    return tuple(
        change
        for change, count in seen.most_common()
        if 2 * count > sum(change.old in example.context.other_word for example in examples)
    )
