"""One segmenter, trained and scored on one level of one language."""

import copy
import random
import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from numbers import Integral

from numerals.bench.gold import GoldWord, inventory_size
from numerals.bench.predictions import Predicted
from numerals.bench.scores import bcubed, boundary_scores, label_sounds
from numerals.bench.spelling import SPELLING
from numerals.errors import InputError
from numerals.segment import Example, Segmenter, SupervisedSegmenter, Word
from numerals.segment.base import split
from numerals.segment.subword import SubwordSegmenter

FOLDS = 10
NUMBERS, GOLD_SIZE, GOLD_CUTS = "numbers", "gold size", "gold cuts (supervised)"


@dataclass(frozen=True)
class Task:
    language: str
    model: str
    level: str
    seed: int
    segmenter: Segmenter | Predicted
    gold: list[GoldWord]
    own_seed: int = 0  # from the model's name, as in morfessor:seed=3

    @property
    def given(self) -> str:
        """All that the segmenter learns from."""
        if isinstance(self.segmenter, Predicted):
            return "unknown"
        extras = {
            "letters" if self.level == SPELLING else "sounds": True,
            "spaces": self.level == SPELLING and self.segmenter.uses_spaces,
            NUMBERS: self.segmenter.uses_numbers,
            GOLD_SIZE: needs_gold_size(self.segmenter),
            GOLD_CUTS: isinstance(self.segmenter, SupervisedSegmenter),
        }
        return ", ".join(name for name, applies in extras.items() if applies)


@dataclass(frozen=True)
class Outcome:
    """`cuts` has one set for each gold word; `sizes` is a subword model's vocabulary over time."""

    cuts: list[frozenset[int]]
    precision: float
    recall: float
    f1: float
    bcubed: float | None
    sizes: list[int]


def needs_gold_size(segmenter: object) -> bool:
    return isinstance(segmenter, SubwordSegmenter) and segmenter.vocabulary_size is None


def run_trial(task: Task) -> Outcome:
    if isinstance(task.segmenter, Predicted):
        return _scored(task.gold, task.segmenter, [])
    segmenter = copy.deepcopy(task.segmenter)
    if hasattr(segmenter, "seed"):
        segmenter.seed = task.seed + task.own_seed
    if isinstance(segmenter, SubwordSegmenter) and needs_gold_size(segmenter):
        segmenter.follow_paper(inventory_size(task.gold))
    numbered, spaced = segmenter.uses_numbers, segmenter.uses_spaces
    words = [Word(w.sounds, w.number if numbered else None, w.written * spaced) for w in task.gold]
    try:
        with redirect_stdout(sys.stderr):  # what a user's model prints is no result
            segmenter.fit(words)
            ready = _ready_to_predict(segmenter, words, task)
            answers = {index: _answer(segmenter, words[index]) for index in ready}
    except InputError as error:
        raise InputError(f"{task.model} on {task.language}: {error}") from None
    sizes = segmenter.sizes if isinstance(segmenter, SubwordSegmenter) else []
    return _scored(task.gold, Predicted([answers[i] for i in range(len(words))]), sizes)


def _scored(gold: list[GoldWord], predicted: Predicted, sizes: list[int]) -> Outcome:
    labelled: list[tuple[Hashable, Hashable]] = []
    for word, (cuts, labels) in zip(gold, predicted.answers, strict=True):
        if word.cognates:
            pieces = split(word.sounds, cuts)
            inferred = label_sounds(pieces, labels or pieces)
            labelled += zip(label_sounds(word.pieces, word.cognates), inferred, strict=True)
    all_cuts = [cuts for cuts, _ in predicted.answers]
    scores = boundary_scores(zip((word.cuts for word in gold), all_cuts, strict=True))
    return Outcome(all_cuts, *scores, bcubed(labelled), sizes)


def _answer(segmenter: Segmenter, word: Word) -> tuple[frozenset[int], Sequence[Hashable]]:
    cuts = _checked_cuts(segmenter, word)
    if type(segmenter).labels is Segmenter.labels:
        return cuts, ()
    if len(labels := list(segmenter.labels(word))) != len(cuts) + 1:
        raise InputError(f"labels() must give one label for each of {split(word.sounds, cuts)}")
    return cuts, labels


def _checked_cuts(segmenter: Segmenter, word: Word) -> frozenset[int]:
    """A mask or a list of pieces would otherwise be scored as if it were positions."""
    returned = segmenter.cuts(word)
    cuts = list(returned) if isinstance(returned, Iterable) else None
    if cuts is None or not all(map(_is_whole_number, set(map(type, cuts)))):
        raise InputError(
            f"cuts() gave {returned!r} for '{' '.join(word.sounds)}'; "
            "it must give whole numbers, each counting the sounds before a cut"
        )
    return frozenset(int(cut) for cut in cuts if 0 < cut < len(word.sounds))


def _is_whole_number(kind: type) -> bool:
    return kind is not bool and issubclass(kind, Integral)


def _ready_to_predict(segmenter: Segmenter, words: list[Word], task: Task) -> Iterator[int]:
    """Each word's index, at a time when the segmenter has not learnt that word's cuts."""
    if not isinstance(segmenter, SupervisedSegmenter):
        yield from range(len(words))
        return
    # Homophones share a fold, or one would give the other away.
    forms = list(dict.fromkeys(word.sounds for word in words))
    random.Random(task.seed).shuffle(forms)
    fold_of = {sounds: position % FOLDS for position, sounds in enumerate(forms)}
    for fold in range(min(FOLDS, len(forms))):
        pairs = zip(words, task.gold, strict=True)
        segmenter.learn([Example(w, gold.cuts) for w, gold in pairs if fold_of[w.sounds] != fold])
        yield from (index for index, word in enumerate(words) if fold_of[word.sounds] == fold)
