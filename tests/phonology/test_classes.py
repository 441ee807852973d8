import pytest

from numerals.phonology.classes import is_tone, is_vowel, kin, syllable_role


@pytest.mark.parametrize(
    ("sounds", "role"),
    [
        ("a ə ǝ ɿ ã ɔː y Ä и ы α ή υ ύ", "V"),
        ("n̩ r̩", "V"),
        ("i̯ й", "G"),
        ("p tʃ ŋ ʔ j w д λ ⁵⁵", "C"),
    ],
)
def test_the_role_in_a_syllable(sounds, role):
    assert {syllable_role(sound) for sound in sounds.split()} == {role}


def test_vowels_and_tones():
    sounds = ["aː", "у", "k", "⁵⁵", "˥˩", "n̩"]
    assert list(filter(is_vowel, sounds)) == ["aː", "у"]
    assert list(filter(is_tone, sounds)) == ["⁵⁵", "˥˩"]


def test_classes_are_those_of_linse():
    from linse.annotate import soundclass

    sounds = ["p", "tʃ", "ɡ", "ł", "ǝ", "ɚ", "ŋm", "!"]
    assert [kin(sound).narrow for sound in sounds] == soundclass(sounds, "sca")
    assert [kin(sound).wide for sound in sounds] == soundclass(sounds, "dolgo")
    assert kin("十") == ("十",) * 4
