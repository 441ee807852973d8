import pytest

from numerals.phonology.classes import is_tone, is_vowel, syllable_role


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
