import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numerals.annotation import Annotation, Level
from numerals.errors import InputError
from numerals.io.profile import Profile
from numerals.phonology.spelling import breaks_in, spell


def shown(spelled):
    return " ".join("| " * (i in spelled.breaks) + s for i, s in enumerate(spelled.sounds))


@pytest.mark.parametrize(
    ("form", "sounds"),
    [
        ("on  üç", "o n | ü ç"),
        ("Vingt-et-un", "v i n g t | e t | u n"),
        ("DOS", "d o s"),
        ("ŋɯ31 tsʰei53", "ŋ ɯ 31 | t sʰ e i 53"),
        ("ma˥˩ni³³", "m a ˥˩ n i ³³"),
        ("t͡ʃaːr", "t͡ʃ aː r"),
        ("sa.ˈᵐpu.lu", "s a ᵐp u l u"),
        ("ka'i'", "k a ' i '"),
        ("ka?i?", "k a ʔ i ʔ"),
        ("k'an", "k' a n"),
        ("ɡéssá(t)", "ɡ é s s á t"),
        ("(le=) tuka", "l e | t u k a"),
        ("kõ(o/h)mi", "k õ o m i"),
        ("tolu (tol)", "t o l u"),
        ("ein / eins", "e i n"),
        ("ein, eins", "e i n"),
        ("bras, bras", "b r a s | b r a s"),
        ("/tu/", "t u"),
        ("два", "д в а"),
        ("二十三", "二 十 三"),
        ("बीस", "ब ी स"),
        ("?", ""),
    ],
)
def test_a_form_is_split(form, sounds):
    assert shown(spell(form)) == sounds
    assert shown(spell(unicodedata.normalize("NFD", form))) == sounds


@given(st.text(max_size=12) | st.text("ab'ʰ́͡ᵐ5 -+/_(),.ˈ", max_size=12))
def test_any_text_gives_sounds_that_tokens_can_hold(form):
    sounds, breaks = spell(form)
    assert all(0 < position < len(sounds) for position in breaks)
    if sounds:
        assert Annotation.parse(" ".join(sounds)).sounds(Level.SURFACE) == sounds


def test_spaces_are_found_among_given_sounds():
    assert breaks_in(("ts", "ai", "n", "a"), "tsai na") == {2}
    assert breaks_in(("ts", "ai", "n", "a"), "zei na") == set()


def test_a_profile_maps_graphemes_and_names_what_it_lacks(table):
    pairs = {"sch": "ʃ", "ei": "aɪ", "h": "NULL", "x": "k s", "^s": "z", "s": "s", "n": "ñ/n"}
    rows = [{"Grapheme": grapheme, "IPA": sounds} for grapheme, sounds in pairs.items()]
    spelled, unknown = Profile.read(table(rows)).spell("Eischh sxs-nq?")
    assert (shown(spelled), unknown) == ("aɪ ʃ | z k s s | n q", ["q"])


def test_a_profile_that_contradicts_itself_is_refused(table):
    with pytest.raises(InputError, match=r":3: 'a' has other sounds"):
        Profile.read(table([{"Grapheme": "a", "IPA": "a"}, {"Grapheme": "a", "IPA": "e"}]))
