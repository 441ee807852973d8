"""From a written FORM, in IPA or any spelling, to sounds and the places of its spaces."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from linse.segment import ipa

from numerals.annotation import Sounds
from numerals.phonology.classes import STRESS_AND_SYLLABLE_MARKS, TONE_LETTERS, is_vowel
from numerals.phonology.forms import Forms, Written
from numerals.text import nfc

_TONES = "0123456789⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉⁻" + TONE_LETTERS
_APOSTROPHES = "'’‘`´"
_LEADING = _APOSTROPHES + "ᵐⁿᵑᶮᶯᶰꜜꜛ"
_LENGTH = ":·"
# Practical spellings use these signs as letters.
_SIGNS = _APOSTROPHES + _LENGTH + '!@&%°⊙"׳״'
# What a typewriter has for a glottal stop and for clicks, where TOKENS could not hold that sign.
_TYPED = {"?": "ʔ", "//": "ǁ", "||": "ǁ", "/": "ǀ", "=": "ǂ", "#": "ǂ"}
_TYPED_LETTER = re.compile("|".join(map(re.escape, _TYPED)))


class Spelled(NamedTuple):
    """`breaks` count the sounds before each space or hyphen."""

    sounds: Sounds
    breaks: frozenset[int]

    @classmethod
    def of(cls, words: Iterable[Sounds]) -> "Spelled":
        spoken = [word for word in words if word]
        sounds = tuple([sound for word in spoken for sound in word])
        return cls(sounds, frozenset(accumulate(map(len, spoken[:-1]))))


def spell(form: str | Written) -> Spelled:
    """The sounds of a word. Text is read as a cell that stands in no list."""
    written = Forms([(None, form)]).read(form) if isinstance(form, str) else form
    return Spelled.of(map(_sounds, written.words))


def without_capitals(word: str) -> str:
    """A capital inside a word is a sound of its own in some transcriptions, so it stays."""
    return word.lower() if word.isupper() else word[:1].lower() + word[1:]


def as_letter(character: str) -> str:
    """A character as TOKENS can hold it; nothing for punctuation and stress."""
    return _TYPED.get(character, character * _is_spoken(character))


@lru_cache(maxsize=2**12)
def _is_spoken(character: str) -> bool:
    category = unicodedata.category(character)
    return character not in STRESS_AND_SYLLABLE_MARKS and (
        category[0] in "LMN" or category in ("Sk", "Sm", "Sc", "Co") or character in _SIGNS
    )


@lru_cache(maxsize=2**12)
def _modifies(character: str) -> bool:
    if character in _TONES + _LEADING + "ʻ":
        return False
    # The vowel signs of Indic scripts have no combining class, and are sounds of their own.
    return (
        unicodedata.combining(character) > 0
        or unicodedata.category(character) in ("Lm", "Sk")
        or character in _LENGTH + "~"
    )


@lru_cache(maxsize=2**14)
def _sounds(word: str) -> Sounds:
    word = _TYPED_LETTER.sub(lambda sign: _TYPED[sign[0]], word)
    letters = nfc(without_capitals("".join(filter(_is_spoken, word))))
    if not any(map(str.isalnum, letters)) and "Co" not in map(unicodedata.category, letters):
        return ()
    sounds = ipa(
        letters,
        diacritics=set(filter(_modifies, letters)),
        tones=_TONES,
        stress=_LEADING,
        merge_vowels=False,
    )
    for index in range(1, len(sounds)):
        # After a stop or at the end, an apostrophe belongs to the sound before it.
        mark, rest = sounds[index][0], sounds[index][1:]
        if mark in _LEADING and (
            not rest or (mark in _APOSTROPHES and sounds[index - 1] in "ptkqc")
        ):
            sounds[index - 1 : index + 1] = sounds[index - 1] + mark, rest
    return tuple([nfc(part) for sound in sounds if sound for part in _glottal_stops(sound)])


def _glottal_stops(sound: str) -> list[str]:
    """Beside a vowel, an apostrophe is a sound of its own."""
    vowel = sound.strip(_APOSTROPHES)
    if vowel == sound or not vowel or not is_vowel(vowel[0]):
        return [sound]
    return [part for part in sound.partition(vowel) if part]


def breaks_in(sounds: Sounds, form: str | Written) -> frozenset[int]:
    """Where the spaces of a form fall among given sounds, if the form spells just those."""
    written = spell(form)
    if not written.breaks or "".join(written.sounds) != "".join(sounds):
        return frozenset()
    ends = list(accumulate(map(len, written.sounds)))
    spaces = {ends[position - 1] for position in written.breaks}
    return frozenset(i for i, end in enumerate(accumulate(map(len, sounds)), 1) if end in spaces)


def regrouped(spelled: Spelled, units: frozenset[str]) -> Spelled:
    """Join letters into the sounds that the user writes as one, such as `ts` and `ai`."""
    words: list[Sounds] = []
    longest = max(map(len, units), default=1)
    start = 0
    for stop in (*sorted(spelled.breaks), len(spelled.sounds)):
        word = []
        while start < stop:
            ends = range(min(stop, start + longest), start + 1, -1)
            end = next((e for e in ends if "".join(spelled.sounds[start:e]) in units), start + 1)
            word.append("".join(spelled.sounds[start:end]))
            start = end
        words.append(tuple(word))
    return Spelled.of(words)
