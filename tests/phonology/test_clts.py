import pytest

from numerals.phonology.clts import is_sound
from numerals.text import nfc


@pytest.mark.parametrize("sound", ["ǂkxʼ", "gǁqʰ", "ⁿǀʰ", "ts͈", "ʷk", "tʃᶣʰ", "kʳ"])
def test_clicks_and_rare_diacritics_are_sounds(sound):
    assert is_sound(sound)


@pytest.mark.parametrize("text", ["ǂǁ", "ǀs", "kxt", "ß", "ʳ"])
def test_other_sequences_are_not(text):
    assert not is_sound(text)


def test_every_sound_of_clts_is_known(shared_data, read):
    sounds = [nfc(row["GRAPHEME"]) for row in read(shared_data / "clts-sounds.tsv")]
    assert len(sounds) == 8765
    assert [sound for sound in sounds if not is_sound(sound)] == []
