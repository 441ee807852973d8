"""The bases of a numeral system, and its name in Numeralbank's terms."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from numerals.annotation.formula import Formula, Operation, is_compound, operations
from numerals.typology.words import AnalysedWord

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
VALUES = {name: base for base, name in NAMES.items()}
COMMON = ("decimal", "quinary", "vigesimal", "binary")
RESTRICTED, MIXED = "restricted", "mixed"
WEIGHTS = Path(__file__).with_name("base_weights.json")

_RARE = (12, 8, 6, 4, 3)
_UPPER_DIGITS = (6, 7, 8, 9)
_TENS = range(30, 100, 10)


def classify(words: Sequence[AnalysedWord]) -> tuple[str, float]:
    """The name of the system, and the chance that an expert would call it so."""
    if rare := _rare_base(words):
        return rare
    chances = _chances(cues(words))
    name = max(chances, key=lambda name: chances[name])
    if words[-1].number < 10 and not any(is_compound(word.formula) for word in words):
        return RESTRICTED, 0.5
    if name in ("decimal", "vigesimal") and _has_two_series(words):
        return MIXED, chances["decimal"] + chances["vigesimal"]
    return name, chances[name]


def cues(words: Sequence[AnalysedWord]) -> dict[str, float]:
    """Each is the share of some numbers, as far as the list has them, that are built in one way."""
    formulas = defaultdict(list)
    for word in words:
        formulas[word.number].append(word.formula)

    def share(numbers: Iterable[int], test: Callable[[Formula], bool]) -> float:
        found = [fmean(map(test, formulas[n])) for n in numbers if n in formulas]
        # One word is weaker evidence than a whole series.
        return sum(found) / (len(found) + 0.5)

    def listed(numbers: Sequence[int]) -> float:
        return sum(number in formulas for number in numbers) / len(numbers)

    def on(*bases: int) -> Callable[[Formula], bool]:
        return lambda formula: any(step.head.value in bases for step in operations(formula))

    def simple(formula: Formula) -> bool:
        return not is_compound(formula)

    def scores_and_ten(formula: Formula) -> bool:
        return (
            isinstance(formula, Operation)
            and formula.operator != "*"
            and formula.head.value % 20 == 0
        )

    return {
        "always": 1.0,
        "3 is compound": share([3], is_compound),
        "4 is compound": share([4], is_compound),
        "3 and 4 are simple": float(not share([3, 4], is_compound)),
        "4 is on 2": share([4], on(2)),
        "6 is on 5": share([6], on(5)),
        "6-9 are on 5": share(_UPPER_DIGITS, on(5)),
        "6-9 are simple": share(_UPPER_DIGITS, simple),
        "10 is compound": share([10], is_compound),
        "16-19 are on 15": share(range(16, 20), on(15)),
        "20 is simple": share([20], simple),
        "30-90 are on 10": share(_TENS, lambda f: on(10)(f) and not on(20)(f)),
        "odd tens add to scores": share((30, 50, 70, 90), scores_and_ten),
        "even tens are on 20": share((40, 60, 80), on(20)),
        "100 is on 20": share([100], on(20)),
        "6-9 are listed": listed(_UPPER_DIGITS),
        "11-19 are listed": listed(range(11, 20)),
        "30-90 are listed": listed(_TENS),
    }


def bases_of(words: Sequence[AnalysedWord], name: str) -> tuple[int, ...]:
    """The numbers that are multiplied, or to which more is added than the base below could take."""
    multiplied: Counter[int] = Counter()
    added = defaultdict(set)
    for word in words:
        for step in operations(word.formula):
            if step.operator == "*":
                multiplied[step.head.value] += 1
            elif step.operator == "+" and not is_compound(step.head):
                added[step.head.value].add(step.other.value)
    named = [
        base
        for base, known in NAMES.items()
        if known == name or (name == MIXED and base in (10, 20))
    ]
    bases: list[int] = []
    for base in sorted({*multiplied, *added, *named}):
        below = bases[-1] if bases else 1
        if base in named:
            counts = base <= words[-1].number
        elif base < 10:
            counts = base == 5 and len(added[base]) > 2
        else:
            power = base == below**2 or str(base).rstrip("0") == "1"
            adds = len(added[base]) > 1 and max(added[base]) >= below
            counts = (adds and (power or base == 20)) or multiplied[base] > (0 if power else 2)
        if counts:
            bases.append(base)
    return tuple(bases)


def base_name(declared: str) -> str:
    """One name for `10;20`, `20, 10` and `decimal/vigesimal`."""
    items = _declared_items(declared)
    bases = [item for item in items if isinstance(item, int)]
    if len(bases) < len(items):
        return declared.lower()
    return "-".join(NAMES.get(base, f"base {base}") for base in sorted(set(bases)))


def disagreement(declared: str, name: str, bases: Sequence[int]) -> str:
    """How a declared Base, such as `5;10` or `decimal`, differs from what was found."""
    stated = set(_declared_items(declared))
    named = name in re.findall("[a-z]+", declared.lower())
    if not stated or named or (MIXED in stated and sum(base < 100 for base in bases) > 1):
        return ""
    found = set(bases) | {VALUES.get(name, 0)}
    if stated <= found and (name == MIXED or VALUES.get(name) in stated):
        return ""
    listed = f" ({';'.join(map(str, bases))})" if bases else ""
    return f"declared {declared}, found {name}{listed}"


def _declared_items(declared: str) -> list[int | str]:
    """The bases in a cell as numbers, and any other words. A spreadsheet writes 10.0."""
    items = re.findall(r"([0-9]{1,18})(?:\.0\b)?|([^\W\d_]+)", declared.lower())
    return [int(digits) if digits else VALUES.get(word, word) for digits, word in items]


def _chances(evidence: dict[str, float]) -> dict[str, float]:
    weights = _weights()
    odds = {
        name: math.exp(sum(value * weights[cue][index] for cue, value in evidence.items()))
        for index, name in enumerate(COMMON)
    }
    if evidence["3 and 4 are simple"]:
        odds["binary"] = 0.0
    return {name: value / sum(odds.values()) for name, value in odds.items()}


@cache
def _weights() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(WEIGHTS.read_bytes())
    return weights


def _rare_base(words: Sequence[AnalysedWord]) -> tuple[str, float] | None:
    """Too few languages have these bases to fit weights: most words above one must be on it."""
    best = None
    for base in _RARE:
        above = {word.number for word in words if base < word.number < min(100, base**3)}
        built = {word.number for word in words if word.number in above and _is_on(word, base)}
        share = len(built) / (len(above) + 1)
        if len(built) > 2 and share > 0.5 and (best is None or share > best[1]):
            best = NAMES[base], share
    return best


def _is_on(word: AnalysedWord, base: int) -> bool:
    formula = word.formula
    if not isinstance(formula, Operation) or not is_compound(formula):
        return False
    heads = {step.head.value for step in operations(formula) if step.value != base}
    return (
        formula.head.value % base == 0
        and bool(heads & {base, base**2})
        and not heads & {5, 10, 20} - {formula.head.value}
    )


def _has_two_series(words: Sequence[AnalysedWord]) -> bool:
    """Whether several tens have both a decimal and a vigesimal word."""
    ways = defaultdict(set)
    for word in words:
        if word.number in _TENS and is_compound(word.formula):
            ways[word.number].add(any(step.head.value == 20 for step in operations(word.formula)))
    return sum(len(found) > 1 for found in ways.values()) > 3
