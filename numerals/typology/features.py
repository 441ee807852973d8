"""The features of a numeral system, from the analyses of its words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from numerals.annotation import NO_COGNATE, Language, Sounds
from numerals.annotation.formula import Formula, Operation, is_compound, operations, overcounts
from numerals.typology.bases import NAMES, bases_of, classify, disagreement
from numerals.typology.words import AnalysedWord

_SURE = 0.9


@dataclass(frozen=True)
class Features:
    """One language. docs/typology.md explains each field."""

    language: str
    base: str = ""
    confidence: float = 0.0
    bases: tuple[int, ...] = ()
    operations: tuple[str, ...] = ()
    subtraction: tuple[int, ...] = ()
    order: str = ""
    order_ranges: tuple[str, ...] = ()
    order_switches: tuple[int, ...] = ()
    multiplier_order: str = ""
    linkers: tuple[str, ...] = ()
    irregular: tuple[int, ...] = ()
    declared_base: str = ""
    disagreement: str = ""
    words: int = 0
    annotated: int = 0
    highest: int | None = None


def features_of(language: Language, words: Sequence[AnalysedWord]) -> Features:
    if not words:
        return Features(language.id, declared_base=language["BASE"])
    name, confidence = classify(words)
    bases = bases_of(words, name)
    ten = next((base for base in (3, 4, 6, 8, 12) if NAMES[base] == name), 10)
    runs = _order_runs(words, ten)
    orders = {order for order, _, _ in runs}
    return Features(
        language=language.id,
        base=name,
        confidence=confidence,
        bases=bases,
        operations=_operations(words),
        subtraction=_numbers(w for w in words if "subtraction" in _kinds(w.formula)),
        order="switches" if len(orders) > 1 else "".join(orders),
        order_ranges=tuple(f"{a}-{b} {order}" if a < b else f"{a} {order}" for order, a, b in runs),
        order_switches=tuple(start for _, start, _ in runs[1:]),
        multiplier_order=_multiplier_order(words),
        linkers=_linkers(words),
        irregular=_irregular(words, ten, bases),
        declared_base=language["BASE"],
        disagreement=disagreement(language["BASE"], name, bases),
        words=len(words),
        annotated=sum(word.annotated for word in words),
        highest=words[-1].number,
    )


def _numbers(words: Iterable[AnalysedWord]) -> tuple[int, ...]:
    return tuple(sorted({word.number for word in words}))


def _kinds(formula: Formula) -> set[str]:
    names = {"+": "addition", "*": "multiplication", "-": "subtraction"}
    steps = list(operations(formula))
    # The subtraction inside an overcounted word is only notation.
    notation = [step.head for step in steps if overcounts(step)]
    return {
        "overcounting" if overcounts(step) else names[step.operator]
        for step in steps
        if step not in notation
    }


def _operations(words: Sequence[AnalysedWord]) -> tuple[str, ...]:
    found = set().union(*(_kinds(word.formula) for word in words))
    known = ("addition", "multiplication", "subtraction", "overcounting")
    return tuple(name for name in known if name in found)


def _unit_order(formula: Formula, ten: int) -> str | None:
    for step in operations(formula):
        adds_unit = step.operator == "+" and step.other.value < ten <= step.head.value
        if adds_unit and step.head.parts and step.other.parts:
            return "ten-unit" if step.head_first else "unit-ten"
    return None


def _order_runs(words: Sequence[AnalysedWord], ten: int) -> list[tuple[str, int, int]]:
    """Each order with the first and last number of a stretch that has it."""
    orders, sure = defaultdict(set), set()
    for word in words:
        if word.number < 100 and (order := _unit_order(word.formula, ten)):
            orders[word.number].add(order)
            if word.confidence >= _SURE:
                sure.add(word.number)
    order_of = {n: "both" if len(found) > 1 else min(found) for n, found in orders.items()}

    def runs(numbers: Iterable[int]) -> list[list[int]]:
        return [list(run) for _, run in groupby(numbers, order_of.get)]

    # A lone doubtful word against its neighbours is more likely a slip than a switch.
    # Nor does a gap in one of two parallel series end them.
    parallel = "both" in order_of.values()
    kept = [
        n for run in runs(order_of) for n in run if len(run) > 1 or (n in sure and not parallel)
    ]
    return [(order_of[run[0]], run[0], run[-1]) for run in runs(kept or order_of)]


def _multiplier_order(words: Sequence[AnalysedWord]) -> str:
    products = Counter(
        "base-multiplier" if formula.head_first else "multiplier-base"
        for formula in (word.formula for word in words)
        if isinstance(formula, Operation)
        and formula.operator == "*"
        and formula.head.value > formula.other.value > 1
        and formula.head.parts
        and formula.other.parts
    )
    usual = [order for order, count in products.items() if 4 * count > products.total()]
    return "both" if len(usual) > 1 else "".join(usual)


def _linkers(words: Sequence[AnalysedWord]) -> tuple[str, ...]:
    """Morphemes without a value between two with one, unless simple words have them as affixes."""
    affixes: set[Sounds] = set()
    uses = defaultdict(set)
    for word in words:
        valued = [index for index, value in enumerate(word.values) if value is not None]
        morphs = word.annotation.morphs
        if len(valued) == 1 and not is_compound(word.formula):
            affixes.update(morph.underlying for morph in morphs)
        for before, after in pairwise(valued):
            for morph in morphs[before + 1 : after]:
                uses[morph.underlying].update(
                    [word.number, -1] if word.annotated else [word.number]
                )
    ranked = sorted(uses, key=lambda sounds: (-len(uses[sounds]), sounds))
    return tuple("".join(s) for s in ranked if s and s not in affixes and len(uses[s]) > 1)


def _irregular(words: Sequence[AnalysedWord], ten: int, bases: Sequence[int]) -> tuple[int, ...]:
    """Numbers past the first round that are opaque, or name a part by a morpheme of their own."""
    users = defaultdict(set)
    for word in words:
        for cognate in word.annotation.cognates:
            users[cognate].add(word.number)

    def is_odd(word: AnalysedWord) -> bool:
        layers = zip(word.annotation.cognates, word.values, strict=True)
        return not is_compound(word.formula) or any(
            value is not None and value < ten and cognate != NO_COGNATE and len(users[cognate]) == 1
            for cognate, value in layers
        )

    def is_base(number: int) -> bool:
        powers = (base**exponent for base in (10, *bases) for exponent in range(1, 19))
        return number in powers

    return _numbers(w for w in words if w.number > ten and is_odd(w) and not is_base(w.number))
