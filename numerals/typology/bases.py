"""The name of a numeral system, in Numeralbank's terms."""

import json
import math
from collections import defaultdict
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

    def counts_with(self, word: Word) -> bool:
        """The points of a tally are no sums, though "elbow, other side" may parse as one."""
        points = numbers_of(self.words) if self.name == BODY_TALLY else (0,)
        is_point = word.entry.number < points[0] + points[-1] and not word.entry.known
        return not (is_point and _is_on_a_common_base(word))


def name_of(base: int) -> str:
    return NAMES.get(base, f"base {base}")


def classify(grammar: Grammar, weights: Weights | None = None) -> Base:
    if found := _unusual_base(grammar) or _named_powers(grammar.words) or _without_a_base(grammar):
        return found
    chances = _chances(grammar, weights or _stored_weights())
    name = max(chances, key=lambda name: chances[name])
    if name in ("decimal", "vigesimal") and (tens := _parallel_tens(grammar.words)):
        return Base(MIXED, chances["decimal"] + chances["vigesimal"], tens)
    return Base(name, chances[name], _showing(grammar.words, COMMON[name]))


def _chances(grammar: Grammar, weights: Weights) -> dict[str, float]:
    """A list cannot show a base that it does not reach."""
    found, highest = cues(grammar), max(2, grammar.words[-1].entry.number)
    odds = {
        name: math.exp(sum(value * weights[cue][index] for cue, value in found.items()))
        for index, name in enumerate(COMMON)
    }
    total = sum(odds.values())
    return {name: odds[name] / total * (base <= highest) for name, base in COMMON.items()}


@cache
def _stored_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_bytes())["weights"]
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
        if base not in COMMON.values() and base < 20:
            end = min(100, base**3) if base < 10 else 3 * base
            above = [word for word in grammar.words if base < word.entry.number < end]
            built = [word for word in above if _counts_in(word, base)]
            share = len(numbers_of(built)) / (len(numbers_of(above)) + 1)
            if len(numbers_of(built)) > 2 and share > (0.5 if base <= 12 else 0.75):
                return Base(name_of(base), share, _showing(built, base))
    return None


def _named_powers(words: Sequence[Word]) -> Base | None:
    """Simple words for 36, 216 and 1,296 show a base even if the list builds nothing on it."""
    simple = [word for word in words if not is_compound(word.analysis.formula)]
    for base in NAMES.keys() - COMMON.values():
        high = [word for word in simple if word.entry.number >= base**2]
        powers = [word for word in high if word.entry.number in {base**n for n in range(2, 12)}]
        share = len(numbers_of(powers)) / (len(numbers_of(high)) + 1)
        if share > 0.5:
            return Base(name_of(base), share, powers)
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
    # Experts name a tally that starts in twos after that base.
    if 2 not in grammar.bases and (tally := _mirrored(words)):
        pairs = len(numbers_of(tally)) / 2
        return Base(BODY_TALLY, pairs / (pairs + 1), in_turn([tally, tally[::-1]]))
    if not any(isinstance(word.analysis.formula, Operation) for word in words):
        if words and words[-1].entry.number < 10:
            return Base(RESTRICTED, 0.5, words[::-1])
        if not {10, 100} <= set(numbers_of(words)):
            return Base(UNKNOWN, 0.0, ())
    teens = [word for word in words if 10 < word.entry.number < 20]
    if len(numbers_of(teens)) < 3 or 2 in grammar.bases or _composes(words):
        return None
    # The last point of a tally may start a new round, as 15 does in Huli.
    if any(12 < base < 40 and base % 10 for base in grammar.bases):
        return Base(BODY_TALLY, 0.5, teens)
    return Base(UNKNOWN, 0.0, ())


def _is_on_a_common_base(word: Word) -> bool:
    return any(is_built_on(word.analysis.formula, base) for base in COMMON.values())


def _composes(words: Sequence[Word]) -> bool:
    """Whether more words are built on a common base than a few that may sound so by chance."""
    built = list(filter(_is_on_a_common_base, words))
    sums = [word for word in built if word.entry.number < 100 and word.entry.number % 5]
    digits = {c for entry, found in words if entry.number < 10 for c in found.annotation.cognates}
    sure = [word for word in sums if word.analysis.confidence >= 0.5]
    sure = [word for word in sure if digits.intersection(word.analysis.annotation.cognates)]
    tens = numbers_of(word for word in built if len(word.analysis.formula.parts) == 2)
    return len(numbers_of(sure)) > 1 or len(numbers_of(sums)) > 5 or {20, 30} <= set(tens)


def _mirrored(words: Sequence[Word]) -> list[Word]:
    """Words that name the same points, up one side of the body and down the other."""
    sharing = defaultdict(set)
    for entry, _ in words:
        if 5 < entry.number < 50:
            for part in entry.parts:
                sharing[part].add(entry.number)
    pairs = {
        pair
        for numbers in sharing.values()
        if len(numbers) <= 4
        for pair in combinations(sorted(numbers), 2)
    }
    # In "ten and one" and "one from twenty" the lower word is no point, but a sum.
    sums = numbers_of(word for word in words if is_compound(word.analysis.formula))
    pairs = {pair for pair in pairs if pair[0] not in sums}
    # Three neighbours in a row are no chance.
    nested = [[(up + step, down - step) for step in range(3)] for up, down in pairs]
    mirrored = {n for run in nested if pairs.issuperset(run) for pair in run for n in pair}
    return [word for word in words if word.entry.number in mirrored]


def _parallel_tens(words: Sequence[Word]) -> list[Word]:
    """The words of the tens that are both decimal and vigesimal, if there are several."""
    ways: dict[int, dict[bool, Word]] = defaultdict(dict)
    for word in words:
        if word.entry.number in range(30, 100, 10) and is_compound(word.analysis.formula):
            ways[word.entry.number][is_built_on(word.analysis.formula, 20)] = word
    parallel = [found[True] for found in ways.values() if len(found) > 1]
    return parallel if len(parallel) > 3 else []
