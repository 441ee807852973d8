"""The grammar as the page shows it."""

from numerals.annotation.analysis import MAX_SOUNDS
from numerals.annotation.numbers import read_number
from numerals.grammar import Grammar
from numerals.grammar.description import Example
from numerals.review.views import View, morphs_of

_MOST_EXCEPTIONS = 100


def described(grammar: Grammar) -> View:
    description = grammar.description
    rules = [
        {
            "range": f"{rule.first}–{rule.last}",
            "pattern": rule.pattern,
            "conditions": rule.conditions,
            "example": rule.example and _example(rule.example),
        }
        for rule in description.rules
    ]
    exceptions = list(map(_example, description.exceptions[:_MOST_EXCEPTIONS]))
    return {"bases": list(map(str, description.bases)), "rules": rules, "exceptions": exceptions}


def attempt(grammar: Grammar, text: str) -> View | None:
    """The word for a number, or the number of a word."""
    text = text.strip()
    if len(text) > 2 * MAX_SOUNDS:
        return None
    number = read_number(text) if text[:1].isdigit() else None
    if not (found := grammar.reading(text) if number is None else grammar.spellout(number)):
        return None
    word = grammar.word(found.number)
    return {
        "number": str(found.number),
        "form": grammar.say(found.number) or found.form,
        "formula": str(found.formula),
        "confidence": found.confidence,
        "attested": found.attested,
        "morphs": morphs_of(word.analysis) if word else [],
    }


def _example(example: Example) -> View:
    return {"number": str(example.number), "form": example.form}
