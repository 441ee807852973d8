"""The classes of a sound, in IPA or in a spelling."""

import unicodedata
from collections.abc import Callable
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
    # linse warns when it knows no sound of a word, so each is asked for beside one that it knows.
    narrow, wide = (_soundclass()([letter, "a"], name, slash=False)[0] for name in ("sca", "dolgo"))
    if not wide.isascii():
        narrow = wide = letter
    return Kin(sound, letter, narrow, _VOWEL if letter[0] in _GREEK_AND_CYRILLIC_VOWELS else wide)


def is_vowel(sound: str) -> bool:
    return kin(sound).wide == _VOWEL


def is_tone(sound: str) -> bool:
    return kin(sound).wide == _TONE


def has_vowel(sounds: Sounds) -> bool:
    return any(map(is_vowel, sounds))


def is_syllabic(sound: str) -> bool:
    """A vowel, or a sign of an unknown script, which may be a whole syllable."""
    _, letter, _, wide = kin(sound)
    return wide in (_VOWEL, letter) and wide != _TONE


def syllable_role(sound: str) -> str:
    """V for a vowel or syllabic consonant, G for a vowel marked as a glide, C for the rest."""
    letters = unicodedata.normalize("NFD", sound)
    if is_vowel(letters[0]):
        return "G" if _NON_SYLLABIC.intersection(letters[1:2]) else "V"
    return "V" if _SYLLABIC.intersection(letters) else "C"


@cache
def _soundclass() -> Callable[..., list[str]]:
    from unittest.mock import patch

    # linse reads a table in the locale's encoding, which fails where that is not UTF-8.
    with patch("io.text_encoding", lambda encoding, *_: encoding or "utf-8"):
        from linse.annotate import soundclass
    classes: Callable[..., list[str]] = soundclass
    return classes
