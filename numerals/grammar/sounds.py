"""How alike two sounds are, and the alignment of two forms."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from linse.annotate import soundclass
from numpy.typing import NDArray

from numerals.annotation import Sounds
from numerals.grammar.kernels import best_alignment

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# The chance that a copied sound is drawn from each field of its `Kin`, or from all sounds.
FIDELITY = (0.55, 0.25, 0.08, 0.1, 0.02)
RAREST = 0.01
ALONE = 0.03
VOWEL, TONE = "V", "1"


class Kin(NamedTuple):
    """Ever wider classes around a sound."""

    sound: str
    letter: str
    narrow: str
    wide: str


@lru_cache(maxsize=2**14)
def kin(sound: str) -> Kin:
    plain = unicodedata.normalize("NFD", sound.casefold())
    letter = "".join(c for c in plain if unicodedata.category(c) in ("Ll", "Lo")) or plain
    if plain[0].isdigit() or plain[0] in "˥˦˧˨˩":
        return Kin(sound, TONE, TONE, TONE)
    # linse warns when it knows no sound of a word, so each is asked for beside one that it knows.
    narrow, wide = (soundclass([letter, "a"], model, slash=False)[0] for model in ("sca", "dolgo"))
    return Kin(sound, letter, narrow, wide) if wide.isascii() else Kin(sound, *[letter] * 3)


def is_vowel(sound: str) -> bool:
    return kin(sound).wide == VOWEL


def is_tone(sound: str) -> bool:
    return kin(sound).wide == TONE


class Alphabet:
    """The sounds of one language.

    Probabilities are kept as odds against chance, that is against drawing each sound by its
    frequency. `rarity[x]` is one over that frequency, and `likeness[y, x]` the odds that x is a
    copy of y.
    """

    def __init__(self, words: Iterable[Sounds], unseen: Iterable[str] = ()) -> None:
        # Counting distinct neighbours keeps a much repeated morpheme from seeming common by chance.
        pairs = {pair for word in words for pair in zip(("", *word), word, strict=False)}
        counts = Counter(sound for _, sound in pairs)
        sounds = sorted({*counts, *unseen})
        self._codes = {sound: code for code, sound in enumerate(sounds)}
        self._encoded: dict[Sounds, Ints] = {}
        share = np.array([counts[sound] + 1.0 for sound in sounds])
        share = np.maximum(share / share.sum(), RAREST)
        self.alone: Floats = np.array([1.0 if is_vowel(s) or kin(s).wide == kin(s).letter != TONE else ALONE for s in sounds])
        self.rarity: Floats = 1 / share
        self.likeness: Floats = np.full((len(sounds), len(sounds)), FIDELITY[-1])
        for chance, names in zip(FIDELITY, zip(*map(kin, sounds), strict=True), strict=False):
            classes = np.array([names.index(name) for name in names])
            alike = classes[:, None] == classes
            self.likeness += alike * (chance / np.bincount(classes, share)[classes])

    def encode(self, sounds: Sounds) -> Ints:
        if sounds not in self._encoded:
            self._encoded[sounds] = np.array([self._codes[sound] for sound in sounds], np.int64)
        return self._encoded[sounds]

    def concatenate(self, forms: Sequence[Sounds]) -> tuple[Ints, Ints]:
        """The codes of all forms in a row, and where each form starts and the last one ends."""
        codes = np.array([self._codes[sound] for form in forms for sound in form], np.int64)
        return codes, np.cumsum([0, *map(len, forms)])

    def align(self, source: Sounds, copy: Sounds) -> tuple[float, list[int]]:
        """The odds that `copy` comes from `source`, and each sound's position there, or -1."""
        odds, origins = best_alignment(self.encode(source), self.encode(copy), self.likeness)
        return odds, origins.tolist()
