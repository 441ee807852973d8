"""Which few numbers to ask a speaker for, so that the most doubt is settled."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from numerals.prediction.analogy import Predictor

# The share of its doubt that a word loses once another with its head, or its unit, is attested.
_BY_HEAD, _BY_UNIT = 0.6, 0.3


@dataclass(frozen=True)
class Question:
    """`bears_on` counts the other missing numbers that the answer would unlock or put to a test."""

    language: str
    number: int
    reason: str
    bears_on: int


def questions(
    language: str, predictor: Predictor, missing: Sequence[int], most: int
) -> list[Question]:
    """Each is the best one given those before it. A doubt counts once, however often it is met."""
    doubts: dict[Hashable, dict[int, float]] = defaultdict(dict)
    answers: dict[int, list[Hashable]] = defaultdict(list)
    for number in missing:
        if candidates := predictor.predict(number):
            best = predictor.best_analogy[number]
            doubt = 1 - candidates[0].confidence
            shares = {
                ("head", best.head, best.pattern.operator): _BY_HEAD,
                ("unit", best.other): _BY_UNIT,
                ("word", number): 1 - _BY_HEAD - _BY_UNIT,
            }
            for key, share in shares.items():
                doubts[key][number] = doubt * share
            answers[number] += shares
        else:
            lacking = _lacking(predictor, number)
            for part in lacking:
                if part not in doubts:
                    answers[part].append(part)
                doubts[part][number] = 1 / len(lacking)
    worth = {key: sum(numbers.values()) for key, numbers in doubts.items()}
    chosen: list[Question] = []
    while answers and len(chosen) < most:
        number = max(answers, key=lambda n: (round(sum(worth[key] for key in answers[n]), 9), -n))
        keys = answers.pop(number)
        others = {n for key in keys if worth[key] for n in doubts[key]} - {number}
        reason = "cannot be predicted" if number in keys else "tests the predictions"
        chosen.append(Question(language, number, reason, len(others)))
        worth |= dict.fromkeys(keys, 0.0)
    return chosen


def _lacking(predictor: Predictor, number: int, depth: int = 4) -> set[int]:
    """The words without which a declined number cannot be built; at worst its own."""
    if analogies := predictor.patterns.analogies(number):
        parts = predictor.missing_parts(analogies[0])
    else:
        # No word of the list is built so, and a decimal build is the best guess.
        size = 10 ** (len(str(number)) - 1)
        rest = number % size
        parts = [number - rest, rest] if rest else [size] if number > size else []
        parts = [part for part in parts if not predictor.knows(part)]
        if rest and not parts and size + 1 not in predictor.attested:
            return {size + 1}
    lacking = (_lacking(predictor, part, depth - 1) for part in parts if depth)
    return set().union(*lacking) or {number}
