"""The analysis of a word that the rules make, put together from those of attested words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain, zip_longest
from typing import NamedTuple

from numerals.annotation import Annotation, Morph, Sound, Sounds
from numerals.annotation.analysis import Analysis
from numerals.annotation.formula import Formula, Operation, Term, Value, is_compound
from numerals.grammar.frames import Template
from numerals.grammar.rules import Rule, Rules, Scope
from numerals.phonology.sequences import paired, shared_stretches


class _Part(NamedTuple):
    morph: Morph
    cognate: int
    gloss: str
    value: Value | None


class _Built(NamedTuple):
    parts: Sequence[_Part]
    formula: Formula

    @classmethod
    def of(cls, analysis: Analysis) -> "_Built":
        word = analysis.annotation
        layers = word.morphs, word.cognates, word.glosses, analysis.values
        return cls(list(map(_Part, *layers)), analysis.formula)


class _Model(NamedTuple):
    """What an attested word has besides its operands, and its outermost operation."""

    operation: Operation
    before: Sequence[_Part] = ()
    between: Sequence[_Part] = ()
    after: Sequence[_Part] = ()


class Composer:
    def __init__(self, rules: Rules, analyses: Mapping[int, Analysis]) -> None:
        self._rules = rules
        self._attested = {number: _Built.of(analysis) for number, analysis in analyses.items()}
        self._models: dict[tuple[Scope, Template], _Model | None] = {}

    def formula(self, number: int) -> Formula:
        return self._built(number).formula

    def analysis(self, number: int, sounds: Sounds, confidence: float) -> Analysis:
        parts, formula = self._built(number)
        morphs, cognates, glosses, values = zip(*_pronounced(parts, sounds), strict=True)
        return Analysis(Annotation(morphs, cognates, glosses), values, formula, confidence)

    def _built(self, number: int) -> _Built:
        if number in self._attested:
            return self._attested[number]
        step = self._rules.step(number)
        assert step, "only what the rules can say is analysed"
        split, rule, context = step
        template = rule.frame(context).template
        other = self._built(split.other)
        if (rule.scope, template) not in self._models:
            self._models[rule.scope, template] = self._model(rule, template)
        model = self._models[rule.scope, template]
        if split.operator == "*":
            operation, before, _, after = model or self._bare_base(split.head, template)
            return _Built([*before, *other.parts, *after], replace(operation, other=other.formula))
        head = self._built(split.head)
        first, second = (head, other) if template.head_first else (other, head)
        before, between, after = model[1:] if model else ((), (), ())
        return _Built(
            [*before, *first.parts, *between, *second.parts, *after],
            Operation(split.operator, head.formula, other.formula, template.head_first),
        )

    def _model(self, rule: Rule, template: Template) -> _Model | None:
        """From a word with this template, whose analysis agrees with the rule."""
        for number, split in reversed(rule.support.items()):
            parts, formula = self._built(number)
            if (
                isinstance(formula, Operation)
                and (formula.operator, formula.head.value, formula.other.value) == split
                and formula.other.parts
                and (step := self._rules.step(number))
                and rule.frame(step.context).template == template
            ):
                if split.operator == "*":
                    start, stop = self._span(parts, formula, formula.other)
                    return _Model(formula, parts[:start], (), parts[stop:])
                if formula.head.parts and formula.head_first == template.head_first:
                    (a, b), (c, d) = (self._span(parts, formula, o) for o in formula.operands)
                    return _Model(formula, parts[:a], parts[b:c], parts[d:])
        return None

    def _span(self, parts: Sequence[_Part], whole: Operation, operand: Formula) -> tuple[int, int]:
        """The morphs of an operand, with the affixes that its own word has."""
        valued = [place for place, part in enumerate(parts) if part.value is not None]
        size = len(operand.parts)
        places = valued[:size] if operand is whole.operands[0] else valued[-size:]
        start, stop = places[0], places[-1] + 1
        own = self._built(int(operand.value)).parts
        while start and own[0].value is None and parts[start - 1][1::2] == own[0][1::2]:
            start, own = start - 1, own[1:]
        while parts[stop:] and own[-1].value is None and parts[stop][1::2] == own[-1][1::2]:
            stop, own = stop + 1, own[:-1]
        return start, stop

    def _bare_base(self, base: int, template: Template) -> _Model:
        """The word for the base itself stands in, without the one of "one hundred"."""
        parts, formula = self._attested.get(base, ((), Term(base, False)))
        if isinstance(formula, Operation) and not is_compound(formula):
            parts, formula = [part for part in parts if part.value != 1], formula.head
        base_first = len(template.before) > len(template.after)
        operation = Operation("*", formula, Term(1), base_first)
        return _Model(operation, before=parts) if base_first else _Model(operation, after=parts)


def _pronounced(parts: Sequence[_Part], sounds: Sounds) -> Iterator[_Part]:
    """Share out the sounds. What is new between two morphs goes to a linker, or to the left."""
    expected = tuple(chain.from_iterable(part.morph.surface for part in parts))
    if expected == sounds:
        yield from parts
        return
    stretches = [*shared_stretches(expected, sounds), (len(expected), len(sounds), 0)]
    start = 0
    ends = accumulate(len(part.morph.surface) for part in parts)
    for part, following, end in zip_longest(parts, parts[1:], ends):
        leftward = not following or following.value is not None or part.value is None
        stop = max(start, _place(end, stretches, leftward)) if following else len(sounds)
        if sounds[start:stop] == part.morph.surface:
            yield part
        elif start < stop or part.value is not None:
            yield part._replace(morph=_morph(sounds[start:stop], part.morph.underlying))
        start = stop


def _place(end: int, stretches: Sequence[tuple[int, int, int]], leftward: bool) -> int:
    """Where a boundary between expected sounds falls among the real ones."""
    after_a = after_b = 0
    for a, b, size in stretches:
        if end <= a:
            return (
                b if end == a and (leftward or end > after_a) else min(b, after_b + end - after_a)
            )
        if end < a + size:
            return b + end - a
        after_a, after_b = a + size, b + size
    return after_b


@lru_cache(maxsize=2**12)
def _morph(surface: Sounds, underlying: Sounds) -> Morph:
    return Morph(tuple(Sound.aligned(*pair) for pair in paired(surface, underlying)))
