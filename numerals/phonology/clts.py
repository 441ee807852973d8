"""Whether a sound is one of CLTS, and which one a stranger may stand for."""

import re
import unicodedata
from functools import cache, lru_cache

from numerals.annotation import GAP
from numerals.phonology.classes import TONE_LETTERS
from numerals.text import nfc

# Cyrillic, Greek and other characters, above those of the IPA that they are mistaken for.
_LOOKALIKES = str.maketrans(
    "аеорсхуіјкѕһԁԛԝәӕӡзфεονγφǝ∫:꞉’'ˁɂɁ–—−",
    "aeopcxyijkshdqwəæʒɜɸɛovɣɸəʃːːʼʼˤʔʔ---",
    "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad",
)
# Either way of writing these is right, but a language must keep to one.
_VARIANTS = str.maketrans(
    {"ɡ": "g", "\u0361": "", "\u035c": "", "ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz"}
    | {"ʨ": "tɕ", "ʥ": "dʑ"}
)
# These are likely but not certain, so they are suggested and never repaired.
_GUESSES = str.maketrans("012345ιυλαß∂ıłšžñʸ", "⁰¹²³⁴⁵ɪʋʎɑβəɪɬʃʒɲʲ")
_TONE_MARKS = re.compile("[\u0300\u0301\u0302\u0304\u030b\u030c\u030f\u1dc4-\u1dc9]")
_DIACRITICS = re.compile(
    "^[ˈˌꜜꜛⁿᵐᵑʰʱʷˀ]+(?=.)|(?<=.)[ːˑʰʱʷʲᶣˠˤˀʼⁿˡʳʶˢ˞˔˕\u0303\u0306\u0308\u030a\u030d\u0318-\u0320"
    "\u0324\u0325\u0329\u032a\u032c\u032f\u0330\u0339-\u033d\u031a\u0348\u0349\u0353\u0361\u035c]+"
)
# A click with what accompanies it, an ejective with a velar release, or a stop with a raised ɹ.
_CLUSTER = re.compile("[gɡɢŋɴkq]?(?:[ʘǀǁǂ]|ǃǃ?)(?:[kqgɡɢ]?[xχ]?|[hʔ])|[ptdgɡ]kx|[td]ɹ")
_LONGEST_SOUND = 12


@lru_cache(maxsize=2**14)
def is_sound(text: str) -> bool:
    """The table lists no tone marks and not every combination, which CLTS itself composes."""
    if text.translate(_LOOKALIKES) != text:
        return False
    names = _clts()
    if text in names or re.fullmatch(f"[⁰¹²³⁴⁵]{{1,4}}|[{TONE_LETTERS}]{{1,4}}", text):
        return True
    if "." in text.strip("."):
        return all(map(is_sound, text.split(".")))  # EDICTOR groups sounds so.
    bare = nfc(_DIACRITICS.sub("", _TONE_MARKS.sub("", unicodedata.normalize("NFD", text))))
    return (
        bare in names
        or bool(_CLUSTER.fullmatch(bare))
        or (0 < len(bare) <= 3 and all(names.get(letter, "").endswith("vowel") for letter in bare))
    )


def without_lookalikes(sound: str) -> str:
    if is_sound(sound) or sound[0] in "'’":  # A leading apostrophe may be stress.
        return sound
    meant = nfc(unicodedata.normalize("NFD", sound).translate(_LOOKALIKES))
    return meant if meant == GAP or is_sound(meant) else sound


def plain_variant(sound: str) -> str:
    """The same for all right ways of writing one sound."""
    return sound.translate(_VARIANTS)


def likely_meant(text: str) -> str:
    """The sound, or sounds, that an unknown one suggests; empty if there are none."""
    plain = re.sub("^ʼ(?=.)", "ˈ", text.translate(_LOOKALIKES))
    if plain == "ʼ":
        return "ʔ"
    guesses = (plain.translate(_GUESSES), plain.lower(), plain.replace("h", "ʰ"))
    return next(filter(is_sound, guesses), None) or _split(plain.lower())


def _split(text: str) -> str:
    """The text as several sounds, longest first, or nothing."""
    sounds = []
    while 0 < len(text) <= 5 * _LONGEST_SOUND:
        starts = (text[:length] for length in range(min(len(text), _LONGEST_SOUND), 0, -1))
        if not (sound := next(filter(is_sound, starts), "")):
            return ""
        sounds.append(sound)
        text = text[len(sound) :]
    return " ".join(sounds)


@cache
def _clts() -> dict[str, str]:
    """Each grapheme with the name of its sound."""
    from linse.models import CLTS

    # The table also lists other alphabets, such as ASJP's capitals and digits.
    foreign = re.compile(r"[!-`]")
    return {nfc(sound): name for sound, name in CLTS.items() if not foreign.search(sound)}
