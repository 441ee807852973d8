"""Which words of a grammar show an operation, an order, a linker or an irregularity."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from numerals.annotation import NO_COGNATE, Sounds
from numerals.annotation.formula import (
    OPERATION_NAMES,
    Formula,
    Operation,
    is_compound,
    operations,
    overcounts,
)
from numerals.grammar import Grammar, Word
from numerals.typology.evidence import numbers_of

BOTH = "both"

_SURE = 0.9


class OrderRange(NamedTuple):
    order: str
    words: list[Word]

    def __str__(self) -> str:
        first, last = self.words[0].entry.number, self.words[-1].entry.number
        return f"{first}-{last} {self.order}" if first < last else f"{first} {self.order}"


def by_operation(words: Iterable[Word]) -> defaultdict[str, list[Word]]:
    """The words that use each operation, the plainest first."""
    found = defaultdict(list)
    for word in sorted(words, key=lambda word: len(word.analysis.values)):
        for name in _operations_in(word.analysis.formula):
            found[name].append(word)
    return found


def _operations_in(formula: Formula) -> set[str]:
    steps = list(operations(formula))
    # The subtraction inside an overcounted word, or of a half, is only notation.
    notation = [step.head for step in steps if overcounts(step)]
    return {
        "overcounting" if overcounts(step) else OPERATION_NAMES[step.operator]
        for step in steps
        if step not in notation and step.other.value >= 1
    } | {"fractions" for part in formula.parts if part % 1}


def order_ranges(words: Iterable[Word], ten: int) -> list[OrderRange]:
    """The stretches below 100 in which unit and ten keep one order."""
    orders, showing = defaultdict(set), defaultdict(list)
    for word in words:
        if word.entry.number < 100 and (order := _unit_order(word.analysis.formula, ten)):
            orders[word.entry.number].add(order)
            showing[word.entry.number].append(word)
    order_of = {n: BOTH if len(found) > 1 else min(found) for n, found in orders.items()}

    def runs(numbers: Iterable[int]) -> list[list[int]]:
        return [list(run) for _, run in groupby(numbers, order_of.get)]

    # A lone doubtful word against its neighbours is more likely a slip than a switch.
    # Nor does a gap in one of two parallel series end them.
    def stands_alone(number: int) -> bool:
        sure = any(word.analysis.confidence >= _SURE for word in showing[number])
        return sure and BOTH not in order_of.values()

    kept = [n for run in runs(order_of) for n in run if len(run) > 1 or stands_alone(n)]
    return [
        OrderRange(order_of[run[0]], [word for number in run for word in showing[number]])
        for run in runs(kept or order_of)
    ]


def _unit_order(formula: Formula, ten: int) -> str | None:
    for step in operations(formula):
        adds_unit = step.operator == "+" and step.other.value < ten <= step.head.value
        if adds_unit and step.head.parts and step.other.parts:
            return "ten-unit" if step.head_first else "unit-ten"
    return None


def by_multiplier_order(words: Iterable[Word]) -> dict[str, list[Word]]:
    """The orders that more than a quarter of the products have."""
    products = defaultdict(list)
    for word in words:
        match word.analysis.formula:
            case Operation("*", base, factor, base_first) if base.parts and factor.parts:
                if base.value > factor.value > 1:
                    products["base-multiplier" if base_first else "multiplier-base"].append(word)
    total = sum(map(len, products.values()))
    return {order: found for order, found in products.items() if 4 * len(found) > total}


def by_linker(words: Iterable[Word]) -> dict[str, list[Word]]:
    """Morphemes without a value between two with one, unless simple words have them as affixes."""
    affixes: set[Sounds] = set()
    uses = defaultdict(list)
    for word in words:
        valued = [index for index, value in enumerate(word.analysis.values) if value is not None]
        morphs = word.analysis.annotation.morphs
        if len(valued) == 1 and not is_compound(word.analysis.formula):
            affixes.update(morph.underlying for morph in morphs)
        for before, after in pairwise(valued):
            for morph in morphs[before + 1 : after]:
                uses[morph.underlying].append(word)
    return {
        "".join(sounds): found
        for sounds, found in sorted(uses.items(), key=lambda use: (-len(use[1]), use[0]))
        if sounds and sounds not in affixes
        if len(numbers_of(found)) > 1 or any(word.entry.known for word in found)
    }


def irregular_words(grammar: Grammar, ten: int) -> list[Word]:
    """Those past the first round that are opaque, or name a unit by a morpheme of their own."""
    users = Counter(
        morpheme.cognate
        for morpheme in grammar.morphemes
        for _ in set().union(*morpheme.allomorphs.values())
    )
    powers = {base**exponent for base in (10, *grammar.bases) for exponent in range(1, 19)}

    def is_odd(word: Word) -> bool:
        layers = zip(word.analysis.annotation.cognates, word.analysis.values, strict=True)
        return not is_compound(word.analysis.formula) or any(
            value is not None and 1 <= value < ten and cognate != NO_COGNATE and users[cognate] == 1
            for cognate, value in layers
        )

    beyond = (word for word in grammar.words if word.entry.number > ten)
    return [word for word in beyond if word.entry.number not in powers and is_odd(word)]


def in_turn(groups: Iterable[Sequence[Word]]) -> list[Word]:
    """The first word of each group, then the second of each, so that a few show them all."""
    ranked = [(rank, word) for group in groups for rank, word in enumerate(group)]
    return [word for _, word in sorted(ranked, key=lambda pair: pair[0])]
