"""From the words of one kind, with their operands found, to the rule that makes them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from numerals.grammar.alignment import Alignment, frame_of
from numerals.grammar.conditions import Clause, Condition, Context, Examples
from numerals.grammar.frames import ANY_VOWEL, SEPARATORS, Change, Frame, Template
from numerals.grammar.rules import (
    HEAD_ENDING,
    OF_HEAD,
    OF_OTHER,
    TEMPLATE,
    Rule,
    Scope,
    Split,
    fits,
)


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
    # Among the few teens, tens or hundreds, what only one word does is an exception.
    few = scope.teens or (scope.operator == "*" and scope.base < 1000)
    # After a single head, a change of its ending cannot be told from a linker.
    heads = {example.split.head for example in examples if example.number % 10}
    one_head = scope.operator == "+" and not few and len(heads) == 1
    clear = [e for e in examples if e.alignment.exact] or ([] if one_head else examples)
    usual = [template for template, _ in Counter(e.alignment.template for e in clear).most_common()]
    frames = _with_liaison(examples, [_frame(example, usual) for example in examples])
    default = Frame(Counter(frame.template for frame in frames).most_common(1)[0][0])
    contexts = [example.context for example in examples]
    indexed = Examples(contexts)
    choices = {}
    for slot, outcomes in enumerate(zip(*frames, strict=True)):
        fitting = partial(fits, slot)
        clauses = indexed.clauses(outcomes, default[slot], fitting, _preferred(scope, slot))
        # A remainder that seems changed in one long word was more likely guessed wrong.
        if few or (slot in OF_OTHER and scope.operator == "+" and scope.base >= 1000):
            clauses = tuple(clause for clause in clauses if clause.support > 1)
        if lower and lower.scope.base >= 100 and lower.default == default and slot not in OF_HEAD:
            own = {clause.outcome for clause in clauses if clause.support > 2}
            inherited = _inherited(lower, slot, contexts, outcomes)
            clauses += tuple(clause for clause in inherited if clause.outcome not in own)
        if slot == HEAD_ENDING and one_head and _is_fused(default.template):
            # What replaces a last letter may be a linker that others add: veint-i, treinta y.
            clauses += tuple(
                Clause(conditions, Change("", new), 0)
                for conditions, (old, new), _ in clauses
                if len(old) == 1 and new
            )
        if clauses:
            choices[slot] = clauses
    return Rule(scope, default, choices, _concord(examples) if scope.operator == "*" else ())


def _frame(example: Example, usual: Sequence[Template]) -> Frame:
    context = example.context
    frame = frame_of(example.alignment, usual, example.split.operator == "*")
    old, new = frame.head_ending
    if _is_fused(frame.template) and not new and {old, context.other_word[0]} <= context.vowels:
        # A vowel that is lost before a vowel might be any other: vent-uno, trent-uno.
        return frame._replace(head_ending=Change(ANY_VOWEL))
    return frame


def _is_fused(template: Template) -> bool:
    return template.head_first and not template.link.strip(SEPARATORS)


def _with_liaison(examples: Sequence[Example], frames: list[Frame]) -> list[Frame]:
    """A letter that follows one head always and the others never is that head's own."""
    links = [frame.template.link * frame.template.head_first for frame in frames]
    for letter in {link[:1] for link in links} - {"", *SEPARATORS}:
        own = [place for place, link in enumerate(links) if link.startswith(letter)]
        head = examples[own[0]].split.head
        of_head = [place for place, example in enumerate(examples) if example.split.head == head]
        if own == of_head and 2 < len(own) < len(examples) and all(len(links[p]) < 3 for p in own):
            for place in own:
                template, (old, new) = frames[place].template, frames[place].head_ending
                frames[place] = frames[place]._replace(
                    template=template._replace(link=template.link[1:]),
                    head_ending=Change(old, new + letter),
                )
    return frames


def _preferred(scope: Scope, slot: int) -> tuple[str, ...]:
    """The features that a choice most often depends on, in the world's languages."""
    large = scope.base >= 100
    if slot in OF_HEAD:
        return ("always", "below", "head", "other") if large else ("always", "head", "other")
    if slot != TEMPLATE:
        return "unit", "other", "always"
    if scope.operator == "*":
        return "other", "unit"
    return ("below", "from", "round", "other", "head") if large else ("other", "head from")


def _inherited(
    lower: Rule, slot: int, contexts: Sequence[Context], outcomes: Sequence[object]
) -> Iterator[Clause]:
    """What small remainders do after the lower base, unless a word of this one goes against it."""
    small = Condition("below", lower.scope.base)
    for conditions, outcome, _ in lower.choices.get(slot, ()):
        bounded = conditions[0].feature in ("below", "other")
        clause = Clause(conditions if bounded else (*conditions, small), outcome, 0)
        if (
            len(conditions) == 1
            and not conditions[0].feature.startswith("head")
            and all(
                found == outcome
                for context, found in zip(contexts, outcomes, strict=True)
                if fits(slot, outcome, context) and clause.holds(context)
            )
        ):
            yield clause


def _concord(examples: Sequence[Example]) -> tuple[Change, ...]:
    """The changes inside a multiplier, each stated so that it does most good."""
    found = [example.alignment.other.concord for example in examples]
    right = Counter(way for changes in found for way in set(chain.from_iterable(changes)))
    gain = {
        way: 2 * count - sum(way.old in example.context.other_word for example in examples)
        for way, count in right.items()
    }
    best = dict.fromkeys(max(ways, key=gain.__getitem__) for changes in found for ways in changes)
    return tuple(sorted((way for way in best if gain[way] > 0), key=lambda way: -len(way.old)))
