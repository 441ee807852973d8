"""The classes of a sound, in IPA or in a spelling."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from numerals.annotation import Sounds

TONE_LETTERS = "˥˦˧˨˩"
STRESS_AND_SYLLABLE_MARKS = "ˈˌ."

_VOWEL, _TONE = "V", "1"
_GREEK_AND_CYRILLIC_VOWELS = frozenset("αεηιουωаеиоуыэюяіє")
_SYLLABIC, _NON_SYLLABIC = frozenset("\u0329\u030d"), frozenset("\u032f\u0311\u0306")


class Kin(NamedTuple):
    """Ever wider classes around a sound: without its diacritics, in SCA, and Dolgopolsky's."""

    sound: str
    letter: str
    narrow: str
    wide: str


@lru_cache(maxsize=2**14)
def kin(sound: str) -> Kin:
    plain = unicodedata.normalize("NFD", sound.casefold())
    if plain[0].isdigit() or plain[0] in TONE_LETTERS:
        return Kin(sound, _TONE, _TONE, _TONE)
    letter = "".join(c for c in plain if unicodedata.category(c) in ("Ll", "Lo")) or plain
    narrow, wide = _classes(letter)
    return Kin(sound, letter, narrow, _VOWEL if letter[0] in _GREEK_AND_CYRILLIC_VOWELS else wide)


def is_vowel(sound: str) -> bool:
    return kin(sound).wide == _VOWEL


def is_tone(sound: str) -> bool:
    return kin(sound).wide == _TONE


def has_vowel(sounds: Sounds) -> bool:
    return any(map(is_vowel, sounds))


def is_syllabic(sound: str) -> bool:
    """A vowel, or a sign of an unknown script without capitals, which may be a whole syllable."""
    _, letter, _, wide = kin(sound)
    return wide == _VOWEL or (wide == letter != _TONE and not letter.islower())


def syllable_role(sound: str) -> str:
    """V for a vowel or syllabic consonant, G for a vowel marked as a glide, C for the rest."""
    letters = unicodedata.normalize("NFD", sound)
    if is_vowel(letters[0]):
        return "G" if _NON_SYLLABIC.intersection(letters[1:2]) else "V"
    return "V" if _SYLLABIC.intersection(letters) else "C"


def _classes(letters: str) -> tuple[str, str]:
    """Those of the longest stretch that linse's tables have; unknown letters are their own."""
    from linse.models import MODELS
    from linse.subsequence import substrings

    parts = substrings(letters.translate(_normal_letters()))
    narrow, wide = (
        next((model[part] for part in parts if part in model), letters)
        for model in (MODELS["sca"], MODELS["dolgo"])
    )
    return narrow, wide


@cache
def _normal_letters() -> dict[int, str]:
    # linse.annotate reads this table in the locale's encoding, and fails where that is not UTF-8.
    from linse.util import data_path

    lines = data_path("normalize.tsv").read_text(encoding="utf-8").splitlines()
    return {ord(typed): normal for typed, normal in map(str.split, lines) if len(typed) == 1}
