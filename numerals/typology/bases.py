"""The name of a numeral system, in Numeralbank's terms."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple, TypeAlias

from numerals.annotation.formula import Operation, is_compound, operations
from numerals.grammar import Grammar, Word
from numerals.grammar.bases import is_built_on
from numerals.typology.constructions import in_turn
from numerals.typology.cues import cues
from numerals.typology.evidence import numbers_of

NAMES = {
    2: "binary",
    3: "ternary",
    4: "quaternary",
    5: "quinary",
    6: "senary",
    8: "octal",
    10: "decimal",
    12: "duodecimal",
    15: "pentadecimal",
    20: "vigesimal",
}
COMMON = {NAMES[base]: base for base in (10, 5, 20, 2)}
RESTRICTED, MIXED, BODY_TALLY, UNKNOWN = "restricted", "mixed", "body-tally", "unknown"
WEIGHTS = Path(__file__).with_name("base_weights.json")

# For each cue, its weight for each of the common names.
Weights: TypeAlias = Mapping[str, Sequence[float]]


class Base(NamedTuple):
    """A name, the chance that an expert gives the same, and the words that show it."""

    name: str
    confidence: float
    words: Sequence[Word]


def name_of(base: int) -> str:
    return NAMES.get(base, f"base {base}")


def classify(grammar: Grammar, weights: Weights | None = None) -> Base:
    if found := _unusual_base(grammar) or _without_a_base(grammar):
        return found
    chances = _chances(cues(grammar), weights or _stored_weights())
    name = max(chances, key=lambda name: chances[name])
    if name in ("decimal", "vigesimal") and (tens := _parallel_tens(grammar.words)):
        return Base(MIXED, chances["decimal"] + chances["vigesimal"], tens)
    return Base(name, chances[name], _showing(grammar.words, COMMON[name]))


def _chances(found: Mapping[str, float], weights: Weights) -> dict[str, float]:
    odds = {
        name: math.exp(sum(value * weights[cue][index] for cue, value in found.items()))
        for index, name in enumerate(COMMON)
    }
    return {name: value / sum(odds.values()) for name, value in odds.items()}


@cache
def _stored_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_bytes())
    return weights


def _showing(words: Sequence[Word], base: int) -> list[Word]:
    """Sums and products on the base in turn, or else the words just above it."""
    built = [word for word in words if is_built_on(word.analysis.formula, base)]
    sums = [word for word in built if word.entry.number % base]
    products = [word for word in built if not word.entry.number % base]
    return in_turn([sums, products]) or [word for word in words if word.entry.number >= base]


def _unusual_base(grammar: Grammar) -> Base | None:
    """Too few languages have these to fit weights: most words above the base must be on it."""
    for base in grammar.bases:
        if base not in COMMON.values() and base < 100:
            above = [word for word in grammar.words if base < word.entry.number < min(100, base**3)]
            built = [word for word in above if _counts_in(word, base)]
            share = len(numbers_of(built)) / (len(numbers_of(above)) + 1)
            if len(numbers_of(built)) > 2 and share > (0.5 if base <= 12 else 0.75):
                return Base(name_of(base), share, _showing(built, base))
    return None


def _counts_in(word: Word, base: int) -> bool:
    formula = word.analysis.formula
    if not isinstance(formula, Operation) or not is_compound(formula):
        return False
    heads = {step.head.value for step in operations(formula) if step.value != base}
    return (
        formula.head.value % base == 0
        and bool(heads & {base, base**2})
        and not heads & {5, 10, 20} - {formula.head.value}
    )


def _without_a_base(grammar: Grammar) -> Base | None:
    """A list that gives no ground for any of the common names."""
    words = grammar.words
    if tally := _mirrored(words):
        return Base(BODY_TALLY, 1 - 0.5 ** (len(tally) / 2), tally)
    if not any(isinstance(word.analysis.formula, Operation) for word in words):
        if words and words[-1].entry.number < 10:
            return Base(RESTRICTED, 0.5, words[::-1])
        if not {10, 100} <= set(numbers_of(words)):
            return Base(UNKNOWN, 0.0, ())
    teens = [word for word in words if 10 < word.entry.number < 20]
    sums = [
        word
        for word in words
        if 5 < word.entry.number < 100 and word.entry.number % 5
        if any(is_built_on(word.analysis.formula, base) for base in COMMON.values())
    ]
    if len(numbers_of(teens)) < 3 or len(numbers_of(sums)) > 1:
        return None
    # The last point of a tally may start a new round, as 15 does in Huli.
    if any(12 < base < 40 and base % 10 for base in grammar.bases):
        return Base(BODY_TALLY, 0.5, teens)
    return Base(UNKNOWN, 0.0, ())


def _mirrored(words: Sequence[Word]) -> list[Word]:
    """Pairs of words that name the same points, up one side of the body and down the other."""
    simple = [w for w in words if 5 < w.entry.number < 50 and not is_compound(w.analysis.formula)]
    by_piece = defaultdict(list)
    for word in simple:
        for piece in dict.fromkeys(word.entry.form.split() or ["".join(word.entry.sounds)]):
            by_piece[piece].append(word)
    pairs = [
        (up, down)
        for sharing in by_piece.values()
        if len(numbers_of(sharing)) <= 4
        for up, down in combinations(sharing, 2)
        if up.entry.number < down.entry.number
    ]
    sums = Counter(sum(pair) for pair in {(a.entry.number, b.entry.number) for a, b in pairs})
    for turn, count in sums.most_common(1):
        if count > 2 and turn > 20:
            return [word for pair in pairs if sum(numbers_of(pair)) == turn for word in pair]
    return []


def _parallel_tens(words: Sequence[Word]) -> list[Word]:
    """The words of the tens that are both decimal and vigesimal, if there are several."""
    ways: dict[int, dict[bool, Word]] = defaultdict(dict)
    for word in words:
        if word.entry.number in range(30, 100, 10) and is_compound(word.analysis.formula):
            ways[word.entry.number][is_built_on(word.analysis.formula, 20)] = word
    parallel = [found[True] for found in ways.values() if len(found) > 1]
    return parallel if len(parallel) > 3 else []
