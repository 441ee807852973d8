"""A list of words as one array, so that a model can work on all of them at once."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from numerals.annotation import Sounds
from numerals.arrays import Ints, number_symbols, offsets
from numerals.segment.base import Word

EDGE = 0


class Packed:
    """`text` holds the code of each sound, from 1, with an EDGE on both sides of each word."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = [word.sounds for word in words]
        numbers, sounds = number_symbols(chain.from_iterable(self.words))
        self.codes: dict[str, int] = {sound: code for code, sound in enumerate(sounds, 1)}
        self.lengths: Ints = np.fromiter(map(len, self.words), np.int64)
        edges = offsets(self.lengths + 1)
        self.starts: Ints = edges[:-1] + 1
        self.text: Ints = np.ones(edges[-1] + 1, np.int64)
        self.text[edges] = EDGE
        self.text[self.text != EDGE] = numbers + 1

    def cuts_by_word(self, places: Ints) -> dict[Sounds, list[int]]:
        """Each word's cuts, from the ascending places in `text` that have a cut before them."""
        bounds = np.append(np.searchsorted(places, self.starts), len(places))
        cuts = (places - np.repeat(self.starts, np.diff(bounds))).tolist()
        ends = bounds.tolist()
        pieces = map(cuts.__getitem__, map(slice, ends, ends[1:]))
        return dict(zip(self.words, pieces, strict=True))
