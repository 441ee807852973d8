"""What the model is given for a word, and what it gives back."""

from dataclasses import dataclass
from itertools import pairwise

from numerals.annotation import Annotation, Sounds
from numerals.annotation.formula import Formula, Value
from numerals.errors import InputError

# The longest number words in published lists have about a hundred.
MAX_SOUNDS = 150


@dataclass(frozen=True, slots=True)
class Entry:
    """One word for one number.

    `breaks` are the positions at which its written form has a space or hyphen. `known` is the
    user's own annotation of these surface sounds: it is kept, and guides the other words.
    `form` is the word as it is spelled, without remarks, or empty if the list has only sounds.
    `glosses` are the user's for a word that is not cut yet, and `formula` is the user's arithmetic.
    A `predicted` word is analysed, but is no evidence. `drafted` is what an earlier draft made of
    the word: morphemes keep the IDs that they had there.
    """

    sounds: Sounds
    number: int
    breaks: frozenset[int] = frozenset()
    known: Annotation | None = None
    form: str = ""
    glosses: tuple[str, ...] = ()
    formula: Formula | None = None
    predicted: bool = False
    drafted: Annotation | None = None

    @property
    def written(self) -> str:
        return self.form or "".join(self.sounds)

    @property
    def parts(self) -> tuple[Sounds, ...]:
        """The sounds between its `breaks`."""
        edges = [0, *sorted(self.breaks), len(self.sounds)]
        return tuple(self.sounds[start:end] for start, end in pairwise(edges))

    def check(self) -> None:
        if not self.sounds:
            raise InputError(f"the word for {self.number} has no sounds; give its form")
        if len(self.sounds) > MAX_SOUNDS:
            raise InputError(
                f"the word for {self.number} has {len(self.sounds)} sounds and the model takes "
                f"{MAX_SOUNDS} at most; write one word a row"
            )
        if self.known and sum(len(m.surface) for m in self.known.morphs) != len(self.sounds):
            raise InputError(f"the annotation given for {self.number} is not that of its sounds")


@dataclass(frozen=True, slots=True)
class Analysis:
    """All layers of one word.

    `values` holds a number for each morph, or None for a linker or an affix; the numbers, in order,
    are `formula.parts`. `confidence` estimates the chance that it needs no correction.
    """

    annotation: Annotation
    values: tuple[Value | None, ...]
    formula: Formula
    confidence: float
