"""Spelling to sounds by the user's orthography profile."""

import os
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from numerals.annotation import GAP, Sounds
from numerals.annotation.tokens import WORD_BOUNDARY, without_graphemes
from numerals.errors import InputError
from numerals.io.headers import Columns
from numerals.io.table import read_table
from numerals.phonology.forms import Forms, Written
from numerals.phonology.spelling import Spelled, as_letter, without_capitals
from numerals.text import nfc

_COLUMNS = Columns(
    {"GRAPHEME": ("GRAPHEMES",), "IPA": ("MAPPING", "SEGMENTS", "TOKENS", "SOUND", "BIPA")},
    needed=("GRAPHEME",),
)
_SOUNDS = "IPA"
# The tokenizer would split a grapheme at a real space.
_SPACE = "␣"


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

    @cached_property
    def signs(self) -> re.Pattern[str] | None:
        """The graphemes with signs that would else be taken for markup, such as `//` or `=`."""
        graphemes = {
            inner
            for grapheme, sounds in self.mapping
            if (inner := grapheme.removeprefix("^").removesuffix("$"))
            # A bracket or comma that the profile only drops still sets off remarks and variants.
            if re.search(r"[\W_]", inner) and (sounds.strip(" +_") or re.search(r"\w|-", inner))
        }
        ordered = sorted(graphemes, key=lambda grapheme: (-len(grapheme), grapheme))
        return re.compile("|".join(map(re.escape, ordered)), re.I) if ordered else None

    def spell(self, form: str | Written) -> tuple[Spelled, list[str]]:
        """The sounds of a word, and the letters that the profile lacks, which stay as they are."""
        tokenizer, cased, anchored = _tokenizer(self)
        written = Forms(graphemes=self.signs).read(form) if isinstance(form, str) else form
        known, unknown = tokenizer.op.graphemes, []

        def keep(character: str) -> str:
            if as_letter(character) and character not in "^$":
                unknown.append(character)
            return character

        words: list[Sounds] = []
        for word in filter(None, written.words):
            word = (
                word.lower() if not cased else word if word[0] in cased else without_capitals(word)
            ).replace(" ", _SPACE)
            graphemes = tokenizer.transform(f"^{word}$" if anchored else word, error=keep)
            text = " ".join(
                known[g][_SOUNDS] if g in known else as_letter(g) * (g in unknown)
                for g in graphemes
            )
            for part in WORD_BOUNDARY.split(without_graphemes(text)):
                words.append(tuple(sound for sound in part.split() if sound != GAP))
        return Spelled.of(words), unknown


@lru_cache(maxsize=4)
def read_once(path: Path, _changed: int) -> Profile:
    """The languages of a dataset share its profile."""
    return Profile.read(path)


def read_profile(path: str | os.PathLike[str] | None) -> Profile | None:
    return None if path is None else Profile.read(Path(path))


@lru_cache(maxsize=4)
def _tokenizer(profile: Profile) -> tuple[Any, set[str], bool]:
    """The tokenizer, the capitals that it knows, and whether it knows the edges of words."""
    import segments

    rules = (
        {"Grapheme": grapheme.replace(" ", _SPACE), _SOUNDS: sounds}
        for grapheme, sounds in profile.mapping
    )
    letters = {letter for grapheme, _ in profile.mapping for letter in grapheme}
    capitals = set(filter(str.isupper, letters))
    return segments.Tokenizer(segments.Profile(*rules)), capitals, bool(letters & {"^", "$"})
