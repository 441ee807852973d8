"""Boundaries by analogy with annotated words: each gap between two sounds is classified."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

from numerals.annotation import Sounds
from numerals.mbl.learner import Learner
from numerals.mbl.settings import whole_number
from numerals.segment.base import Example, SupervisedSegmenter, Word, split

_EDGE = ""
_LONGEST_COUNTED = 4


class MemoryBased(SupervisedSegmenter):
    """A gap is described by `window` sounds on each side, and by the known morphs around it."""

    def __init__(self, window: int = 2, k: int = 1, metric: str = "overlap") -> None:
        self.window = whole_number("window", window)
        self._settings = Learner(k=k, metric=metric, decay="inverse")
        self.fit([])

    def fit(self, words: Sequence[Word]) -> Self:
        self._forms = {word.sounds for word in words}
        return self.learn([])

    def learn(self, examples: Sequence[Example]) -> Self:
        pieces = [set(split(example.word.sounds, example.cuts)) for example in examples]
        self._morphs = Counter(morph for morphs in pieces for morph in morphs)
        vectors, is_cut = [], []
        for example, own in zip(examples, pieces, strict=True):
            vectors += self._gaps(example.word.sounds, own)
            is_cut += [gap in example.cuts for gap in range(1, len(example.word.sounds))]
        self._learner = replace(self._settings).fit(vectors, is_cut) if vectors else None
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        if self._learner is None:
            return []
        is_cut = self._learner.predict(self._gaps(word.sounds, set()))
        return [gap for gap, answer in enumerate(is_cut, 1) if answer]

    def _gaps(self, sounds: Sounds, own: set[Sounds]) -> list[tuple[object, ...]]:
        """A training word's `own` morphs count only if others have them, as for a new word."""
        size = len(sounds)
        known = [
            (start, end)
            for start in range(size)
            for end in range(start + 1, size + (start > 0))
            if self._morphs[part := sounds[start:end]] > (part in own) or part in self._forms
        ]
        ending, starting, spanning = [0] * (size + 1), [0] * (size + 1), [0] * (size + 1)
        from_start, to_end = {0}, {size}  # gaps that known morphs link to the word's edge
        for start, end in known:
            length = min(end - start, _LONGEST_COUNTED)
            ending[end], starting[start] = max(ending[end], length), max(starting[start], length)
            for gap in range(start + 1, end):
                spanning[gap] = 1
            if start in from_start:
                from_start.add(end)
        for start, end in reversed(known):
            if end in to_end:
                to_end.add(start)
        padded = (_EDGE,) * self.window + sounds + (_EDGE,) * self.window
        return [
            (
                *padded[gap : gap + 2 * self.window],
                ending[gap],
                starting[gap],
                spanning[gap],
                gap in from_start,
                gap in to_end,
            )
            for gap in range(1, size)
        ]
