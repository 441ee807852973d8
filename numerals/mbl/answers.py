"""What a classifier returns."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from numerals.arrays import Floats, Ints, offsets


class Neighbour(NamedTuple):
    """Training items with one vector and class: their number of votes, and their rows."""

    distance: float
    label: Any
    occurrences: int
    items: tuple[int, ...]


class Decision(NamedTuple):
    """`neighbours`, nearest first, are those that voted or were asked to settle a tie."""

    label: Any
    distance: float
    votes: dict[Any, float]
    neighbours: tuple[Neighbour, ...]


@dataclass(frozen=True)
class Answers:
    """Answers to distinct queries; `case` says which of them each item asked.

    `winner` has a row for each way of voting. The rows of `query`, `item` and `amount`, sorted
    by query, hold a class and its votes, or a neighbouring exemplar and its distance.
    """

    case: Ints
    winner: Ints
    distance: Floats
    query: Ints
    item: Ints
    amount: Floats
    left_out: Ints | None = None  # each query's own exemplar

    @property
    def labels(self) -> Ints:
        return self.winner[:, self.case]

    def details(self) -> list[list[tuple[int, float]]]:
        """Each query's rows."""
        rows = list(zip(self.item.tolist(), self.amount.tolist(), strict=True))
        start = offsets(np.bincount(self.query, minlength=len(self.distance))).tolist()
        return [rows[first:last] for first, last in pairwise(start)]
