"""How many words share each beginning and ending. A boundary is likelier where they part."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from numerals.arrays import Floats, Ints, distinct, number_symbols, offsets
from numerals.learning.constructions import range_of
from numerals.learning.trees import Word

# A share of fewer numbers than this says little.
_FEW = 3


class Branching:
    """The arrays have an item for each position of each word, its end included."""

    def __init__(self, words: Sequence[Word]) -> None:
        sizes = np.array([len(word.text) + 1 for word in words])
        self.starts = offsets(sizes)
        self._words, self._owner = words, np.repeat(np.arange(len(words)), sizes)
        places = [(word.text, i) for word in words for i in range(len(word.text) + 1)]
        self._beginnings = number_symbols([text[:i] for text, i in places])[0]
        self._endings = number_symbols([text[i:] for text, i in places])[0]
        heard = np.array([word.votes > 0 for word in words])[self._owner]
        self.before, self.after = (
            np.bincount(edges, heard)[edges].clip(1) for edges in (self._beginnings, self._endings)
        )
        self._parting = (self.before > np.roll(self.before, -1)) | (
            self.after > np.roll(self.after, 1)
        )

    def partings(self, index: int) -> list[int]:
        """The positions inside a word at which words that began or will end like it part."""
        inner = self._parting[self.starts[index] + 1 : self.starts[index + 1] - 1]
        return list((np.flatnonzero(inner) + 1).tolist())

    def in_series(self) -> list[Floats]:
        """The share of the other numbers that begin alike, here and a sound on, and that end alike.

        The numbers are in turn those of the word's range, of its decade and with its unit.
        """
        numbers = [word.number for word in self._words]
        variants = Counter(word.number for word in self._words if word.votes)
        weights = np.array([w.votes and 1 / variants[w.number] for w in self._words])
        same = number_symbols(numbers)[0]
        series = [
            number_symbols([range_of(number) if number > 10 else -1 for number in numbers])[0],
            number_symbols([number // 10 for number in numbers])[0],
            number_symbols([number % 10 for number in numbers])[0],
        ]

        def alike(edges: Ints, group: Ints) -> Floats:
            keys = distinct(edges * len(group) + group[self._owner])[1]
            return np.bincount(keys, weights[self._owner]).astype(float)[keys]

        shares = []
        for edges, step in ((self._beginnings, -1), (self._endings, 1)):
            own = alike(edges, same)
            for group in series:
                peers = np.bincount(group, weights)[group[self._owner]].clip(_FEW)
                share = (alike(edges, group) - own) / peers
                shares += [share, np.roll(share, step)]
        return shares
