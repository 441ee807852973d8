"""How alike the sounds and forms of a language are."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from numerals.annotation import Sounds
from numerals.arrays import Floats, Ints
from numerals.learning.copying import best_alignment
from numerals.phonology.classes import is_syllabic, kin

# The chance that a copied sound is drawn from each class of its `Kin`, or from all sounds.
FIDELITY = (0.55, 0.25, 0.08, 0.1, 0.02)
# See `copying`.
EDITS = (0.015, 0.04, 0.15, 0.4)
# The odds from which one form is taken to come from another.
RESEMBLES = 3.0
# No sound counts as rarer than this.
RAREST = 0.03


class Alphabet:
    """The sounds of one language.

    Probabilities are kept as odds against chance, that is against drawing each sound by its
    frequency. `rarity[x]` is one over that frequency, and `likeness[y, x]` the odds that x is a
    copy of y. Without allomorphy, only exact copies are possible.
    """

    def __init__(self, words: Iterable[Sounds], allomorphy: bool = True) -> None:
        self.allomorphy = allomorphy
        self.edits = np.array(EDITS) * allomorphy
        # Counting distinct neighbours keeps a much repeated morpheme from seeming common by chance.
        pairs = {pair for word in words for pair in zip(("", *word), word, strict=False)}
        self._counts = Counter(sound for _, sound in pairs)
        self._codes: dict[str, int] = {}
        self._encoded: dict[Sounds, Ints] = {}
        self.admit(sorted(self._counts))

    def admit(self, sounds: Iterable[str]) -> None:
        """Make room for more sounds, without changing the odds among the others."""
        size = len(self._codes)
        for sound in sounds:
            self._codes.setdefault(sound, len(self._codes))
        if len(self._codes) > size:
            self._weigh()

    def _weigh(self) -> None:
        counts = np.array([self._counts[sound] for sound in self._codes])
        share = np.maximum((counts + 1) / (counts.sum() + len(self._counts)), RAREST)
        self.rarity: Floats = 1 / share
        kins = list(map(kin, self._codes))
        self.syllabic = np.array(list(map(is_syllabic, self._codes)))
        if not self.allomorphy:
            self.likeness: Floats = np.diag(self.rarity)
            return
        self.likeness = np.full((len(kins), len(kins)), FIDELITY[-1])
        for chance, names in zip(FIDELITY, zip(*kins, strict=True), strict=False):
            numbers = {name: number for number, name in enumerate(names)}
            classes = np.array([numbers[name] for name in names])
            totals = np.maximum(np.bincount(classes, share * (counts > 0)), RAREST)
            self.likeness += (classes[:, None] == classes) * (chance / totals[classes])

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
        odds, origins = best_alignment(
            self.encode(source), self.encode(copy), self.likeness, self.edits
        )
        return odds, origins.tolist()

    def resemblance(self, sources: Iterable[Sounds], copy: Sounds) -> float:
        return max((self.align(source, copy)[0] for source in sources), default=0.0)
