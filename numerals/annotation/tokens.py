"""The notation of TOKENS: sounds between spaces, morphemes between `+`, `surface/underlying`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from numerals.limits import MAX_WORD_SOUNDS
from numerals.text import nfc

BOUNDARY = "+"
GAP = "-"
# Lexibank has all of these between words.
WORD_BOUNDARY = re.compile(r"(?<!\S)[_#+](?!\S)")

Sounds = tuple[str, ...]


class Level(StrEnum):
    SURFACE = "surface"
    UNDERLYING = "underlying"


class NotationError(ValueError):
    """Malformed TOKENS. `position` counts the space-separated tokens from 1."""

    def __init__(self, code: str, position: int, problem: str) -> None:
        super().__init__(code, position, problem)
        self.code, self.position, self.problem = code, position, problem

    def __str__(self) -> str:
        return f"token {self.position}: {self.problem}"


@dataclass(frozen=True, slots=True)
class Sound:
    """A surface sound over an underlying one, both in NFC; a gap is the empty string."""

    surface: str
    underlying: str
    text: str = field(compare=False)

    @classmethod
    def aligned(cls, surface: str, underlying: str) -> "Sound":
        text = surface if surface == underlying else f"{surface or GAP}/{underlying or GAP}"
        return cls(nfc(surface), nfc(underlying), text or GAP)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Morph:
    """One use of a morpheme in a word."""

    sounds: tuple[Sound, ...]
    surface: Sounds = field(init=False, repr=False, compare=False)
    underlying: Sounds = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        surface = tuple(sound.surface for sound in self.sounds if sound.surface)
        underlying = tuple(sound.underlying for sound in self.sounds if sound.underlying)
        object.__setattr__(self, "surface", surface)
        object.__setattr__(self, "underlying", underlying)

    @classmethod
    def plain(cls, sounds: Sounds) -> "Morph":
        """The same on both levels."""
        return cls(tuple(Sound.aligned(sound, sound) for sound in sounds))

    def at(self, level: Level) -> Sounds:
        return self.surface if level == Level.SURFACE else self.underlying

    def __str__(self) -> str:
        return " ".join(sound.text for sound in self.sounds)


def parse_tokens(text: str) -> tuple[Morph, ...]:
    """Read a TOKENS cell. `format_tokens` prints it back as typed, with single spaces."""
    tokens = text.split()
    if not tokens:
        raise NotationError("empty-morpheme", 1, "no sounds; write them between spaces")
    if len(tokens) - tokens.count(BOUNDARY) > MAX_WORD_SOUNDS:
        problem = f"a word may have {MAX_WORD_SOUNDS} sounds at most; write one word a row"
        raise NotationError("word-too-long", MAX_WORD_SOUNDS + 1, problem)
    morphs = []
    start = 0
    tokens.append(BOUNDARY)
    while start < len(tokens):
        end = tokens.index(BOUNDARY, start)
        if end == start:
            problem = "'+' needs a morpheme on each side; remove it or add the sounds"
            raise NotationError("empty-morpheme", min(end + 1, len(tokens) - 1), problem)
        try:
            morphs.append(_parse_morph(tuple(tokens[start:end])))
        except NotationError as error:
            raise NotationError(error.code, start + error.position, error.problem) from None
        start = end + 1
    return tuple(morphs)


def without_graphemes(segments: str) -> str:
    """Lexibank's Segments as TOKENS. There `sh/ʃ` is a grapheme and its sound."""
    if segments.startswith("["):
        segments = re.sub(r"""^\[['"]?|['"]?\]$|['"]?, ?['"]?""", " ", segments)  # a Python list
    words = WORD_BOUNDARY.split(
        re.sub(r"(?<!\S)\S*/", "", segments) if "/" in segments else segments
    )
    return f" {BOUNDARY} ".join(" ".join(word.split()) for word in words if word.strip())


def format_tokens(morphs: Iterable[Morph]) -> str:
    return f" {BOUNDARY} ".join(map(str, morphs))


def format_pieces(pieces: Iterable[Sounds]) -> str:
    """One level of a word, without the morphemes that are silent on it."""
    return f" {BOUNDARY} ".join(" ".join(piece) for piece in pieces if piece)


@lru_cache(maxsize=2**16)
def _parse_morph(tokens: tuple[str, ...]) -> Morph:
    return Morph(tuple(_parse_sound(token, position) for position, token in enumerate(tokens, 1)))


@lru_cache(maxsize=2**14)
def _parse_sound(token: str, position: int) -> Sound:
    sides = token.split("/")
    if BOUNDARY in token:
        code, problem = "glued-boundary", "has a '+' stuck to a sound; put spaces around the '+'"
    elif "_" in sides:
        code, problem = "underscore-boundary", "is no boundary here; write '+', also between words"
    elif len(sides) > 2:
        code, problem = "double-slash", "has more than one slash; write surface/underlying"
    elif "" in sides:
        code, problem = "empty-side", "lacks one side of its slash; write '-' for a gap"
    elif sides == [GAP, GAP]:
        code, problem = "double-gap", "is a gap on both levels; remove it"
    else:
        surface, underlying = ("" if side == GAP else nfc(side) for side in (sides[0], sides[-1]))
        return Sound(surface, underlying, token)
    raise NotationError(code, position, f"'{token}' {problem}")
