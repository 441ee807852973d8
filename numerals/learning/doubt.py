"""The signs from which the confidence in a word's boundaries is estimated."""

from collections import Counter
from collections.abc import Sequence
from math import log

import numpy as np

from numerals.arrays import Floats
from numerals.learning.copying import Alphabet
from numerals.learning.trees import Tree, Word


def signs_of_doubt(words: Sequence[Word], trees: Sequence[Tree], alphabet: Alphabet) -> Floats:
    pairs = list(zip(words, trees, strict=True))
    uses = Counter([piece[:2] for word, tree in pairs if word.votes for piece in tree.pieces])
    free = {(word.text, word.number) for word in words if word.votes}
    given = {piece[:2] for word in words if word.fixed for piece in word.fixed.pieces}
    changed = sum(count for morph, count in uses.items() if morph not in free) / (uses.total() or 1)
    rows = []
    for tree in trees:
        doubtful = [piece[:2] for piece in tree.pieces if piece[:2] not in given]
        bound = [morph for morph in doubtful if morph not in free]
        rows.append(
            (
                log(tree.chance + 0.02) - log(1.02 - tree.chance),
                log(max([1, *[alphabet.size(text) for text, _ in doubtful]])),
                log(1 + len(doubtful)),
                log(1 + len(bound)),
                any(value is None for _, value in doubtful),
                any(uses[morph] < 3 for morph in bound),
                changed,
            )
        )
    return np.array(rows, float)
