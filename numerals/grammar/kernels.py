"""The inner loops, compiled by Numba. All probabilities are odds against chance."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A noisy copy: sounds are lost most easily at its edges.
INSERT = 0.015
DELETE = 0.04
CLIP = 0.15
CLIP_MORE = 0.4
FAINT = 0.003

SPANS_A_PART = 6


@njit(cache=True)
def _clip(count: int) -> float:
    return CLIP * CLIP_MORE ** (count - 1) if count else 1.0


@njit(cache=True)
def _add_copies(word: Ints, source: Ints, weight: float, likeness: Floats, odds: Floats) -> None:
    """Add to `odds[start, end]` the odds that this span of the word is a copy of the source."""
    size = len(source)
    clip = np.empty(size + 1)
    for count in range(size + 1):
        clip[count] = _clip(count)
    # reached[k]: the odds of having copied the first k sounds of the source, or lost them.
    reached = np.empty(size + 1)
    for start in range(len(word)):
        for k in range(size + 1):
            reached[k] = clip[k]
        for end in range(start, min(len(word), start + size + 3)):
            sound = word[end]
            before, lost, total, alive = reached[0], 0.0, 0.0, 0.0
            reached[0] *= INSERT
            for k in range(1, size + 1):
                here = before * likeness[source[k - 1], sound] + reached[k] * INSERT
                before = reached[k]
                reached[k] = here + lost
                lost = reached[k] * DELETE
                total += here * clip[size - k]
                alive += here
            odds[start, end + 1] += weight * total
            if alive < FAINT:
                break


@njit(cache=True)
def copy_odds(
    word: Ints,
    index: int,
    values: Ints,
    sources: Ints,
    weights: Floats,
    codes: Ints,
    likeness: Floats,
) -> Floats:
    """For each value and span of the word, the odds that the span copies a form of that value.

    A row of `sources` holds a form's value, its start and end in `codes`, and the index of the word
    that it was taken from, which may not copy it. The rows are sorted by value.
    """
    odds = np.zeros((len(values), len(word) + 1, len(word) + 1))
    for part, value in enumerate(values):
        row = np.searchsorted(sources[:, 0], value)
        while row < len(sources) and sources[row, 0] == value:
            if sources[row, 3] != index:
                source = codes[sources[row, 1] : sources[row, 2]]
                _add_copies(word, source, weights[row], likeness, odds[part])
            row += 1
    return odds


@njit(cache=True)
def _best_spans(odds: Floats, edges: Floats) -> Ints:
    """The start and end of the likeliest copies, best first."""
    spans = np.zeros((SPANS_A_PART + 1, 2), np.int64)
    scores = np.zeros(SPANS_A_PART + 1)
    count = 0
    for start in range(len(odds)):
        for end in range(start + 1, len(odds)):
            score = odds[start, end] * edges[start] * edges[end]
            if odds[start, end] > 0.1 and score > scores[SPANS_A_PART - 1]:
                place = count
                while place and scores[place - 1] < score:
                    scores[place] = scores[place - 1]
                    spans[place, 0], spans[place, 1] = spans[place - 1, 0], spans[place - 1, 1]
                    place -= 1
                scores[place], spans[place, 0], spans[place, 1] = score, start, end
                count = min(count + 1, SPANS_A_PART)
    return spans[:count]


@njit(cache=True)
def propose(
    copies: Floats, rules: Ints, priors: Floats, stems: Ints, lengths: Floats, edges: Floats, alone: Floats, beam: float, hope: float
) -> Floats:
    """The promising ways to cut a word into linker, part, linker, part and linker.

    A row of `rules` gives the index in `copies` of the first and second part, and whether both may
    be new; the first rule is the atom, which may have any of `stems`. A row of `priors` gives the
    rule's weight, each part's chance of being new, and of being silent. `lengths` holds the chance of each length for
    a new part, an outer linker, an inner one and an affix; `edges` the weight of a cut at each
    position. A row of the result holds the rule, four cuts, the odds of the six slots, the weight
    of the cuts and the product of these seven.
    """
    size = len(edges) - 1
    spans = [_best_spans(odds, edges) for odds in copies]
    listed = np.zeros(copies.shape, np.bool_)
    for part, found in enumerate(spans):
        for k in range(len(found)):
            listed[part, found[k, 0], found[k, 1]] = True
    kept, best = [], 0.0
    for rule in range(len(rules)):
        first, second = rules[rule, 0], rules[rule, 1]
        if rule:
            cuts = _cuts(spans[first], spans[second], listed[first], listed[second], rules[rule, 2])
        else:
            cuts = [(0, size, size, size)]
            for k in range(len(stems)):
                cuts.append((stems[k, 0], stems[k, 1], stems[k, 1], stems[k, 1]))
        outer = 1 if rule else 3
        for a, b, c, d in cuts:
            left = copies[first, a, b] + (priors[rule, 1] * lengths[0, b - a] if b > a else priors[rule, 3])
            right = copies[second, c, d] + (priors[rule, 2] * lengths[0, d - c] if d > c else priors[rule, 4])
            before, after = lengths[outer, a], lengths[outer, size - d]
            between = lengths[2, c - b] if rule else 1.0
            weight = edges[a] * (edges[b] if b > a else 1.0)
            weight *= (edges[c] if c > b else 1.0) * (edges[d] if d > c else 1.0)
            if rule:
                weight *= (alone[a] if b - a == 1 else 1.0) * (alone[c] if d - c == 1 else 1.0)
            score = priors[rule, 0] * left * right * before * between * after * weight
            best = max(best, score)
            if left > 1 and right > 1 and rule:
                score *= hope ** (a + c - b + size - d)
            if score > best * beam or (score and not rule):
                place = (float(rule), float(a), float(b), float(c), float(d))
                odds = (priors[rule, 0], left, right, before, between, after, weight, score)
                kept.append(place + odds)
    rows = np.empty((len(kept), 13))
    count = 0
    for row in kept:
        if row[-1] > best * beam or not row[0]:
            for column in range(13):
                rows[count, column] = row[column]
            count += 1
    return rows[:count]


@njit(cache=True)
def _cuts(
    firsts: Ints, seconds: Ints, is_first: Flags, is_second: Flags, opaque: int
) -> list[tuple[int, int, int, int]]:
    """Pair each copy with a copy of the other part, or with a new part at the word's edge."""
    size = len(is_first) - 1
    cuts = []
    for i in range(len(firsts)):
        a, b = firsts[i, 0], firsts[i, 1]
        for j in range(len(seconds)):
            if b <= seconds[j, 0]:
                cuts.append((a, b, seconds[j, 0], seconds[j, 1]))
        cuts.append((a, b, b, b))
        for c in range(b, size):
            if not is_second[c, size]:
                cuts.append((a, b, c, size))
    for j in range(len(seconds)):
        c, d = seconds[j, 0], seconds[j, 1]
        cuts.append((c, c, c, d))
        for b in range(1, c + 1):
            if not is_first[0, b]:
                cuts.append((0, b, c, d))
    for b in range(1, size if opaque else 0):
        if not is_first[0, b] and not is_second[b, size]:
            cuts.append((0, b, b, size))
    return cuts


