"""One segmenter, trained and scored on one level of one language."""

import copy
import random
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral

from numerals.annotation import Level
from numerals.bench.gold import GoldWord, inventory_size
from numerals.bench.scores import bcubed, boundary_scores, label_sounds
from numerals.errors import InputError
from numerals.segment import Example, Segmenter, SupervisedSegmenter, Word
from numerals.segment.base import split
from numerals.segment.subword import SubwordSegmenter

FOLDS = 10


@dataclass(frozen=True)
class Task:
    language: str
    model: str
    level: Level
    seed: int
    segmenter: Segmenter
    gold: list[GoldWord]


@dataclass(frozen=True)
class Outcome:
    """`cuts` has one set for each gold word; `sizes` is a subword model's vocabulary over time."""

    cuts: list[frozenset[int]]
    precision: float
    recall: float
    f1: float
    bcubed: float | None
    sizes: list[int]


def needs_gold_size(segmenter: Segmenter) -> bool:
    return isinstance(segmenter, SubwordSegmenter) and segmenter.vocabulary_size is None


def given(segmenter: Segmenter) -> str:
    """All that the segmenter learns from."""
    extras = {
        "numbers": segmenter.uses_numbers,
        "gold size": needs_gold_size(segmenter),
        "gold cuts (supervised)": isinstance(segmenter, SupervisedSegmenter),
    }
    return ", ".join(["sounds", *(name for name, applies in extras.items() if applies)])


def run_trial(task: Task) -> Outcome:
    segmenter = copy.deepcopy(task.segmenter)
    if hasattr(segmenter, "seed"):
        segmenter.seed = task.seed
    if isinstance(segmenter, SubwordSegmenter) and needs_gold_size(segmenter):
        segmenter.follow_paper(inventory_size(task.gold))
    words = [Word(w.sounds, w.number if segmenter.uses_numbers else None) for w in task.gold]
    cuts = [frozenset[int]()] * len(words)
    labelled: list[tuple[Hashable, Hashable]] = []
    try:
        segmenter.fit(words)
        for index in _ready_to_predict(segmenter, words, task):
            word, gold = words[index], task.gold[index]
            cuts[index] = _checked_cuts(segmenter, word)
            if gold.cognates:
                pieces, labels = split(word.sounds, cuts[index]), segmenter.labels(word)
                if len(labels) != len(pieces):
                    raise InputError(f"labels() must give one label for each of {pieces}")
                inferred = label_sounds(pieces, labels)
                labelled += zip(label_sounds(gold.pieces, gold.cognates), inferred, strict=True)
    except InputError as error:
        raise InputError(f"{task.model} on {task.language}: {error}") from None
    scores = boundary_scores(zip((word.cuts for word in task.gold), cuts, strict=True))
    sizes = segmenter.sizes if isinstance(segmenter, SubwordSegmenter) else []
    return Outcome(cuts, *scores, bcubed(labelled), sizes)


def _checked_cuts(segmenter: Segmenter, word: Word) -> frozenset[int]:
    """A mask or a list of pieces would otherwise be scored as if it were positions."""
    returned = segmenter.cuts(word)
    cuts = list(returned) if isinstance(returned, Iterable) else None
    if cuts is None or not all(isinstance(c, Integral) and not isinstance(c, bool) for c in cuts):
        raise InputError(
            f"cuts() gave {returned!r} for '{' '.join(word.sounds)}'; "
            "it must give whole numbers, each counting the sounds before a cut"
        )
    return frozenset(int(cut) for cut in cuts if 0 < cut < len(word.sounds))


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
