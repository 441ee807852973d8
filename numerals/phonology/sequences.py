"""Comparing two words, sound by sound or letter by letter."""

from collections.abc import Callable, Sequence
from difflib import Match, SequenceMatcher
from functools import lru_cache
from itertools import groupby, zip_longest

from numerals.annotation import Sounds

# Gives C for a consonant, as `classes.syllable_role` does.
Role = Callable[[str], str]

# Adding at the end is cheap, so that "beek, beken" loses a vowel and gains a suffix.
_EDIT_COST, _SUFFIX_COST = 5, 2


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the beginning that both have."""
    shortest = min(len(one), len(other))
    return next((size for size in range(shortest) if one[size] != other[size]), shortest)


def shared_stretches(one: Sequence[str], other: Sequence[str]) -> list[Match]:
    return SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()[:-1]


def shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(stretch.size for stretch in shared_stretches(one, other))


def paired(one: Sequence[str], other: Sequence[str], gap: str = "") -> list[tuple[str, str]]:
    """What both share is paired, and what lies between in order, with a `gap` for what lacks."""
    spans = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    return [
        pair for _, a, b, c, d in spans for pair in zip_longest(one[a:b], other[c:d], fillvalue=gap)
    ]


def likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """From 0, if they share nothing, to 1."""
    return 1.0 if one == other else 2 * shared_length(one, other) / (len(one) + len(other))


def differences(old: Sounds, new: Sounds, role: Role) -> list[tuple[int, ...]]:
    """The spans in which two words differ: start and end in the one, then in the other."""
    if new[: len(old)] == old:
        return [(len(old), len(old), len(old), len(new))] * (new != old)
    if new[-len(old) :] == old:
        return [(0, 0, 0, len(new) - len(old))]
    shared = shared_start(old, new)
    return [tuple(shared + i for i in span) for span in _align(old[shared:], new[shared:], role)]


@lru_cache(maxsize=2**14)
def _align(old: Sounds, new: Sounds, role: Role) -> list[tuple[int, int, int, int]]:
    """The cheapest edits, where a vowel never replaces a consonant."""
    best: dict[tuple[int, int], tuple[int, int, int]] = {(len(old), len(new)): (0, 0, 0)}
    for i in range(len(old), -1, -1):
        for j in range(len(new), -1, -1):
            moves = []
            if i < len(old) and j < len(new) and (role(old[i]) == "C") == (role(new[j]) == "C"):
                moves.append((_EDIT_COST * (old[i] != new[j]), 1, 1))
            if i < len(old):
                moves.append((_EDIT_COST, 1, 0))
            if j < len(new):
                moves.append((_SUFFIX_COST if i == len(old) else _EDIT_COST, 0, 1))
            if moves:
                best[i, j] = min((cost + best[i + a, j + b][0], a, b) for cost, a, b in moves)
    path, i, j = [], 0, 0
    while (i, j) != (len(old), len(new)):
        _, a, b = best[i, j]
        path.append((old[i : i + a] == new[j : j + b], i, i + a, j, j + b))
        i, j = i + a, j + b
    runs = [list(steps) for same, steps in groupby(path, lambda step: step[0]) if not same]
    return [(run[0][1], run[-1][2], run[0][3], run[-1][4]) for run in runs]
