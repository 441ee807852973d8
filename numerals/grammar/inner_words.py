"""Words that a list lacks, but shows inside longer ones: 21,000 and 769 in 21,769."""

from collections import defaultdict

from numerals.grammar.conditions import Context
from numerals.grammar.frames import ANY_VOWEL, SEPARATORS, Change, changed, restored
from numerals.grammar.rules import TEMPLATE, Rules


def head_inside(rules: Rules, number: int) -> str | None:
    """The word for the round part of a number, as the number's own word shows it."""
    split = rules.split(number)
    if not split or not (rule := rules.rule(split)) or not (other := rules.operand(split.other)):
        return None
    word, expected = rules.words[number][0], rules.operand(split.head) or ""
    frame = rule.frame(Context(split.head, split.other, expected, other, rules.vowels))
    other = changed(other, frame.other_onset, frame.other_ending)
    for head_first, before, link, after in sorted(
        rule.outcomes(TEMPLATE), key=lambda t: -len(t.link)
    ):
        start, end = (before, link + other) if head_first else (before + other + link, "")
        if word.startswith(start) and word.endswith(end + after):
            inside = word[len(start) : len(word) - len(end + after)]
            elided = frame.head_ending.old == ANY_VOWEL
            ending = Change(expected[-1:]) if elided else frame.head_ending
            head = restored(inside, frame.head_onset, ending) or inside
            # Further words after the expected head are a linker that is new.
            longer = head and head.startswith(tuple(expected + gap for gap in SEPARATORS))
            return expected if longer else head
    return expected if expected and expected in word else None


def remainders_inside(rules: Rules) -> dict[int, tuple[str, ...]]:
    """The unlisted remainders of large sums, if any differs from what the rules make of it."""
    shown = defaultdict(list)
    for number, (word, *_) in rules.words.items():
        if number > 100 and (step := rules.step(number)) and step.split.operator == "+":
            frame, rest = step.rule.frame(step.context), step.split.other
            head = changed(step.context.head_word, frame.head_onset, frame.head_ending)
            head_first, before, link, after = frame.template
            start, end = (
                (before + head + link, after) if head_first else (before, link + head + after)
            )
            if rest not in rules.words and word.startswith(start) and word.endswith(end):
                inside = word[len(start) : len(word) - len(end)]
                if inner := restored(inside, frame.other_onset, frame.other_ending):
                    shown[rest].append(inner)
    words: dict[int, tuple[str, ...]] = {
        rest: (max(found, key=found.count),) for rest, found in shown.items()
    }
    return words if any(rules.say(rest) not in words[rest] for rest in words) else {}
