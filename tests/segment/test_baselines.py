"""The fast baselines against worked examples, and against their definitions spelled out."""

import math
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from numerals import Word, segmenter

word_lists = st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=12)


def fitted(name, texts, **settings):
    return segmenter(name, **settings).fit([Word(tuple(text)) for text in texts])


def cut(model, text):
    return ["".join(piece) for piece in model.segment(Word(tuple(text)))]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # After a, ab and abc there are 2, 3 and 2 continuations; backwards only "d" branches.
        ("lsv", ["ab", "cd"]),
        ("lsv:rule=rise", ["a", "b", "cd"]),
        ("lsv:rule=threshold:threshold=1", ["a", "b", "c", "d"]),
        ("lsv:rule=threshold:threshold=2", ["ab", "cd"]),
        ("lpv", ["abcd"]),
        ("lpv:rule=threshold:threshold=1", ["abc", "d"]),
        ("affix", ["ab", "cd"]),
    ],
)
def test_cutting_rules(name, expected):
    assert cut(fitted(name, ["abcd", "abce", "abx", "ab", "ad"]), "abcd") == expected


def merged_slowly(texts, marks_initial, score, least):
    words = [[("^" * (marks_initial and not i)) + s for i, s in enumerate(t)] for t in texts]
    sizes = []
    while True:
        units = Counter(unit for word in words for unit in word)
        sizes.append(len({unit.lstrip("^") for unit in units}))
        pairs = Counter(pair for word in words for pair in pairwise(word))
        scores = {(a, b): score(count, units[a], units[b]) for (a, b), count in pairs.items()}
        if not scores or max(scores.values()) < least:
            return [[unit.lstrip("^") for unit in word] for word in words], sizes
        best = max(scores, key=scores.get)
        for word in words:
            for i in range(len(word)):
                if tuple(word[i : i + 2]) == best:
                    word[i : i + 2] = ["".join(best)]


@pytest.mark.parametrize(
    ("name", "definition"),
    [
        ("bpe", (False, lambda ab, a, b: ab, 2)),
        ("wordpiece", (True, lambda ab, a, b: ab / (a * b), 0.05)),
    ],
)
@given(texts=word_lists)
def test_merging_follows_its_definition(name, definition, texts):
    model = fitted(name, texts, min_score=definition[2])
    assert ([cut(model, text) for text in texts], model.sizes) == merged_slowly(texts, *definition)


def test_merging_stops_at_the_size_even_when_it_falls():
    model = fitted("bpe", ["abcd"] * 3, vocabulary_size=2)
    assert model.sizes == [4, 3, 2]
    assert cut(model, "dabc") == ["d", "abc"]


def cheapest(text, costs, banned=None):
    best = [0.0]
    for end in range(1, len(text) + 1):
        units = ((start, text[start:end]) for start in range(end))
        best.append(min(best[s] + costs[u] for s, u in units if u in costs and u != banned))
    return best[-1]


def unigram_costs_slowly(texts, size):
    counts = Counter(t[i:j] for t in texts for i in range(len(t)) for j in range(i + 1, len(t) + 1))
    while True:
        costs = {unit: -math.log(count / counts.total()) for unit, count in counts.items()}
        longer = [unit for unit in counts if len(unit) > 1]
        surplus = min(len(longer) // 10, len(longer) - size)
        if surplus <= 0:
            return costs
        losses = {
            unit: sum(cheapest(t, costs, unit) - cheapest(t, costs) for t in texts if unit in t)
            for unit in longer
        }
        for unit in sorted(longer, key=lambda u: (round(losses[u], 9), counts[u]))[:surplus]:
            del counts[unit]


@given(texts=word_lists, size=st.integers(1, 20))
def test_unigram_drops_what_hurts_the_likelihood_least(texts, size):
    costs = unigram_costs_slowly(texts, size)
    model = fitted("unigram", texts, vocabulary_size=size)
    for text in [*texts, "".join(texts[:2])]:
        assert sum(costs[unit] for unit in cut(model, text)) == pytest.approx(cheapest(text, costs))


def peaks_slowly(texts, text, measure):
    following = [
        Counter(other[i : i + 1] for other in texts if other.startswith(text[:i]))
        for i in range(len(text) + 1)
    ]
    values = [round(measure(list(counts.values())), 9) if counts else 0 for counts in following]
    return {
        i
        for i in range(1, len(text))
        if len(following[i]) > 1 and values[i - 1] <= values[i] >= values[i + 1]
    }


@pytest.mark.parametrize(
    ("name", "measure"),
    [("lspv", len), ("lspe", entropy), ("maxdrop", lambda counts: 1 - max(counts) / sum(counts))],
)
@given(texts=word_lists, unseen=st.text("abcd", min_size=1, max_size=9))
def test_successor_models_follow_their_definition(name, measure, texts, unseen):
    model = fitted(name, texts)
    for text in [*texts, unseen]:
        backward = peaks_slowly([other[::-1] for other in texts], text[::-1], measure)
        expected = peaks_slowly(texts, text, measure) | {len(text) - i for i in backward}
        assert set(model.cuts(Word(tuple(text)))) == expected
