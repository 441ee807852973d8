"""Which number a row stands for, and why some stand for none."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import groupby

from numerals.annotation import Concept, Numeral, Row
from numerals.annotation.numbers import english_name, is_past_limit, labelled_number, read_number
from numerals.errors import Finding
from numerals.limits import MAX_NUMBER

# Fractions, ordinals, numbers below zero, "more than 20", and IDs that end in a name.
_OTHER_CONCEPT = re.compile(
    r"[^\W\d]{3}|^(?:[1-9]/\d+|\d+[.,]\d\d?|[-−]\d+|\d+(?:st|nd|rd|th)|\d*[¼-¾⅐-⅞])$|^\D*[^\W\d]\D*$"
    r"|^[>≥] ?\d+$|^\d+ ?\+$|^∞$"
)
_QUANTIFIERS = frozenset({
    "all", "another", "both", "double", "few", "first", "half", "last", "many", "much", "none",
    "other", "pair", "quarter", "second", "several", "some", "third", "twice",
})  # fmt: skip
# Every general word list has some of these, and no numeral means them.
_BASIC_WORDS = frozenset({
    "blood", "dog", "drink", "eat", "fire", "fish", "moon", "rain", "sun", "water", "woman", "you",
})  # fmt: skip
_MOSTLY_ONE = 1.1
_NEAR = 0.75


def concepts_in(rows: Sequence[Row]) -> list[tuple[Row, Concept]]:
    """The rows that name a number. In a general list of concepts, NUMBER only counts the rows."""
    names = [(row["NUMBER"], row["CONCEPTICON_GLOSS"] or row["GLOSS"]) for row in rows]
    is_running = only_counts_rows(names)
    concepts = []
    for row in rows:
        labels = [row["CONCEPTICON_GLOSS"], row["GLOSS"]]
        if not row["CONCEPTICON_ID"] and not is_running:
            labels.append(row["NUMBER"])
        if not any(labels) and not row["ID"].isdigit():
            labels.append(row["ID"])
        number = next((n for n in map(labelled_number, labels) if n is not None), None)
        if number is not None:
            name = row["GLOSS"] or english_name(number)
            concept = Concept(
                number, name, row["CONCEPTICON_ID"].removesuffix(".0"), row["CONCEPTICON_GLOSS"]
            )
            concepts.append((row, concept))
    return concepts


def numbers_by_id(parameters: Sequence[Row]) -> dict[str, int | None]:
    """The ID of a parameter may be a number, and need not be its own."""
    numbers = {row["ID"]: concept.number for row, concept in concepts_in(parameters)}
    return {row["ID"].casefold(): numbers.get(row["ID"]) for row in parameters if row["ID"]}


def why_no_number(label: str, hint: str = "") -> str:
    if is_past_limit(label):
        return f"'{label[:40]}' is past the limit of {MAX_NUMBER:,} (10^18); remove this row"
    named = f"'{label[:40]}' names no number" if label else "is empty"
    return f"{named}; {hint}write the number as 21 or 'twenty one'"


def number_conflict(numeral: Numeral, report: Callable[[str, str, str], Finding]) -> Finding | None:
    row = numeral.row
    concept = row["CONCEPT"]
    is_beside = concept and row["NUMBER"] and not row.header.has_parameter_ids
    if is_beside and labelled_number(concept) not in (None, numeral.number):
        message = f"'{concept}' is not the NUMBER {numeral.number}; correct one of them"
        return report("CONCEPT", "number-conflict", message)
    return None


def with_other_concepts(
    numerals: Sequence[Numeral], declared: Container[str]
) -> tuple[Numeral, ...]:
    """Marks the rows of a language that stand for "many" or "hand", and not for a mistyped number.

    "Fire" is no slip for "five" in a list that has five, or among words that are no numerals.
    """
    present = {numeral.number for numeral in numerals}
    marked = list(numerals)
    for index, numeral in enumerate(numerals if None in present else ()):
        row = numeral.row
        label = row.label.casefold()
        if numeral.number is not None or is_past_limit(label):
            continue
        is_among = any(n.number is not None for n in numerals[max(index - 1, 0) : index + 2])
        # A near miss is a slip even for a listed number, if it is long or is no declared concept.
        is_long = 2 * len(present) > len(numerals) and len(label) > len("night")
        is_slip = is_among and _is_mistyped(label, present, is_long or bool(declared))
        if (not row["NUMBER"] and label in declared) or (
            _OTHER_CONCEPT.search(label) and not is_slip
        ):
            marked[index] = replace(numeral, other_concept=True)
    return tuple(marked)


def _is_mistyped(label: str, present: set[int | None], even_if_listed: bool) -> bool:
    if label in _QUANTIFIERS or label.endswith("th"):
        return False
    words = re.split(r"[\s_-]+", label)
    if len(words) > 1 and all(read_number(word) is not None for word in words):
        return True
    close = get_close_matches(label[:100], _names(), n=1, cutoff=_NEAR)
    if not close or (meant := read_number(close[0])) is None:
        return False
    if even_if_listed:
        return True
    beside = [meant - 1, meant + 1, *((meant - 10, meant // 10) if meant > 10 else ())]
    return meant not in present and not present.isdisjoint(beside)


@cache
def _names() -> list[str]:
    return ["hundred", "thousand", *map(english_name, [*range(1, 101), 1000, 10**6])]


def are_literal(meanings: Iterable[str]) -> bool:
    """Whether a list comes back to a meaning, as where 7 is "two" of the other hand."""
    values = (value for value in map(labelled_number, meanings) if value is not None)
    runs = [value for value, _ in groupby(values)]
    return len(runs) > len(set(runs))


def only_counts_rows(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether the NUMBER beside each concept is only its place in a list of concepts."""
    counted = ((read_number(number), name) for number, name in set(pairs))
    rows = sorted((number, name) for number, name in counted if number is not None)
    named = [(n, value) for n, name in rows if (value := labelled_number(name)) is not None]
    agree = [number == value for number, value in named]
    if sum(name.casefold() in _BASIC_WORDS for _, name in rows) > 1 and 2 * sum(agree) < len(rows):
        return True
    if not named or 2 * sum(not name for _, name in rows) > len(rows):
        return False
    # A count gives each place one concept.
    if len(rows) > _MOSTLY_ONE * len({number for number, _ in rows}):
        return False
    if 2 * sum(agree) < len(agree) and len(named) > 1:
        return True
    if rows[-1][0] - rows[0][0] + 1 != len({number for number, _ in rows}):
        return False
    # Such a list may well start with one to ten, and go on with twenty, or with other words.
    last = max(number for number, value in named if number == value) if any(agree) else 0
    rest = [name for number, name in rows if number > last]
    values = [value for name in rest if (value := labelled_number(name)) is not None]
    if values:
        return min(values) > last + 1 and (len(rest) > 1 or values[0] % 10 == 0)
    words = [word for name in rest for word in re.split(r"[\W_]+", name.casefold())]
    is_other = not any(read_number(word) is not None for word in words)
    return is_other and not _QUANTIFIERS.isdisjoint(name.casefold() for name in rest)
