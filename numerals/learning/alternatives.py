"""The likeliest other ways to cut a word, for an expert who rejects the model's."""

import heapq
import math
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate, combinations, pairwise

from numerals.annotation import Level, Sounds
from numerals.annotation.analysis import Analysis, Entry
from numerals.grammar import Grammar
from numerals.phonology.classes import has_vowel, is_vowel

Boundaries = tuple[int, ...]

# Log odds for each sign of a morph. benchmarks/review.py fits them to the words that the model cuts
# otherwise than CoSiNuS does (Rubehn et al. 2025, CC BY 4.0).
WEIGHTS: Mapping[str, float] = {
    "a word": 1.3,
    "affix joined to the left": 1.0,
    "affix joined to the right": 0.0,
    "kept": 0.3,
    "kept, a word": -1.0,
    "kept, length": 1.1,
    "kept, no value": 0.9,
    "kept, vouched for": 1.3,
    "known": 1.6,
    "lost cuts": -1.2,
    "moved": 0.1,
    "new cut": -1.2,
    "new cut after a vowel": -0.2,
    "new cut before a vowel": 0.4,
    "no vowel": -1.8,
    "one sound": -0.7,
    "shared ending": 0.0,
    "shared start": -0.6,
    "vouched for": 0.8,
    "whole word": 0.5,
}
_LONGEST_NEW_MORPH = 12


def other_cuts(grammar: Grammar, entry: Entry, analysis: Analysis, size: int) -> list[Boundaries]:
    """Boundaries between the surface sounds, the likeliest first."""
    return Spans(grammar, entry, analysis).likeliest(WEIGHTS, size)


class Spans:
    """The `signs` for and against each stretch of a word being one morph."""

    def __init__(self, grammar: Grammar, entry: Entry, analysis: Analysis) -> None:
        self._entry = entry
        pieces = analysis.annotation.pieces(Level.SURFACE)
        ends = list(accumulate(map(len, pieces), initial=0))
        self._values = dict(zip(pairwise(ends), analysis.values, strict=True))
        self._ends = set(ends)
        self._words = {word.entry.sounds for word in grammar.words}
        self._morphs: set[Sounds] = set()
        self._vouched: set[Sounds] = set()
        for word in grammar.words:
            morphs = word.analysis.annotation.pieces(Level.SURFACE)
            self._morphs.update(morphs)
            self._vouched.update(morphs if word.entry.known else ())
        self._starts = Counter(m[:size] for m in self._morphs for size in range(1, len(m)))
        self._endings = Counter(m[size:] for m in self._morphs for size in range(1, len(m)))
        self.signs = {
            (start, end): self._signs(start, end)
            for start, end in combinations(range(len(entry.sounds) + 1), 2)
            if end - start <= _LONGEST_NEW_MORPH or {start, end} <= self._ends
        }

    def likeliest(self, weights: Mapping[str, float], size: int) -> list[Boundaries]:
        """Without the model's own."""
        length = len(self._entry.sounds)
        best: list[list[tuple[float, Boundaries]]] = [[(0.0, ())], *([] for _ in range(length))]
        for (start, end), signs in self.signs.items():
            score = sum(weights.get(sign, 0.0) * amount for sign, amount in signs.items())
            longer = [(before + score, (*cuts, end)) for before, cuts in best[start]]
            best[end] = heapq.nlargest(size + 1, best[end] + longer)
        return [cuts[:-1] for _, cuts in best[length] if {0, *cuts} != self._ends][:size]

    def _signs(self, start: int, end: int) -> dict[str, float]:
        sounds = self._entry.sounds
        piece = sounds[start:end]
        if (start, end) in self._values:
            return {
                "kept": 1,
                "kept, no value": self._values[start, end] is None,
                "kept, length": math.log(len(piece)),
                "kept, a word": piece in self._words and piece != sounds,
                "kept, vouched for": piece in self._vouched,
            }
        lost = [cut for cut in self._ends if start < cut < end]
        signs = {
            "lost cuts": len(lost),
            "whole word": piece == sounds,
            "known": piece in self._morphs,
            "vouched for": piece in self._vouched,
            "a word": piece in self._words and piece != sounds,
            "one sound": len(piece) == 1,
            "no vowel": not has_vowel(piece),
            "shared start": math.log(self._starts[piece] or 1) * (start in self._ends),
            "shared ending": math.log(self._endings[piece] or 1) * (end in self._ends),
        }
        if lost and {start, end} <= self._ends:
            signs["affix joined to the left"] = self._values[max(lost), end] is None
            signs["affix joined to the right"] = self._values[start, min(lost)] is None
        if lost:
            signs["moved"] = (start not in self._ends and min(lost) == start + 1) + (
                end not in self._ends and max(lost) == end - 1
            )
        if end not in self._ends:
            signs["new cut"] = 1
            signs["new cut after a vowel"] = is_vowel(sounds[end - 1])
            signs["new cut before a vowel"] = is_vowel(sounds[end])
        return signs
