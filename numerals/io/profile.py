"""Spelling to sounds by the user's orthography profile."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from numerals.annotation import BOUNDARY, GAP, Sounds
from numerals.errors import InputError
from numerals.io.table import Columns, read_table
from numerals.phonology.spelling import Spelled, is_spoken, without_capitals, written_words
from numerals.text import nfc

_COLUMNS = Columns(
    {"GRAPHEME": ("GRAPHEMES",), "IPA": ("MAPPING", "SEGMENTS", "TOKENS", "SOUND", "BIPA")},
    needed=("GRAPHEME",),
)
_SOUNDS = "IPA"


@dataclass(frozen=True)
class Profile:
    """Each grapheme with its sounds. `^` and `$` stand for the edges of a word."""

    mapping: tuple[tuple[str, str], ...]

    @classmethod
    def read(cls, path: Path) -> "Profile":
        mapping: dict[str, str] = {}
        for row in read_table(path, _COLUMNS):
            grapheme = nfc(row["GRAPHEME"])
            sounds = nfc(row["IPA"]) if "IPA" in row.header.positions else grapheme
            sounds = "" if sounds == "NULL" else sounds
            if grapheme and mapping.setdefault(grapheme, sounds) != sounds:
                problem = f"'{grapheme}' has other sounds further up; keep one of the two rows"
                raise InputError(problem, path, row.line)
        if not mapping:
            raise InputError("has no graphemes; add a row for each", path)
        return cls(tuple(mapping.items()))

    def spell(self, form: str) -> tuple[Spelled, list[str]]:
        """The sounds of a form, and the letters that the profile lacks, which stay as they are."""
        tokenizer, cased, anchored = _tokenizer(self)
        unknown = []

        def keep(character: str) -> str:
            if is_spoken(character) and character != "^":
                unknown.append(character)
            return character

        words: list[Sounds] = []
        for word in filter(None, written_words(form)):
            word = (
                word.lower() if not cased else word if word[0] in cased else without_capitals(word)
            )
            graphemes = tokenizer.transform(f"^{word}$" if anchored else word, error=keep)
            known = tokenizer.op.graphemes
            text = " ".join(
                known[g][_SOUNDS] if g in known else g * (g in unknown) for g in graphemes
            )
            # Lexibank profiles write `grapheme/sound`, and `+` or `_` between words.
            for part in re.split(rf"[{BOUNDARY}_]", text):
                sounds = (token.rpartition("/")[2] for token in part.split())
                words.append(tuple(sound for sound in sounds if sound not in ("", GAP)))
        return Spelled.of(words), unknown


def read_profile(path: str | os.PathLike[str] | None) -> Profile | None:
    return None if path is None else Profile.read(Path(path))


@lru_cache(maxsize=4)
def _tokenizer(profile: Profile) -> tuple[Any, set[str], bool]:
    """The tokenizer, the capitals that it knows, and whether it knows the edges of words."""
    import segments

    rules = ({"Grapheme": grapheme, _SOUNDS: sounds} for grapheme, sounds in profile.mapping)
    letters = {letter for grapheme, _ in profile.mapping for letter in grapheme}
    capitals = set(filter(str.isupper, letters))
    return segments.Tokenizer(segments.Profile(*rules)), capitals, bool(letters & {"^", "$"})
