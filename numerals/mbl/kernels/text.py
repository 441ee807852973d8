"""The difference between two values, judged by their letters as TiMBL judges it."""

from typing import NamedTuple

from numerals.arrays import Ints


class Texts(NamedTuple):
    """The letters of each value, from `start[value]`, and three rows of room for the longest."""

    start: Ints
    letters: Ints
    rows: Ints


def levenshtein(texts: Texts, value: int, other: int) -> float:
    """The fewest edits. Swapping two letters is one, unless it moves the first of a word."""
    letters, rows, one, two = texts.letters, texts.rows, texts.start[value], texts.start[other]
    size, other_size = texts.start[value + 1] - one, texts.start[other + 1] - two
    for j in range(other_size + 1):
        rows[0, j] = j
    for i in range(1, size + 1):
        here, above, higher = i % 3, (i + 2) % 3, (i + 1) % 3
        rows[here, 0] = i
        for j in range(1, other_size + 1):
            letter, other_letter = letters[one + i - 1], letters[two + j - 1]
            edits = rows[above, j - 1] + (0 if letter == other_letter else 1)
            edits = min(edits, rows[above, j] + 1, rows[here, j - 1] + 1)
            crossed = i > 2 and j > 2 and letters[one + i - 2] == other_letter
            if crossed and letters[two + j - 2] == letter:
                edits = min(edits, rows[higher, j - 2] + 1)
            rows[here, j] = edits
    return float(rows[size % 3, other_size])


def dice(texts: Texts, value: int, other: int) -> float:
    """1 less the overlap of the distinct pairs of letters; of letters, if a value has no pair."""
    start = texts.start
    width = 2 if min(start[value + 1] - start[value], start[other + 1] - start[other]) > 1 else 1
    shared = total = 0
    for side in range(2):
        own = other if side else value
        for place in range(start[own], start[own + 1] - width + 1):
            if _find(texts, own, place, width) == place:
                total += 1
                shared += 1 if side and _find(texts, value, place, width) >= 0 else 0
    return 1 - 2 * shared / total


def _find(texts: Texts, value: int, place: int, width: int) -> int:
    """Where a value first has the one or two letters that stand at `place`, or -1."""
    letters, last = texts.letters, width - 1
    for own in range(texts.start[value], texts.start[value + 1] - last):
        if letters[own] == letters[place] and letters[own + last] == letters[place + last]:
            return own
    return -1
