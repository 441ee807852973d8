"""Boundary precision and recall, and cognate B-cubed."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Set
from statistics import fmean

from numerals.annotation import NO_COGNATE, Sounds


def boundary_scores(pairs: Iterable[tuple[Set[int], Set[int]]]) -> tuple[float, float, float]:
    """Precision, recall and F1, pooled over the gold and predicted cuts of all words."""
    right = gold = predicted = 0
    for gold_cuts, cuts in pairs:
        right += len(gold_cuts & cuts)
        gold += len(gold_cuts)
        predicted += len(cuts)
    if not gold and not predicted:
        return 1.0, 1.0, 1.0
    return right / (predicted or 1), right / (gold or 1), 2 * right / (gold + predicted)


def label_sounds(pieces: Sequence[Sounds], labels: Sequence[Hashable]) -> list[Hashable]:
    return [label for piece, label in zip(pieces, labels, strict=True) for _ in piece]


def bcubed(pairs: Iterable[tuple[Hashable, Hashable]]) -> float | None:
    """B-cubed F over the gold and inferred label of each sound; unassigned ones do not count."""
    joint = Counter(pair for pair in pairs if pair[0] != NO_COGNATE)
    if not joint:
        return None
    gold: Counter[Hashable] = Counter()
    inferred: Counter[Hashable] = Counter()
    for (cognate, label), count in joint.items():
        gold[cognate] += count
        inferred[label] += count
    precision = sum(count**2 / inferred[label] for (_, label), count in joint.items())
    recall = sum(count**2 / gold[cognate] for (cognate, _), count in joint.items())
    return 2 * precision * recall / (precision + recall) / joint.total()


def mean_of_known(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
