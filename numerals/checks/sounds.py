"""Is each sound one of CLTS, and written with the right characters?"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from numerals.annotation import GAP, Corpus, Row, System
from numerals.errors import Finding
from numerals.phonology.clts import is_sound, likely_meant, plain_variant, without_lookalikes
from numerals.phonology.forms import LONGEST_FORM
from numerals.phonology.spelling import spell
from numerals.text import nfc

# Letters of the IPA that no common spelling has taken up.
_ONLY_IPA = re.compile("[ɐɑɒɕɜɟɡɤɦɪɬɭɯɲɳɸɹɽɾʀʁʂʃʈʊʌʎʏʐʑʔʕʰʲʷˈː]")


@dataclass(frozen=True)
class SoundInventory:
    """The sounds of a language, each with the row where it first stands.

    `letters` are those that repeat a FORM in a practical spelling, which nobody takes for IPA.
    """

    counts: Counter[str]
    rows: dict[str, Row]
    letters: set[str]

    @classmethod
    def of(cls, system: System) -> "SoundInventory":
        inventory = cls(Counter(), {}, set())
        cells = (n.form + n.row["TOKENS"] + n.row["IPA"] for n in system.numerals)
        is_spelling = not any(map(_ONLY_IPA.search, cells))
        for numeral in system.numerals:
            morphs = numeral.annotation.morphs if numeral.annotation else ()
            sounds = dict.fromkeys(s for morph in morphs for s in morph.surface + morph.underlying)
            if numeral.malformed:
                pieces = re.findall(r"[^\s/+_]+", nfc(numeral.row["TOKENS"]))
                sounds = dict.fromkeys(piece for piece in pieces if piece != GAP)
            inventory.counts.update(sounds.keys())
            for sound in sounds:
                inventory.rows.setdefault(sound, numeral.row)
            strange = is_spelling and [sound for sound in sounds if not is_sound(sound)]
            if strange and 0 < len(numeral.form) <= LONGEST_FORM:
                spelling = "".join(spell(numeral.form).sounds)
                inventory.letters.update(sound for sound in strange if sound in spelling)
        return inventory

    def is_ipa(self) -> bool:
        """False for a list in another script, whose letters are no mistakes."""
        strange = sum(not is_sound(sound) for sound in self.counts)
        return strange < 6 or 2 * strange < len(self.counts)

    def is_checked(self, sound: str) -> bool:
        """A Cyrillic letter among Latin ones is a slip in a spelling too."""
        is_stray = "CYRILLIC" in unicodedata.name(sound[0], "") and self._is_latin
        return is_stray or sound not in self.letters

    @cached_property
    def _is_latin(self) -> bool:
        return 2 * sum(sound[0].isascii() for sound in self.counts) > len(self.counts)

    def respellings(self) -> dict[str, str]:
        """The sounds that only look like another, with that other."""
        meant = {s: without_lookalikes(s) if self.is_checked(s) else s for s in self.counts}
        usual: dict[str, str] = {}
        for sound, _ in self.counts.most_common():
            usual.setdefault(plain_variant(meant[sound]), meant[sound])
        meant = {sound: usual[plain_variant(other)] for sound, other in meant.items()}
        return {sound: other for sound, other in meant.items() if sound != other and self.is_ipa()}


def sounds_are_known(corpus: Corpus) -> Iterator[Finding]:
    """Each sound is reported once a language."""
    for system in corpus.systems:
        inventory = SoundInventory.of(system)
        unknown = [s for s in inventory.counts if not is_sound(s) and inventory.is_checked(s)]
        if unknown and not inventory.is_ipa():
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


def _described(letter: str) -> str:
    return f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()


def _remedy(sound: str) -> str:
    if re.search("[?\ufffd]|[ÃÉÊË][^a-z]", sound):
        return "if saving garbled it, go back to the original and save that as UTF-8 or xlsx"
    if unicodedata.combining(sound[0]):
        return "join this diacritic to its letter"
    likely = likely_meant(sound)
    return f"did you mean '{likely}'?" if likely else "write it in IPA"
