import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerals.annotation import Annotation, Level, NotationError, format_tokens, parse_tokens
from numerals.limits import MAX_WORD_SOUNDS

SIDES = st.sampled_from(["a", "tʃ", "aː", "a\u0303", "ã", "⁵⁵", "a.i"])
SOUNDS = SIDES | st.builds("{}/{}".format, SIDES, SIDES | st.just("-")) | SIDES.map("-/{}".format)
WORDS = st.lists(st.lists(SOUNDS, min_size=1, max_size=5), min_size=1, max_size=5)


@settings(max_examples=500)
@given(st.text() | st.text("ab+-/_ \t\u00a0\u0303"))
def test_any_text_prints_back_or_is_refused_with_a_place(text):
    try:
        morphs = parse_tokens(text)
    except NotationError as error:
        assert 1 <= error.position <= max(len(text.split()), 1)
        assert str(error).startswith(f"token {error.position}: ")
    else:
        assert format_tokens(morphs) == " ".join(text.split())
        assert parse_tokens(format_tokens(morphs)) == morphs


@given(WORDS)
def test_each_level_has_its_side_of_the_slashes(morphs):
    annotation = Annotation.parse(" + ".join(map(" ".join, morphs)))
    for level, side in ((Level.SURFACE, 0), (Level.UNDERLYING, -1)):
        sides = [[sound.split("/")[side] for sound in morph] for morph in morphs]
        expected = [[unicodedata.normalize("NFC", s) for s in morph if s != "-"] for morph in sides]
        assert list(map(list, annotation.pieces(level))) == expected


@given(WORDS, st.sampled_from(["a/b/c", "-/-", "a+", "_", "/a"]), st.data())
def test_the_place_is_that_of_the_bad_token(morphs, bad, data):
    tokens = " + ".join(map(" ".join, morphs)).split()
    place = data.draw(st.integers(0, len(tokens)))
    tokens.insert(place, bad)
    with pytest.raises(NotationError) as refusal:
        parse_tokens(" ".join(tokens))
    assert refusal.value.position == place + 1


def test_the_longest_word():
    assert len(parse_tokens("a " * MAX_WORD_SOUNDS)[0].sounds) == MAX_WORD_SOUNDS
    with pytest.raises(NotationError, match="at most"):
        parse_tokens("a " * (MAX_WORD_SOUNDS + 1))
