"""Cutting where the next sound, or the one before, is hard to predict (Harris 1955)."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from numerals.arrays import Flags, Floats, Ints
from numerals.errors import InputError
from numerals.phonology.sequences import shared_start
from numerals.segment.base import Segmenter, Word
from numerals.segment.packed import EDGE, Packed


def _variety(counts: Ints, groups: Ints) -> Floats:
    return np.diff(groups, append=len(counts)).astype(np.float64)


def _entropy(counts: Ints, groups: Ints) -> Floats:
    totals = np.add.reduceat(counts, groups)
    bits: Floats = np.log2(totals) - np.add.reduceat(counts * np.log2(counts), groups) / totals
    # Equal distributions must tie, in whatever order they were summed.
    return bits.round(10)


def _max_drop(counts: Ints, groups: Ints) -> Floats:
    drops: Floats = 1 - np.maximum.reduceat(counts, groups) / np.add.reduceat(counts, groups)
    return drops


# From the count of each continuation, and where those of each prefix start, to a value a prefix.
Measure = Callable[[Ints, Ints], Floats]
MEASURES: dict[str, Measure] = {"variety": _variety, "entropy": _entropy, "maxdrop": _max_drop}
DIRECTIONS = {"forward": (1,), "backward": (-1,), "both": (1, -1)}
RULES = ("peak", "rise", "threshold")


@dataclass(kw_only=True, eq=False)
class Successor(Segmenter):
    """Measures the continuations of each prefix, or suffix, and cuts by a rule."""

    measure: str = "entropy"
    direction: str = "both"
    rule: str = "peak"
    threshold: float | None = None

    def __post_init__(self) -> None:
        named = (self.measure, MEASURES), (self.direction, DIRECTIONS), (self.rule, RULES)
        for value, choices in named:
            if value not in choices:
                raise InputError(f"'{value}' is none of {', '.join(choices)}")
        if (self.rule == "threshold") != isinstance(self.threshold, int | float):
            raise InputError("rule=threshold and a number as threshold go together")

    def fit(self, words: Sequence[Word]) -> Self:
        packed = Packed(words)
        self._codes = packed.codes
        self._prefixes = {
            step: _Prefixes(packed.text[::step], MEASURES[self.measure])
            for step in (DIRECTIONS[self.direction] if words else ())
        }
        cut_before = np.zeros(len(packed.text), dtype=bool)
        for step, prefixes in self._prefixes.items():
            accepted = self._accepted(prefixes.values, prefixes.branching)
            cut_before[1:][::step][prefixes.places[accepted] - 1] = True
        inside = (packed.text != EDGE) & (np.roll(packed.text, 1) != EDGE)
        self._trained = packed.cuts_by_word(np.flatnonzero(cut_before & inside))
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        if (trained := self._trained.get(word.sounds)) is not None:
            return trained
        spelled = "".join(chr(self._codes.get(s, len(self._codes) + 1)) for s in word.sounds)
        return [
            position if step == 1 else len(spelled) - position
            for step, prefixes in self._prefixes.items()
            for position in self._accepted(*prefixes.along(spelled[::step])).tolist()
        ]

    def _accepted(self, values: Floats, branching: Flags) -> Ints:
        before, here, after = values[:-2], values[1:-1], values[2:]
        if self.threshold is not None:
            accepted = here > self.threshold
        else:
            accepted = here > before if self.rule == "rise" else (here >= before) & (here >= after)
        return np.flatnonzero(accepted & branching[1:-1]) + 1


class _Prefixes:
    """Each prefix of each word, from the empty to the whole one, with the words sorted.

    Words that share a prefix are then neighbours, so no trie is needed. `places` says where in
    the text the continuation of each prefix stands.
    """

    def __init__(self, text: Ints, measure: Measure) -> None:
        characters = text[1:-1].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
        spelled = characters.split(chr(EDGE))
        order = np.array(sorted(range(len(spelled)), key=spelled.__getitem__))
        self._spelled, self._order = spelled, order
        edges = np.flatnonzero(text == EDGE)
        sizes = np.diff(edges)[order]
        self._starts = starts = np.cumsum(sizes) - sizes
        index = np.arange(sizes.sum())
        depth = index - np.repeat(starts, sizes)
        self.places = np.repeat(edges[order] + 1, sizes) + depth
        following = text[self.places]

        same = following == following[index - np.repeat(np.append(0, sizes[:-1]), sizes)]
        shared = np.minimum.reduceat(np.where(same, sizes.max(), depth), starts)
        shared[0] = -1
        past_shared = depth - np.repeat(shared, sizes)

        # Taken depth by depth, the uses of a prefix, and of each continuation, form one run.
        by_depth = np.argsort(depth.astype(np.min_scalar_type(sizes.max())), kind="stable")
        past_shared = past_shared[by_depth]
        continuations = np.flatnonzero(past_shared >= 0)
        groups = np.flatnonzero(past_shared[continuations] > 0)
        counts = np.diff(continuations, append=len(index))
        prefix = np.empty_like(index)
        prefix[by_depth] = np.cumsum(past_shared > 0) - 1
        self.values = measure(counts, groups)[prefix]
        self.branching = (_variety(counts, groups) > 1)[prefix]

    def along(self, spelled: str) -> tuple[Floats, Flags]:
        """The same for an unseen word, as far as one of its sorted neighbours shares it."""
        rank = bisect_left(self._order, spelled, key=self._spelled.__getitem__)
        shared, neighbour = max(
            (shared_start(spelled, self._spelled[self._order[near]]), near)
            for near in range(max(rank - 1, 0), min(rank + 1, len(self._order)))
        )
        known = slice(self._starts[neighbour], self._starts[neighbour] + shared + 1)
        unknown = (0, len(spelled) - shared)
        return np.pad(self.values[known], unknown), np.pad(self.branching[known], unknown)
