"""A list's words as strings for the rules: as they are spelled, or with a character a sound."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from numerals.annotation import Sounds
from numerals.annotation.analysis import Entry
from numerals.grammar.frames import SEPARATORS
from numerals.phonology.classes import is_vowel

_PRIVATE_USE = 0xF0000


@dataclass(frozen=True)
class Notation:
    """`sounds` says what a character stands for. A `capitalised` list is kept in lower case."""

    words: Mapping[int, tuple[str, ...]]
    sounds: Mapping[int, str] = field(default_factory=dict)
    capitalised: bool = False

    @property
    def vowels(self) -> frozenset[str]:
        letters = set("".join(chain.from_iterable(self.words.values()))).difference(SEPARATORS)
        return frozenset(letter for letter in letters if is_vowel(self.text(letter)))

    def text(self, string: str) -> str:
        return string.translate(self.sounds) if self.sounds else string

    def form(self, word: str) -> str:
        if self.sounds:
            return word.translate(self.sounds)
        return word[:1].title() + word[1:] if self.capitalised else word

    def sounds_of(self, word: str) -> Sounds:
        return tuple([self.sounds.get(ord(letter), letter) for letter in word if letter != " "])


def in_spelling(entries: Sequence[Entry]) -> Notation:
    words = [(entry.number, entry.form) for entry in entries if entry.form]
    # Only the first word of a phrase has its capital from where it stands.
    capitals = sum(form[0].isupper() for _, form in words)
    inner = sum(not form[1:].islower() for _, form in words)
    if capitalised := capitals > 0.8 * len(words) and inner < 0.2 * len(words):
        words = [(number, form[0].lower()[0] + form[1:]) for number, form in words]
    return Notation(_by_number(words), capitalised=capitalised)


def in_sounds(entries: Sequence[Entry], spaced: bool) -> Notation:
    clusters = sorted({sound for entry in entries for sound in entry.sounds if len(sound) > 1})
    letters = {sound: chr(code) for code, sound in enumerate(clusters, _PRIVATE_USE)}

    def written(entry: Entry) -> str:
        return "".join(
            " " * (spaced and place in entry.breaks) + letters.get(sound, sound)
            for place, sound in enumerate(entry.sounds)
        )

    words = _by_number((entry.number, written(entry)) for entry in entries)
    return Notation(words, {ord(letter): sound for sound, letter in letters.items()})


def _by_number(words: Iterable[tuple[int, str]]) -> dict[int, tuple[str, ...]]:
    variants: dict[int, dict[str, None]] = defaultdict(dict)
    for number, word in words:
        variants[number][word] = None
    return {number: tuple(found) for number, found in variants.items()}
