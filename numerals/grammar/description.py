"""A grammar as a descriptive grammar would state it, in plain values and as text."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import ne
from typing import TYPE_CHECKING

from numerals.annotation.formula import OPERATION_NAMES, is_compound
from numerals.annotation.numbers import range_text, runs_of
from numerals.grammar.conditions import FEATURES, Clause, Condition
from numerals.grammar.frames import ANY_VOWEL, Change, Template, changed
from numerals.grammar.notation import Notation
from numerals.grammar.rules import OF_HEAD, ONSETS, Rule, Rules, Scope

if TYPE_CHECKING:
    from numerals.grammar.grammar import Grammar, Morpheme

_WIDTH = 100
_MOST_SHOWN = 6
_HEADS = {5: "FIVES", 10: "TENS", 20: "TWENTIES", 100: "HUNDREDS", 1000: "THOUSANDS"}


@dataclass(frozen=True)
class Allomorph:
    form: str
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class StatedMorpheme:
    """`value` is None for a linker or an affix, and text for a fraction."""

    form: str
    gloss: str
    cognate: int
    value: int | str | None
    allomorphs: tuple[Allomorph, ...]

    @property
    def meaning(self) -> str:
        return self.gloss if self.value is None else str(self.value)


@dataclass(frozen=True)
class Example:
    number: int
    form: str
    formula: str

    def __str__(self) -> str:
        return f"{self.number} {self.form}"


@dataclass(frozen=True)
class StatedRule:
    """Of two `conditions` on the same part, the first holds. A guess has no `example`."""

    first: int
    last: int
    operation: str
    pattern: str
    conditions: tuple[str, ...]
    example: Example | None
    support: tuple[Example, ...]

    @property
    def title(self) -> str:
        return f"{self.first}-{self.last}, {self.operation}"


@dataclass(frozen=True)
class Description:
    """`exceptions` are the words that a rule would make otherwise."""

    bases: tuple[int, ...]
    morphemes: tuple[StatedMorpheme, ...]
    rules: tuple[StatedRule, ...]
    exceptions: tuple[Example, ...]

    def __str__(self) -> str:
        sections = {
            "Bases": [", ".join(map(str, self.bases)) or "none that the list shows"],
            "Morphemes": _listed(map(_morpheme_text, self.morphemes)),
            "Rules": [line for rule in self.rules for line in _rule_lines(rule)],
            "Exceptions": _listed(map(str, self.exceptions)),
        }
        return "\n".join(
            f"{title}\n" + textwrap.indent("\n".join(lines or ["none"]), "  ") + "\n"
            for title, lines in sections.items()
        )


def description_of(grammar: "Grammar", rules: Rules, notation: Notation) -> Description:
    formulas = {w.entry.number: w.analysis.formula for w in reversed(grammar.words)}

    def example(number: int, word: str | None) -> Example:
        return Example(number, notation.form(word or ""), str(formulas[number]))

    # On each base the teens come first, and the multiples before the sums on them.
    order = sorted(rules.rules, key=lambda s: (s.base, not s.teens, "*+-".index(s.operator)))
    ordered = [rule for scope in order if _extent(rules, rule := rules.rules[scope])]
    regular = {*rules.bases, *(number for rule in ordered for number in rule.support)}
    irregular = {number for rule in ordered for number in rule.exceptions}
    irregular |= {n for n in rules.words.keys() - regular if is_compound(formulas[n])}
    # The pieces of a long word that the rules make, but the model left opaque, are no morphemes.
    unparsed = {n for n in regular - set(rules.bases) if n > 100 and not is_compound(formulas[n])}
    return Description(
        grammar.bases,
        tuple(_morpheme(m) for m in grammar.morphemes if not unparsed.issuperset(_uses(m))),
        tuple(_Wording(rules, rule, notation).stated(example) for rule in ordered),
        tuple(example(number, rules.say(number)) for number in sorted(irregular)),
    )


def _uses(morpheme: "Morpheme") -> Iterator[int]:
    return (number for numbers in morpheme.allomorphs.values() for number in numbers)


def _morpheme(morpheme: "Morpheme") -> StatedMorpheme:
    value = morpheme.value
    return StatedMorpheme(
        "".join(morpheme.underlying),
        morpheme.gloss,
        morpheme.cognate,
        value if isinstance(value, int | None) else str(value),
        tuple(Allomorph("".join(form), numbers) for form, numbers in morpheme.allomorphs.items()),
    )


def _extent(rules: Rules, rule: Rule) -> range:
    operator, base, teens = rule.scope
    bound = rules.bounds[base]
    if operator == "-":
        return range(base + 1, min(bound, 100))
    if operator == "*":
        return range(2 * base, bound, base)
    if Scope("*", base) not in rules.rules:
        # Sums reach only as far as the multiples that the list has.
        bound = min(bound, (max(n for n in (base, *rules.words) if n < bound) // base + 1) * base)
    if teens:
        return range(base + 1, min(2 * base, bound))
    return range(2 * base + 1 if base < 20 else base + 1, bound)


class _Wording:
    """One rule in words."""

    def __init__(self, rules: Rules, rule: Rule, notation: Notation) -> None:
        self._rules, self._rule, self._notation = rules, rule, notation
        operator, base, teens = rule.scope
        shown = {number: number for number in rule.support}
        if operator == "*" and (sums := rules.rules.get(Scope("+", base))):
            # A product that the list lacks is shown by the sums on it.
            shown |= {n: s.head for n, s in sums.support.items() if s.head not in rules.words}
        self._contexts = {n: step.context for n, own in shown.items() if (step := rules.step(own))}
        self._frames = {number: rule.frame(context) for number, context in self._contexts.items()}
        heads = {
            changed(self._contexts[number].head_word, frame.head_onset, frame.head_ending)
            for number, frame in self._frames.items()
        }
        # Teens that all have one form of ten are stated with that form.
        self._has_fixed_head = teens and len(heads) == 1
        decimal = operator == "-" or (
            base == 20 and any(s.head % 20 for s in rule.support.values())
        )
        head = _HEADS.get(10 if decimal else base, f"MULTIPLE_OF_{base}")
        if teens:
            head = self._quoted(*heads) if self._has_fixed_head else head.removesuffix("S")
        other = "UNIT" if base <= 10 or operator == "-" else "REST"
        self._head, self._other = ("", "MULTIPLIER") if operator == "*" else (head, other)
        most = rules.bounds[base] // base if operator == "*" else base
        self._ends_in = "is" if most <= 20 else "ends in"

    def stated(self, example: Callable[[int, str | None], Example]) -> StatedRule:
        rule, numbers = self._rule, _extent(self._rules, self._rule)
        words = {number: example(number, self._rules.made(number)) for number in self._frames}
        # The word that the pattern itself shows best: one with the fewest changes.
        changes = {
            number: (sum(map(ne, frame, rule.default)), number not in rule.support)
            for number, frame in self._frames.items()
        }
        fewest = min(changes.values(), default=None)
        typical = [number for number in changes if changes[number] == fewest]
        return StatedRule(
            numbers[0],
            numbers[-1],
            OPERATION_NAMES[rule.scope.operator],
            self._pattern(rule.default.template),
            tuple(
                f"{text}, as in {words[shown[0]]}" if shown else f"{text} (a guess)"
                for text, shown in self._conditions()
            ),
            words[typical[len(typical) // 2]] if words else None,
            tuple(words[number] for number in sorted(words)),
        )

    def _conditions(self) -> Iterator[tuple[str, list[int]]]:
        """Each with the numbers whose words show it."""
        for slot, clauses in self._rule.choices.items():
            if slot in OF_HEAD and self._has_fixed_head:
                continue
            default = self._rule.default[slot]
            barred = [clause for clause in clauses if clause.outcome == default and clause.support]
            unless = f", unless {self._when(barred)}" if barred else ""
            for outcome, alike in groupby(clauses, lambda clause: clause.outcome):
                if outcome != default:
                    effect = self._change(slot, outcome) if slot else self._pattern(outcome)
                    when = self._when(list(alike))
                    shown = [n for n, frame in self._frames.items() if frame[slot] == outcome]
                    yield effect + (when and f" if {when}") + unless, shown
        for old, new in self._rule.concord:
            shown = [n for n, context in self._contexts.items() if old in context.other_word]
            yield f"inside {self._other}, {self._quoted(old)} becomes {self._quoted(new)}", shown

    def _pattern(self, template: Template) -> str:
        """Such as `UNIT + "und" + TENS`."""
        first, second = (self._head, self._other)[:: 1 if template.head_first else -1]
        before, link, after = (text and self._quoted(text) for text in template[1:])
        return " + ".join(filter(None, [before, first, link, second, after])).replace('" + "', "")

    def _change(self, slot: int, change: Change) -> str:
        operand = self._head if slot in OF_HEAD else self._other
        edge, affix = ("initial", "prefix") if slot in ONSETS else ("final", "suffix")
        old, new = map(self._quoted, change)
        if change.old == ANY_VOWEL:
            return f"{operand} loses its final vowel before a vowel"
        if not change.old:
            return f"{operand} takes the {affix} {new}"
        return f"{operand} {f'has {new} for' if change.new else 'loses'} {edge} {old}"

    def _when(self, clauses: Sequence[Clause]) -> str:
        """Conditions that differ only in their value are named together: "ends in 2, 3 or 4"."""
        single = sorted(clause.conditions[0] for clause in clauses if len(clause.conditions) == 1)
        texts = [self._worded(*same) for _, same in groupby(single, lambda c: c.feature)]
        texts += [
            " and ".join(filter(None, map(self._worded, clause.conditions)))
            for clause in clauses
            if len(clause.conditions) > 1
        ]
        return ", or if ".join(texts) if all(texts) else ""

    def _worded(self, *conditions: Condition) -> str:
        *most, last = (self._quoted(v) if isinstance(v, str) else str(v) for _, v in conditions)
        value = f"{', '.join(most)} or {last}" if most else last
        names = {"head": self._head, "other": self._other, "ends_in": self._ends_in}
        return FEATURES[conditions[0].feature].wording.format(value=value, **names)

    def _quoted(self, text: str) -> str:
        return f'"{self._notation.text(text)}"'


def _morpheme_text(morpheme: StatedMorpheme) -> str:
    others = [
        f"{other.form or '∅'} in {_numbers(other.numbers, 3)}"
        for other in morpheme.allomorphs
        if other.form != morpheme.form
    ]
    shown = "; ".join(others[:3] + ["…"] * (len(others) > 3))
    return f"{morpheme.meaning} {morpheme.form}" + (f" ({shown})" if others else "")


def _rule_lines(rule: StatedRule) -> Iterator[str]:
    yield f"{rule.title}: {rule.pattern}"
    if rule.example:
        numbers = _numbers([word.number for word in rule.support], _MOST_SHOWN)
        yield f"    as in {rule.example}; shown by {numbers}"
    else:
        yield "    a guess: no word of the list shows it"
    yield from (f"    but {condition}" for condition in rule.conditions[:_MOST_SHOWN])
    if hidden := rule.conditions[_MOST_SHOWN:]:
        yield f"    and {len(hidden)} more, which the JSON lists"


def _numbers(numbers: Sequence[int], most: int) -> str:
    runs = runs_of(numbers)
    more = sum(map(len, runs[most:]))
    return ", ".join(map(range_text, runs[:most])) + (f" and {more} more" if more else "")


def _listed(items: Iterable[str]) -> list[str]:
    """As many items on a line as fit."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) + 5 <= _WIDTH:
            lines[-1] += f" · {item}"
        else:
            lines.append(item)
    return lines
