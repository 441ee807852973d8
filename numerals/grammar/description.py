"""A grammar as a descriptive grammar would state it, in plain values and as text."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from numerals.annotation.formula import is_compound
from numerals.annotation.numbers import range_text, runs_of
from numerals.grammar.conditions import FEATURES, Clause, Condition
from numerals.grammar.frames import ANY_VOWEL, Change, Template
from numerals.grammar.notation import Notation
from numerals.grammar.rules import Rule, Rules, Scope

if TYPE_CHECKING:
    from numerals.grammar.grammar import Grammar, Morpheme

_WIDTH = 100
_MOST_SHOWN = 6
_OPERATIONS = {"+": "addition", "*": "multiplication", "-": "subtraction"}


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


@dataclass(frozen=True)
class StatedRule:
    """Of two `conditions` on the same part, the first holds. No `support` means a guess."""

    first: int
    last: int
    operation: str
    pattern: str
    conditions: tuple[str, ...]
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
            "Exceptions": _listed(f"{word.number} {word.form}" for word in self.exceptions),
        }
        return "\n".join(
            f"{title}\n" + textwrap.indent("\n".join(lines or ["none"]), "  ") + "\n"
            for title, lines in sections.items()
        )


def describe(grammar: "Grammar", rules: Rules, notation: Notation) -> Description:
    formulas = {w.entry.number: w.analysis.formula for w in reversed(grammar.words)}

    def example(number: int, word: str | None) -> Example:
        return Example(number, notation.form(word or ""), str(formulas[number]))

    ordered = sorted(rules.rules.values(), key=lambda rule: _extent(rules, rule))
    regular = {*rules.bases, *(number for rule in ordered for number in rule.support)}
    irregular = {number for rule in ordered for number in rule.exceptions}
    irregular |= {n for n in rules.words.keys() - regular if is_compound(formulas[n])}
    # The pieces of a long word that the rules make, but the model left opaque, are no morphemes.
    unparsed = {n for n in regular - set(rules.bases) if n > 100 and not is_compound(formulas[n])}
    return Description(
        grammar.bases,
        tuple(_morpheme(m) for m in grammar.morphemes if not unparsed.issuperset(_uses(m))),
        tuple(
            StatedRule(
                *_extent(rules, rule),
                _OPERATIONS[rule.scope.operator],
                _pattern(rule, rule.default.template, notation),
                tuple(_conditions(rule, notation)),
                tuple(example(n, rules.made(n)) for n in sorted(_support(rules, rule))),
            )
            for rule in ordered
        ),
        tuple(example(number, rules.say(number)) for number in sorted(irregular)),
    )


def _support(rules: Rules, rule: Rule) -> Iterator[int]:
    """A product that the list lacks is shown by the sums on it."""
    yield from rule.support
    if rule.scope.operator == "*" and (sums := rules.rules.get(Scope("+", rule.scope.base))):
        yield from (n for n, split in sums.support.items() if split.head not in rules.words)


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


def _extent(rules: Rules, rule: Rule) -> tuple[int, int]:
    operator, base, teens = rule.scope
    bound = rules.bounds[base]
    if operator == "-":
        return base + 1, min(bound, 100) - 1
    if operator == "*":
        return 2 * base, (bound - 1) // base * base
    if Scope("*", base) not in rules.rules:
        # Sums reach only as far as the multiples that the list has.
        bound = min(bound, (max(n for n in (base, *rules.words) if n < bound) // base + 1) * base)
    return (
        (base + 1, min(2 * base, bound) - 1) if teens else (base * (1 + (base < 20)) + 1, bound - 1)
    )


def _names(rule: Rule) -> dict[str, str]:
    operator, base, teens = rule.scope
    if operator == "*":
        return {"head": "", "other": "MULTIPLIER"}
    named = {5: "FIVES", 10: "TENS", 20: "TENS", 100: "HUNDREDS", 1000: "THOUSANDS"}
    head = "TENS" if operator == "-" else named.get(base, f"MULTIPLE_OF_{base}")
    return {
        "head": head.removesuffix("S") if teens else head,
        "other": "UNIT" if base <= 10 or operator == "-" else "REST",
    }


def _pattern(rule: Rule, template: Template, notation: Notation) -> str:
    """Such as `UNIT + "und" + TENS`."""
    head, other = _names(rule).values()
    first, second = (head, other) if template.head_first else (other, head)
    before, link, after = (text and _quoted(text, notation) for text in template[1:])
    return " + ".join(filter(None, [before, first, link, second, after]))


def _quoted(text: str, notation: Notation) -> str:
    return f'"{notation.text(text)}"'


def _conditions(rule: Rule, notation: Notation) -> Iterator[str]:
    names = _names(rule)
    for slot, clauses in rule.choices.items():
        for outcome, alike in groupby(clauses, lambda clause: clause.outcome):
            if slot:
                operand = names["head" if slot < 3 else "other"]
                effect = f"{operand} {_change(outcome, bool(slot % 2), notation)}"
            else:
                effect = _pattern(rule, outcome, notation)
            when = _when(list(alike), names, notation)
            yield f"{effect} if {when}" if when else effect
    for old, new in rule.concord:
        yield f"inside {names['other']}, {_quoted(old, notation)} becomes {_quoted(new, notation)}"


def _change(change: Change, onset: bool, notation: Notation) -> str:
    edge = "initial" if onset else "final"
    if change.old == ANY_VOWEL:
        return "loses its final vowel before a vowel"
    old, new = (_quoted(text, notation) for text in change)
    if not any(change):
        return f"keeps its {'beginning' if onset else 'ending'}"
    if not change.old:
        return f"takes the {'prefix' if onset else 'suffix'} {new}"
    return f"has {new} for {edge} {old}" if change.new else f"loses {edge} {old}"


def _when(clauses: Sequence[Clause], names: dict[str, str], notation: Notation) -> str:
    """Conditions that differ only in their value are named together: "ends in 2, 3 or 4"."""

    def worded(conditions: Sequence[Condition]) -> str:
        values = sorted(condition.value for condition in conditions)
        *most, last = (_quoted(v, notation) if isinstance(v, str) else str(v) for v in values)
        value = f"{', '.join(most)} or {last}" if most else last
        return FEATURES[conditions[0].feature].wording.format(value=value, **names)

    single = sorted(
        (clause.conditions[0] for clause in clauses if len(clause.conditions) == 1),
        key=lambda condition: condition.feature,
    )
    texts = [worded(list(same)) for _, same in groupby(single, lambda c: c.feature)]
    texts += [
        " and ".join(filter(None, (worded([condition]) for condition in clause.conditions)))
        for clause in clauses
        if len(clause.conditions) > 1
    ]
    return ", or if ".join(texts) if all(texts) else ""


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
    yield from (f"    but {condition}" for condition in rule.conditions[:_MOST_SHOWN])
    if hidden := rule.conditions[_MOST_SHOWN:]:
        yield f"    and {len(hidden)} more conditions, which the JSON lists"
    if rule.support:
        example = rule.support[len(rule.support) // 2]
        numbers = _numbers([word.number for word in rule.support], _MOST_SHOWN)
        yield f"    as in {example.number} {example.form}; shown by {numbers}"
    else:
        yield "    a guess: no word of the list shows it"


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
