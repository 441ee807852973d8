"""What every segmenter promises."""

import copy
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerals import InputError, Word, segmenter
from numerals.segment import MODELS, Example, SupervisedSegmenter

NAMES = [*MODELS, "lspe:rule=rise", "lsv:rule=threshold:threshold=1", "bpe:vocabulary_size=12"]
DIGITS = ["ka", "lum", "tiso", "ne", "wari", "po", "sek", "dua", "fin"]


def spelled(number):
    tens, units = divmod(number, 10)
    parts = (
        [DIGITS[tens - 1]] * (tens > 1) + ["bol"] * (tens > 0) + [DIGITS[units - 1]] * (units > 0)
    )
    return Word(tuple("".join(parts)), number)


WORDS = [spelled(number) for number in range(1, 41)]
UNSEEN = [spelled(57), Word(("ʘ",), 100), Word(("ʘ", "tsʰ", "k", "a", "ʘ"), 101)]
word_lists = st.lists(
    st.builds(
        Word,
        st.lists(st.sampled_from(["a", "aː", "tʃ"]), min_size=1, max_size=7).map(tuple),
        st.integers(0, 120),
    ),
    max_size=8,
)


def trained(model, words):
    assert model.fit(words) is model
    if isinstance(model, SupervisedSegmenter):
        model.learn([Example(word, frozenset({1})) for word in words])
    return model


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=15)
@given(words=word_lists)
def test_pieces_rejoin_for_seen_and_unseen_words(name, words):
    model = trained(segmenter(name), words)
    for word in [*words, *UNSEEN]:
        pieces = model.segment(word)
        assert all(pieces)
        assert sum(pieces, ()) == word.sounds
        assert len(model.labels(word)) == len(pieces)


@pytest.mark.parametrize("name", NAMES)
def test_fitting_starts_afresh_and_repeats(name):
    fresh = trained(segmenter(name), WORDS)
    reused = trained(trained(segmenter(name), UNSEEN), WORDS)
    expected = [fresh.segment(word) for word in WORDS + UNSEEN]
    assert [reused.segment(word) for word in WORDS + UNSEEN] == expected


@pytest.mark.parametrize("name", NAMES)
def test_fitting_is_silent_and_leaves_global_state_alone(name, capsys):
    model = copy.deepcopy(segmenter(name))
    state = random.getstate()
    trained(model, WORDS)
    assert random.getstate() == state
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("name", ["lspe", "affix", "morfessor", "bpe:vocabulary_size=10"])
def test_an_unseen_word_is_cut_into_known_parts(name):
    pieces = trained(segmenter(name), WORDS).segment(spelled(57))
    assert len(pieces) > 1
    assert {"wari", "sek"} & {"".join(piece) for piece in pieces}


def test_a_word_cannot_carry_a_boundary():
    with pytest.raises(ValueError, match="no boundaries"):
        Word(("a", "+", "b"))
    with pytest.raises(TypeError):
        Word("a b")


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("lspx", "unknown model"),
        ("lse:rules=rise", "no setting 'rules'"),
        ("lse:rule=fall", "none of peak"),
        ("lse:rule=threshold", "go together"),
        ("bpe:vocabulary_size=0", "1 or more"),
        ("morfessor:seed=many", "whole number"),
    ],
)
def test_wrong_settings_are_refused_by_name(name, complaint):
    with pytest.raises(InputError, match=complaint):
        segmenter(name)


@pytest.mark.parametrize("name", sorted(MODELS.keys() - {"mbl"}))
def test_a_model_that_is_not_fitted_says_so(name):
    with pytest.raises(AttributeError, match="call fit first"):
        segmenter(name).segment(WORDS[20])


def test_a_fitted_model_is_not_told_to_fit():
    with pytest.raises(AttributeError, match=r"'_segmnet'$"):
        _ = segmenter("affix").fit(WORDS)._segmnet
