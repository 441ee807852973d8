"""Is each sound one of CLTS, and written with the right characters?"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from numerals.annotation import GAP, Corpus, Row, System, nfc
from numerals.errors import Finding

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
    "^[ˈˌꜜꜛⁿᵐᵑʰˀ]+(?=.)|(?<=.)[ːˑʰʱʷʲˠˤˀʼⁿˡ˞\u0303\u0306\u0308\u030a\u030d\u0318-\u0320\u0324\u0325"
    "\u0329\u032a\u032c\u032f\u0330\u0339-\u033d\u031a\u0361\u035c]+"
)
_LONGEST_SOUND = 12


@dataclass(frozen=True)
class Inventory:
    """The sounds of a language, each with the row where it first stands."""

    counts: Counter[str]
    rows: dict[str, Row]

    @classmethod
    def of(cls, system: System) -> "Inventory":
        inventory = cls(Counter(), {})
        for numeral in system.numerals:
            morphs = numeral.annotation.morphs if numeral.annotation else ()
            sounds = dict.fromkeys(s for morph in morphs for s in morph.surface + morph.underlying)
            if numeral.malformed:
                pieces = re.findall(r"[^\s/+_]+", nfc(numeral.row["TOKENS"]))
                sounds = dict.fromkeys(piece for piece in pieces if piece != GAP)
            inventory.counts.update(sounds.keys())
            for sound in sounds:
                inventory.rows.setdefault(sound, numeral.row)
        return inventory

    def is_ipa(self) -> bool:
        """False for a list in another script, whose letters are no mistakes."""
        strange = sum(not is_sound(sound) for sound in self.counts)
        return strange < 6 or 2 * strange < len(self.counts)

    def respellings(self) -> dict[str, str]:
        """The sounds that only look like another, with that other."""
        meant = {sound: _without_lookalikes(sound) for sound in self.counts}
        usual: dict[str, str] = {}
        for sound, _ in self.counts.most_common():
            usual.setdefault(meant[sound].translate(_VARIANTS), meant[sound])
        meant = {sound: usual[other.translate(_VARIANTS)] for sound, other in meant.items()}
        return {sound: other for sound, other in meant.items() if sound != other and self.is_ipa()}


def sounds_are_known(corpus: Corpus) -> Iterator[Finding]:
    """Each sound is reported once a language."""
    for system in corpus.systems:
        inventory = Inventory.of(system)
        unknown = [sound for sound in inventory.counts if not is_sound(sound)]
        if not inventory.is_ipa():
            message = (
                f"most sounds are not in CLTS, such as '{unknown[0]}'; "
                "write IPA, with spaces between the sounds"
            )
            yield inventory.rows[unknown[0]].warning("TOKENS", "unknown-sound", message)
            continue
        respellings = inventory.respellings()
        for sound in dict.fromkeys([*respellings, *unknown]):
            row, count = inventory.rows[sound], inventory.counts[sound]
            named = f"'{sound}'" + (f" (in {count} words)" if count > 1 else "")
            if (meant := respellings.get(sound)) and is_sound(sound):
                message = f"{named} is written '{meant}' elsewhere in this language; write that"
                yield row.warning("TOKENS", "lookalike", message)
            elif meant:
                odd = ", ".join(_described(letter) for letter in sound if letter not in meant)
                message = (
                    f"{named} only looks like '{meant}'{odd and ': it has ' + odd}; write '{meant}'"
                )
                yield row.warning("TOKENS", "lookalike", message)
            else:
                message = f"{named} is no sound in CLTS; {_remedy(sound)}"
                yield row.warning("TOKENS", "unknown-sound", message)


@lru_cache(maxsize=2**14)
def is_sound(text: str) -> bool:
    """The table lists no tone marks and not every combination, which CLTS itself composes."""
    if text.translate(_LOOKALIKES) != text:
        return False
    names = _clts()
    if text in names or re.fullmatch("[⁰¹²³⁴⁵]{1,4}|[˥˦˧˨˩]{1,4}", text):
        return True
    if "." in text.strip("."):
        return all(map(is_sound, text.split(".")))  # EDICTOR groups sounds so.
    bare = nfc(_DIACRITICS.sub("", _TONE_MARKS.sub("", unicodedata.normalize("NFD", text))))
    return bare in names or (
        0 < len(bare) <= 3 and all(names.get(letter, "").endswith("vowel") for letter in bare)
    )


@cache
def _clts() -> dict[str, str]:
    """Each grapheme with the name of its sound."""
    from linse.models import CLTS

    # The table also lists other alphabets, such as ASJP's capitals and digits.
    foreign = re.compile(r"[!-`]")
    return {nfc(sound): name for sound, name in CLTS.items() if not foreign.search(sound)}


def _without_lookalikes(sound: str) -> str:
    if is_sound(sound) or sound[0] in "'’":  # A leading apostrophe may be stress.
        return sound
    meant = nfc(unicodedata.normalize("NFD", sound).translate(_LOOKALIKES))
    return meant if meant == GAP or is_sound(meant) else sound


def _described(letter: str) -> str:
    return f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()


def _remedy(sound: str) -> str:
    if re.search("[?\ufffd]|[ÃÉÊË][^a-z]", sound):
        return "if saving garbled it, go back to the original and save that as UTF-8 or xlsx"
    if unicodedata.combining(sound[0]):
        return "join this diacritic to its letter"
    plain = re.sub("^ʼ(?=.)", "ˈ", sound.translate(_LOOKALIKES))
    guesses = (plain.translate(_GUESSES), plain.lower(), plain.replace("h", "ʰ"))
    likely = next(filter(is_sound, guesses), None) or _split(plain.lower())
    likely = "ʔ" if plain == "ʼ" else likely
    return f"did you mean '{likely}'?" if likely else "write it in IPA"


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
