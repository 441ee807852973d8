"""Cutting where the next sound, or the one before, is hard to predict (Harris 1955)."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Self

from numerals.annotation import Sounds
from numerals.entropy import entropy
from numerals.errors import InputError
from numerals.segment.base import Segmenter, Word

_END = ""
_UNSEEN = 0

MEASURES: dict[str, Callable[[Collection[int]], float]] = {
    "variety": len,
    "entropy": entropy,
    "maxdrop": lambda counts: 1 - max(counts) / sum(counts),
}
DIRECTIONS = {"forward": (1,), "backward": (-1,), "both": (1, -1)}
RULES = ("peak", "rise", "threshold")


class Successor(Segmenter):
    """Measures the continuations of each prefix, or suffix, and cuts by a rule."""

    def __init__(
        self,
        *,
        measure: str = "entropy",
        direction: str = "both",
        rule: str = "peak",
        threshold: float | None = None,
    ) -> None:
        for value, choices in ((measure, MEASURES), (direction, DIRECTIONS), (rule, RULES)):
            if value not in choices:
                raise InputError(f"'{value}' is none of {', '.join(choices)}")
        if (rule == "threshold") != isinstance(threshold, int | float):
            raise InputError("rule=threshold and a number as threshold go together")
        self.measure, self.direction, self.rule = measure, direction, rule
        self.threshold = threshold

    def fit(self, words: Sequence[Word]) -> Self:
        self._tries = {
            step: _Trie((word.sounds[::step] for word in words), MEASURES[self.measure])
            for step in DIRECTIONS[self.direction]
        }
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        length = len(word.sounds)
        cuts = []
        for step, trie in self._tries.items():
            nodes = trie.path(word.sounds[::step])
            values, branching = trie.values, trie.branching
            for position in range(1, length):
                if nodes[position] in branching:
                    before, here, after = nodes[position - 1 : position + 2]
                    if self._accepts(values[before], values[here], values[after]):
                        cuts.append(position if step == 1 else length - position)
        return cuts

    def _accepts(self, before: float, here: float, after: float) -> bool:
        if self.threshold is not None:
            return here > self.threshold
        return here > before if self.rule == "rise" else before <= here >= after


class _Trie:
    """Prefixes as numbered nodes, each with the measure of its continuations."""

    def __init__(
        self, words: Iterable[Sounds], measure: Callable[[Collection[int]], float]
    ) -> None:
        # Node 0 stands for every unseen prefix; node 1 is the root.
        children: list[dict[str, int]] = [{}, {}]
        counts = [0, 0]
        for sounds in words:
            node = 1
            for sound in (*sounds, _END):
                below = children[node]
                if not (node := below.get(sound, _UNSEEN)):
                    node = below[sound] = len(counts)
                    children.append({})
                    counts.append(0)
                counts[node] += 1
        measured = cache(measure)
        self._children = children
        self.branching = {node for node, below in enumerate(children) if len(below) > 1}
        self.values = [0.0] + [measure((1,))] * (len(counts) - 1)
        for node in self.branching:
            self.values[node] = measured(tuple([counts[c] for c in children[node].values()]))

    def path(self, sounds: Sounds) -> list[int]:
        """The node of each prefix, from the empty one to the whole word."""
        node, children = 1, self._children
        return [node, *[node := children[node].get(sound, _UNSEEN) for sound in sounds]]
