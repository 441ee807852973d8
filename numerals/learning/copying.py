"""Noisy copies: the odds, against chance, that some sounds are a changed form of others.

A copy may substitute, insert and delete sounds, and loses them most easily at its edges. `edits`
holds the odds of an insertion, a deletion, the first sound clipped at an edge and each further one.
"""

import numpy as np

from numerals.arrays import Floats, Ints
from numerals.learning.compiling import kernel

# A start from which all copies have become less likely than this is given up.
_HOPELESS = 0.003


@kernel
def copy_odds(
    word: Ints,
    index: int,
    values: Ints,
    sources: Ints,
    weights: Floats,
    codes: Ints,
    likeness: Floats,
    edits: Floats,
) -> Floats:
    """For each value, start and end, the odds that this span of the word copies a form of it.

    A column of `sources` holds a form's value, its start and end in `codes`, and the index of the
    word that it was taken from, which may not copy it. The columns are sorted by value.
    """
    odds = np.zeros((len(values), len(word) + 1, len(word) + 1))
    for part, value in enumerate(values):
        source = np.searchsorted(sources[0], value)
        while source < len(weights) and sources[0, source] == value:
            if sources[3, source] != index:
                form = codes[sources[1, source] : sources[2, source]]
                _add_copies(word, form, weights[source], likeness, edits, odds[part])
            source += 1
    return odds


@kernel
def _add_copies(
    word: Ints, source: Ints, weight: float, likeness: Floats, edits: Floats, odds: Floats
) -> None:
    size, insert, delete = len(source), edits[0], edits[1]
    clip = _clipping(size, edits)
    # reached[k]: the odds of having copied or lost the first k sounds of the source.
    reached = np.empty(size + 1)
    for start in range(len(word)):
        for k in range(size + 1):
            reached[k] = clip[k]
        for end in range(start, min(len(word), start + size + 3)):
            before, lost, finished, alive = reached[0], 0.0, 0.0, 0.0
            reached[0] *= insert
            for k in range(1, size + 1):
                here = before * likeness[source[k - 1], word[end]] + reached[k] * insert
                before = reached[k]
                reached[k] = here + lost
                lost = reached[k] * delete
                finished += here * clip[size - k]
                alive += here
            odds[start, end + 1] += weight * finished
            if alive < _HOPELESS:
                break


@kernel
def best_alignment(source: Ints, copy: Ints, likeness: Floats, edits: Floats) -> tuple[float, Ints]:
    """The odds of the likeliest copy, and each copied sound's place in the source, or -1."""
    size, insert, delete = len(source), edits[0], edits[1]
    clip = _clipping(size, edits)
    odds = np.zeros((len(copy) + 1, size + 1))
    for k in range(size + 1):
        odds[0, k] = clip[k]
    for i in range(1, len(copy) + 1):
        odds[i, 0] = odds[i - 1, 0] * insert
        for k in range(1, size + 1):
            copied = odds[i - 1, k - 1] * likeness[source[k - 1], copy[i - 1]]
            odds[i, k] = max(copied, odds[i - 1, k] * insert, odds[i, k - 1] * delete)
    i, k, best = len(copy), size, 0.0
    for end in range(size, -1, -1):
        if odds[i, end] * clip[size - end] > best:
            k, best = end, odds[i, end] * clip[size - end]
    origins = np.empty(len(copy), np.int64)
    while i:
        if k == 0 or odds[i, k] == odds[i - 1, k] * insert:
            i -= 1
            origins[i] = -1
        elif odds[i, k] == odds[i, k - 1] * delete:
            k -= 1
        else:
            i, k = i - 1, k - 1
            origins[i] = k
    return best, origins


@kernel
def _clipping(size: int, edits: Floats) -> Floats:
    """The odds of losing each number of sounds at an edge."""
    clip = np.empty(size + 1)
    clip[0] = 1.0
    for count in range(1, size + 1):
        clip[count] = edits[2] if count == 1 else clip[count - 1] * edits[3]
    return clip
