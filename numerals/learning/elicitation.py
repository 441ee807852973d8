"""Which few numbers to ask a speaker for, so that the most doubt is settled."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from numerals.grammar import Grammar
from numerals.grammar.conditions import first_part
from numerals.grammar.rules import Rules


@dataclass(frozen=True)
class Question:
    """`bears_on` counts the other missing numbers that the answer would unlock or put to a test."""

    language: str
    number: int
    reason: str
    bears_on: int


def questions(language: str, grammar: Grammar, missing: Sequence[int], most: int) -> list[Question]:
    """Each is the best one given those before it. A doubt counts once, however often it is met."""
    rules, evidence = grammar.speech.rules, grammar.speech.evidence
    # A doubt is a trait of words that can be said, or a word without which some cannot.
    doubts: dict[Hashable, dict[int, float]] = defaultdict(dict)
    settles: dict[int, list[Hashable]] = defaultdict(list)
    clarity: dict[int, float] = {}
    for number in missing:
        if rules.operand(number) and (split := rules.split(number)):
            traits, of_rest = evidence.traits(number), evidence.traits(split.other)
            for trait in traits:
                doubts[trait][number] = evidence.doubt(trait)
            settles[number] += [trait for trait in dict.fromkeys(traits) if trait not in of_rest]
            # An answer shows how the parts are joined only as far as the parts are known.
            clarity[number] = evidence.confidence(split.other)
            if split.operator != "*":
                clarity[number] *= evidence.confidence(split.head) ** 0.5
        else:
            lacking = _lacking(rules, number)
            for part in lacking:
                if part not in doubts:
                    settles[part].append(part)
                doubts[part][number] = 1 / len(lacking)
    worth = {doubt: sum(numbers.values()) for doubt, numbers in doubts.items()}
    chosen: list[Question] = []

    def use(number: int) -> tuple[float, int]:
        settled = sum([worth[doubt] for doubt in settles[number]])
        return round(clarity.get(number, 1) * settled, 9), -number

    while settles and len(chosen) < most:
        number = max(settles, key=use)
        settled = settles.pop(number)
        others = {n for doubt in settled if worth[doubt] for n in doubts[doubt]} - {number}
        reason = "cannot be predicted" if number in settled else "tests the predictions"
        chosen.append(Question(language, number, reason, len(others)))
        worth |= dict.fromkeys(settled, 0.0)
    return chosen


def _lacking(rules: Rules, number: int) -> set[int]:
    """The words without which a declined number cannot be built; at worst its own."""
    if split := rules.split(number):
        operator, head, other = split
    else:
        # The list has no base for it, and a decimal build is the best guess.
        head, size = first_part(number), 10 ** (len(str(number)) - 1)
        operator, head, other = ("+", head, number - head) if head < number else ("*", size, 1)
    parts = [part for part in (head, other) if part != number and not rules.operand(part)]
    if not parts and operator == "+" and (first := rules.base_of(head) + 1) not in rules.words:
        return {first}
    return set().union(*(_lacking(rules, part) for part in parts)) or {number}
