"""A word as a feature vector, aligned at its end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from numerals.errors import InputError
from numerals.mbl.inflection.lexicon import Entry
from numerals.mbl.inflection.notation import Syllable, parse, syllables
from numerals.mbl.settings import choice

EMPTY = "="
PADDINGS = ("empty", "delta")
MAX_SYLLABLES, MAX_LETTERS = 8, 20

# The slots of a syllable, given the onset of the next one.
ALIGNMENTS: dict[str, Callable[[Syllable, str], tuple[str, ...]]] = {
    "onset-nucleus-coda": lambda s, _: (s.onset, s.peak + s.glide, s.coda),
    "start-peak-end": lambda s, _: (s.onset, s.peak, s.glide + s.coda),
    "peak-valley": lambda s, following: (s.peak + s.glide, s.coda + following),
}


@dataclass(frozen=True)
class Features:
    """What the learner is told about a word; docs/inflection.md defines the terms."""

    syllables: int = 2
    alignment: str = "onset-nucleus-coda"
    padding: str = "empty"
    stress: bool = True
    letters: int = 4
    gender: bool = True

    def __post_init__(self) -> None:
        choice("alignment", self.alignment, ALIGNMENTS)
        choice("padding", self.padding, dict.fromkeys(PADDINGS))
        if not (1 <= self.syllables <= MAX_SYLLABLES and 0 <= self.letters <= MAX_LETTERS):
            raise InputError(f"use 1-{MAX_SYLLABLES} syllables and 0-{MAX_LETTERS} final letters")

    def vector(self, entry: Entry, notation: str) -> list[str]:
        """`notation` is that of the entry's pronunciation, or else of its word."""
        last = syllables(entry.pronunciation or entry.word, notation)[-self.syllables :]
        slots = ALIGNMENTS[self.alignment]
        values = [last[0].onset] if self.alignment == "peak-valley" else []
        for place, syllable in enumerate(last, 1):
            values += slots(syllable, last[place].onset if place < len(last) else "")
        values = [value or EMPTY for value in values]
        width = len(slots(last[0], ""))
        missing = self.syllables - len(last)
        vector = self._padding(values[:width]) * missing + values
        if self.stress:
            vector += [EMPTY] * missing + ["+" if syllable.stressed else "-" for syllable in last]
        if self.letters:
            vector += self._endings(entry, notation)
        if self.gender:
            vector.append(entry.gender.lower() or EMPTY)
        return vector

    def _padding(self, first: Sequence[str]) -> list[str]:
        return [f"Δ{value}" if self.padding == "delta" else EMPTY for value in first]

    def _endings(self, entry: Entry, notation: str) -> list[str]:
        """The last letter, the last two letters, and so on."""
        text = entry.word.lower()
        if notation == "spelling" or entry.pronunciation:
            return [text[-length:] for length in range(self.letters, 0, -1)]
        sounds = parse(entry.word, notation).segments
        return [" ".join(sounds[-length:]) for length in range(self.letters, 0, -1)]
