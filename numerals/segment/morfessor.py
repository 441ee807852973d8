"""Morfessor Baseline, from its own package, with sounds as atoms."""

import random
from collections.abc import Iterable, Sequence
from typing import Self

import morfessor

from numerals.errors import InputError
from numerals.segment.base import Segmenter, Word, boundaries


class Morfessor(Segmenter):
    """Batch training with the package's defaults, each word once."""

    def __init__(self, *, seed: int = 0) -> None:
        if not isinstance(seed, int):
            raise InputError(f"seed must be a whole number, not {seed!r}")
        self.seed = seed

    def fit(self, words: Sequence[Word]) -> Self:
        self._known = dict.fromkeys(word.sounds for word in words if word.sounds)
        self._model = morfessor.BaselineModel()
        # The package draws from the global generator and prints its progress.
        state, showed_progress = random.getstate(), morfessor.utils.show_progress_bar
        try:
            random.seed(self.seed)
            morfessor.utils.show_progress_bar = False
            if self._known:
                self._model.load_data([(1, sounds) for sounds in self._known])
                self._model.train_batch()
        finally:
            random.setstate(state)
            morfessor.utils.show_progress_bar = showed_progress
        return self

    def cuts(self, word: Word) -> Iterable[int]:
        if word.sounds in self._known:
            return boundaries(self._model.segment(word.sounds))
        if word.sounds and self._known:
            return boundaries(self._model.viterbi_segment(word.sounds)[0])
        return ()
