"""The promising ways to cut a word into linker, part, linker, part and linker.

A proposal is a row of floats: the index of its construction, the four cuts, the odds of each slot
if it is drawn afresh, the weight of the cuts, and a score by which hopeless rows are dropped.
"""

import numpy as np

from numerals.annotation.analysis import MAX_SOUNDS
from numerals.arrays import Flags, Floats, Ints
from numerals.learning.compiling import kernel

RULE, CUTS, ODDS, WEIGHT, SCORE = 0, slice(1, 5), slice(5, 11), 11, 12

# The chance of a linker between the parts, of one outside them, and of an affix on an atom.
INNER, OUTER, AFFIX = 0.4, 0.03, 0.03
# The chance that a new part, and a new linker, goes on for another sound.
PART_GROWS, LINKER_GROWS = 0.7, 0.6
# The weight of a part that is one consonant or tone.
LONE_SOUND = 0.03

_SPANS_A_PART = 6
_BEAM = 1e-6
# A long linker between two copies is unlikely once, but other words may well share it.
_HOPE = 2.0


def _length_table() -> Floats:
    size = np.arange(MAX_SOUNDS + 1)
    part = size * PART_GROWS**size
    linker = LINKER_GROWS ** (size - 1.0) * (1 - LINKER_GROWS)
    linkers = [np.where(size, chance * linker, 1 - chance) for chance in (OUTER, INNER, AFFIX)]
    return np.array([part / part.sum(), *linkers])


_PART_LENGTHS, _OUTER_LENGTHS, _INNER_LENGTHS, _AFFIX_LENGTHS = _length_table()


@kernel
def propose(
    copies: Floats, rules: Ints, priors: Floats, stems: Ints, edges: Floats, syllabic: Flags
) -> Floats:
    """The proposals for one word.

    `copies` comes from `copy_odds`; `rules` and `priors` are those of its `Options`. As an atom it
    may have any of the spans in `stems` as its stem. `edges` weighs a cut at each position.
    """
    size = len(syllabic)
    spans = [_best_spans(odds, edges) for odds in copies]
    kept, best = [], 0.0
    for rule in range(len(rules)):
        first, second = rules[rule, 0], rules[rule, 1]
        if rule:
            cuts = _cuts(spans[first], spans[second], size, rules[rule, 2])
        else:
            cuts = [(stem[0], stem[1], stem[1], stem[1]) for stem in stems]
        outer = _OUTER_LENGTHS if rule else _AFFIX_LENGTHS
        for a, b, c, d in cuts:
            left, right, weight = priors[rule, 3], priors[rule, 4], edges[a]
            if b > a:
                left = copies[first, a, b] + priors[rule, 1] * _PART_LENGTHS[b - a]
                weight *= edges[b] * (LONE_SOUND if rule and b - a == 1 and not syllabic[a] else 1)
            if d > c:
                right = copies[second, c, d] + priors[rule, 2] * _PART_LENGTHS[d - c]
                weight *= edges[d] * (LONE_SOUND if d - c == 1 and not syllabic[c] else 1)
            weight *= edges[c] if c > b else 1.0
            between = _INNER_LENGTHS[c - b] if rule else 1.0
            odds = (priors[rule, 0], left, right, outer[a], between, outer[size - d])
            score = weight
            for factor in odds:
                score *= factor
            best = max(best, score)
            if not rule:
                score = np.inf
            elif left > 1 and right > 1:
                score *= _HOPE ** (a + c - b + size - d)
            if score > best * _BEAM:
                place = (float(rule), float(a), float(b), float(c), float(d))
                kept.append(place + odds + (weight, score))
    rows = np.empty((len(kept), SCORE + 1))
    count = 0
    for row in kept:
        if row[SCORE] > best * _BEAM:
            for column in range(SCORE + 1):
                rows[count, column] = row[column]
            count += 1
    return rows[:count]


@kernel
def _best_spans(odds: Floats, edges: Floats) -> Ints:
    """The start and end of the likeliest copies, best first."""
    spans = np.zeros((_SPANS_A_PART + 1, 2), np.int64)
    scores = np.zeros(_SPANS_A_PART + 1)
    count = 0
    for start in range(len(odds)):
        for end in range(start + 1, len(odds)):
            score = odds[start, end] * edges[start] * edges[end]
            if odds[start, end] > 0.1 and score > scores[_SPANS_A_PART - 1]:
                place = count
                while place and scores[place - 1] < score:
                    scores[place] = scores[place - 1]
                    spans[place, 0], spans[place, 1] = spans[place - 1, 0], spans[place - 1, 1]
                    place -= 1
                scores[place], spans[place, 0], spans[place, 1] = score, start, end
                count = min(count + 1, _SPANS_A_PART)
    return spans[:count]


@kernel
def _cuts(firsts: Ints, seconds: Ints, size: int, opaque: int) -> list[tuple[int, int, int, int]]:
    """Pair each copy with a copy of the other part, with silence, or with a new part at an edge."""
    # The places at which a new part would only repeat one of the copies.
    ends, starts = np.zeros(size + 1, np.bool_), np.zeros(size + 1, np.bool_)
    for first in firsts:
        ends[first[1]] |= first[0] == 0
    for second in seconds:
        starts[second[0]] |= second[1] == size
    cuts = []
    for first in firsts:
        a, b = first[0], first[1]
        for second in seconds:
            if b <= second[0]:
                cuts.append((a, b, second[0], second[1]))
        cuts.append((a, b, b, b))
        for c in range(b, size):
            if not starts[c]:
                cuts.append((a, b, c, size))
    for second in seconds:
        c, d = second[0], second[1]
        cuts.append((c, c, c, d))
        for b in range(1, c + 1):
            if not ends[b]:
                cuts.append((0, b, c, d))
    for b in range(1, size if opaque else 0):
        if not ends[b] and not starts[b]:
            cuts.append((0, b, b, size))
    return cuts
