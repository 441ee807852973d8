import pytest

from numerals.mbl.inflection import Entry, Features
from numerals.mbl.inflection.notation import detect_notation


@pytest.mark.parametrize(
    ("word", "notation", "options", "expected"),
    [
        ("S P L IH1 NG", "arpabet", {}, "=|=|=|S P L|IH|NG"),
        ("K R IY0 EY1 T", "arpabet", {"stress": True}, "K R|IY|=|=|EY|T|-|+"),
        ("ˈʋɑs.ɑu.toː", "ipa", {"syllables": 3, "stress": True}, "ʋ|ɑ|s|=|ɑu|=|t|oː|=|+|-|-"),
        ("t͡s a ɪ̯ ç n̩", "ipa", {}, "t͡s|aɪ̯|=|ç|n̩|="),
        ("Baumhaus", "spelling", {"letters": 2}, "b|au|m|h|au|s|us|s"),
        ("Tu\u0308r", "spelling", {"syllables": 1}, "t|ü|r"),
        ("книга", "spelling", {}, "кн|и|=|г|а|="),
        ("pst", "spelling", {"syllables": 1}, "ps|t|="),
        ("straːt", "ipa", {"syllables": 1, "alignment": "start-peak-end"}, "str|a|ːt"),
        ("ˈʋɪn.dər", "ipa", {"alignment": "peak-valley"}, "ʋ|ɪ|nd|ə|r"),
        ("aːk", "ipa", {"alignment": "peak-valley"}, "=|=|=|aː|k"),
        ("aːk", "ipa", {"padding": "delta"}, "Δ=|Δaː|Δk|=|aː|k"),
    ],
)
def test_vectors(word, notation, options, expected):
    features = Features(**{"stress": False, "letters": 0, "gender": False, **options})
    assert features.vector(Entry(word), notation) == expected.split("|")


def test_sound_spelling_and_gender_together():
    entry = Entry("hond", gender="M", pronunciation="ˈhɔnt")
    assert Features(1, letters=1).vector(entry, "ipa") == ["h", "ɔ", "nt", "+", "d", "m"]


@pytest.mark.parametrize(
    ("words", "notation"),
    [
        (["S IH1 NG", "g ow1"], "arpabet"),
        (["sɪŋ", "kat"], "ipa"),
        (["k a t", "d o g"], "ipa"),
        (["Tür", "Vitamin A", "Haus"], "spelling"),
        (["ay", "b", "sing", "walk", "go"], "spelling"),
    ],
)
def test_notation_is_detected(words, notation):
    assert detect_notation(words) == notation
