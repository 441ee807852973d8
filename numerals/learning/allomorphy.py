"""Which morphs may be forms of one morpheme, and how one is aligned with another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import log

import numpy as np

from numerals.annotation import Morph, Sound
from numerals.annotation.formula import Value
from numerals.arrays import Floats
from numerals.learning.affixes import MorphType
from numerals.learning.copying import Alphabet
from numerals.learning.trees import Tree, Word

# A morph is compared with only so many others of its value.
_MOST_COMPARED = 12


class Allomorphy:
    """The morphs of a list, the likeliest underlying form first, and the pairs that may be one."""

    def __init__(
        self,
        words: Sequence[Word],
        trees: Sequence[Tree],
        alphabet: Alphabet,
        given: Iterable[MorphType] = (),
    ) -> None:
        pairs = list(zip(words, trees, strict=True))
        uses = Counter([piece[:2] for word, tree in pairs if word.votes for piece in tree.pieces])
        free = {
            piece[:2]
            for word, tree in pairs
            for piece in tree.pieces
            if word.votes and piece.value == word.number
        }
        guessed = {piece[:2] for word, tree in pairs if not word.votes for piece in tree.pieces}
        ranked = sorted(
            {*uses, *guessed},
            key=lambda m: (m not in free, -uses[m], m[0], m[1] is None, m[1] or 0),
        )
        self.morphs = list(dict.fromkeys([*given, *ranked]))
        earlier: dict[Value | None, list[str]] = defaultdict(list)
        self.pairs: list[tuple[MorphType, MorphType]] = []
        for text, value in self.morphs:
            self.pairs += [((form, value), (text, value)) for form in earlier[value]]
            earlier[value] = [*earlier[value], text][:_MOST_COMPARED]
        # The weights know a pair only with its free word first, though the user's morph leads here.
        weighed = [sorted(pair, key=lambda m: m not in free) for pair in self.pairs]
        texts = [(one[0], other[0]) for one, other in weighed]
        odds = alphabet.log_odds([*texts, *(pair[::-1] for pair in texts)])
        self.evidence: Floats = np.array(
            [
                (
                    np.clip(max(there, back), -6, 8) / 3,
                    np.clip(min(there, back), -6, 8) / 3,
                    *_likeness(one, other, alphabet),
                    value is None,
                    value is not None and value >= 10,
                    (one, value) in free,
                    (other, value) in free,
                    min(uses[one, value], uses[other, value]) < 2,
                    len(earlier[value]) > 4,
                )
                for ((one, value), (other, _)), there, back in zip(
                    weighed, odds, odds[len(texts) :], strict=False
                )
            ],
            float,
        )


def _likeness(one: str, other: str, alphabet: Alphabet) -> tuple[float, ...]:
    short, long = sorted((one, other), key=len)
    # Roots whose vowels change with their place in the word keep their consonants.
    skeleton, longer = ([c for c in text if c not in alphabet.vowels] for text in (short, long))
    return (
        log(alphabet.size(short)),
        log(len(long) / len(short)),
        one[0] == other[0],
        one[-1] == other[-1],
        long.startswith(short),
        long.endswith(short),
        len(skeleton) * (skeleton == longer) > 1,
        log(1 + len(set(skeleton) & set(longer))),
        log(1 + len(set(skeleton) - set(longer))),
    )


def aligned(surface: str, underlying: str, alphabet: Alphabet) -> Morph:
    """A morph with each surface sound over the underlying one that it stands for."""
    sounds, under = alphabet.decode(surface), alphabet.decode(underlying)
    if surface == underlying or not underlying:
        return Morph(tuple([_sound(sound, sound if underlying else "") for sound in sounds]))
    pairs, position = [], 0
    for sound, origin in zip(sounds, alphabet.align(underlying, surface)[1], strict=True):
        if origin < 0:
            pairs.append((sound, ""))
        else:
            pairs += [*(("", lost) for lost in under[position:origin]), (sound, under[origin])]
            position = origin + 1
    pairs += [("", lost) for lost in under[position:]]
    return Morph(tuple([_sound(*pair) for pair in pairs]))


_sound = lru_cache(maxsize=2**14)(Sound.aligned)