@njit(cache=True)
def settle(
    starts: Ints,
    votes: Floats,
    weights: Floats,
    tallies: Ints,
    novel: Floats,
    reused: Floats,
    openness: Floats,
    sweeps: int,
    wide: int,
    heat: float,
) -> Floats:
    """The probability of each parse, given what all other words probably chose.

    Word w has the parses from `starts[w]` to `starts[w + 1]`, and its choice counts `votes[w]`
    times. Each slot of a parse draws from a Chinese restaurant that backs off to a wider one.
    `tallies[parse, slot]` names four counts: of its choice and of all choices, in the wide and in
    the narrow restaurant. `novel` and `reused` are its odds if drawn afresh and if drawn again.
    """
    counts = np.zeros(tallies.max() + 1)
    chances = np.zeros(len(weights))
    for sweep in range(sweeps + 1):
        for word in range(len(votes)):
            start, end = starts[word], starts[word + 1]
            if sweep:
                _count(counts, tallies, chances, start, end, -votes[word])
            total = 0.0
            for parse in range(start, end):
                chance = weights[parse]
                for slot in range(tallies.shape[1]):
                    odds = novel[parse, slot]
                    if sweep and reused[parse, slot]:
                        for level in range(2 if sweep > wide else 1):
                            same = max(0.0, counts[tallies[parse, slot, 2 * level]])
                            every = counts[tallies[parse, slot, 2 * level + 1]]
                            # Faint hopes of other words must not add up to a habit.
                            same *= same / (same + openness[slot, 2])
                            new = openness[slot, level]
                            odds = (same * reused[parse, slot] + new * odds) / (every + new)
                    chance *= odds
                if not sweep:
                    chance **= heat
                chances[parse] = chance
                total += chance
            for parse in range(start, end):
                chances[parse] /= total
            _count(counts, tallies, chances, start, end, votes[word])
    return chances


@njit(cache=True)
def _count(
    counts: Floats, tallies: Ints, chances: Floats, start: int, end: int, votes: float
) -> None:
    for parse in range(start, end):
        if chances[parse] > 1e-4:
            for slot in range(tallies.shape[1]):
                for tally in range(4):
                    counts[tallies[parse, slot, tally]] += votes * chances[parse]


@njit(cache=True)
def best_alignment(source: Ints, copy: Ints, likeness: Floats) -> tuple[float, Ints]:
    """The odds of the likeliest noisy copy, and each copied sound's place in the source, or -1."""
    size = len(source)
    odds = np.zeros((len(copy) + 1, size + 1))
    for k in range(size + 1):
        odds[0, k] = _clip(k)
    for i in range(1, len(copy) + 1):
        odds[i, 0] = odds[i - 1, 0] * INSERT
        for k in range(1, size + 1):
            copied = odds[i - 1, k - 1] * likeness[source[k - 1], copy[i - 1]]
            odds[i, k] = max(copied, odds[i - 1, k] * INSERT, odds[i, k - 1] * DELETE)
    i, k, best = len(copy), size, 0.0
    for end in range(size, -1, -1):
        if odds[i, end] * _clip(size - end) > best:
            k, best = end, odds[i, end] * _clip(size - end)
    origins = np.empty(len(copy), np.int64)
    while i:
        if k == 0 or odds[i, k] == odds[i - 1, k] * INSERT:
            i -= 1
            origins[i] = -1
        elif odds[i, k] == odds[i, k - 1] * DELETE:
            k -= 1
        else:
            i, k = i - 1, k - 1
            origins[i] = k
    return best, origins
