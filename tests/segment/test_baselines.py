"""The fast baselines against worked examples, and against their definitions spelled out."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerals import Word, segmenter
from numerals.segment.lattice import substrings
from numerals.segment.packed import Packed

word_lists = st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=12)


def fitted(name, texts, **options):
    return segmenter(name, **options).fit([Word(tuple(text)) for text in texts])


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
@settings(max_examples=40)
@given(texts=word_lists)
def test_merging_follows_its_definition(name, definition, texts):
    model = fitted(name, texts, min_score=definition[2])
    assert ([cut(model, text) for text in texts], model.sizes) == merged_slowly(texts, *definition)


def test_merging_stops_at_the_size_even_when_it_falls():
    model = fitted("bpe", ["abcd"] * 3, vocabulary_size=2)
    assert model.sizes == [4, 3, 2]
    assert cut(model, "dabc") == ["d", "abc"]


def all_cuttings(text):
    if not text:
        return [[]]
    return [[text[:i], *rest] for i in range(1, len(text) + 1) for rest in all_cuttings(text[i:])]


@given(texts=st.lists(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=4))
def test_the_lattice_agrees_with_listing_every_path(texts):
    units, lattice = substrings(Packed([Word(tuple(text)) for text in texts]))
    joined = f" {' '.join(texts)}"
    names = [joined[p : p + n] for p, n in zip(units.place, units.length, strict=True)]
    costs = np.random.default_rng(0).uniform(1, 5, len(names))
    uses, least = Counter(), []
    for text in texts:
        paths = [(sum(costs[names.index(u)] for u in path), path) for path in all_cuttings(text)]
        least.append(min(paths)[0])
        total = sum(math.exp(-cost) for cost, _ in paths)
        for cost, path in paths:
            for unit in path:
                uses[unit] += math.exp(-cost) / total
    assert lattice.cheapest(costs)[0] == pytest.approx(least)
    assert lattice.expected_uses(costs) == pytest.approx([uses[name] for name in names])


def test_unigram_finds_the_parts_that_recur_also_in_unseen_and_very_long_words():
    texts = [stem + end for stem in ("walk", "jump", "play") for end in ("", "ed", "ing", "s")]
    model = fitted("unigram", [*texts, "jump" * 62], vocabulary_size=3)
    assert model.sizes[-1] == 3
    assert cut(model, "playʘwalks") == ["play", "ʘ", "walk", "s"]


def entropy(counts):
    return -sum(n / sum(counts) * math.log(n / sum(counts)) for n in counts)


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
@settings(max_examples=40)
@given(texts=word_lists, unseen=st.text("abcd", min_size=1, max_size=9))
def test_successor_models_follow_their_definition(name, measure, texts, unseen):
    model = fitted(name, texts)
    for text in [*texts, unseen]:
        backward = peaks_slowly([other[::-1] for other in texts], text[::-1], measure)
        expected = peaks_slowly(texts, text, measure) | {len(text) - i for i in backward}
        assert set(model.cuts(Word(tuple(text)))) == expected
