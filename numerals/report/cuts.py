"""Each model's cuts beside the annotation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from numerals.annotation import Level
from numerals.bench.gold import GoldWord
from numerals.bench.results import Results
from numerals.segment.base import split

# The sounds up to a cut, and the kind of that cut: right, spurious, missed, or none at the end.
Pieces = list[tuple[str, str]]


@dataclass(frozen=True)
class CutTable:
    """A row holds a number, its annotation, and for each model its pieces."""

    levels: Sequence[str]
    scores: dict[str, float]
    rows: list[tuple[int | None, Pieces, list[Pieces]]]


def cut_tables(results: Results) -> Iterator[CutTable]:
    """A table for each level of one language, or one for both where they are the same."""
    trials = {
        level: [trial for trial in results.trials if trial[0].level == level]
        for level in results.levels
    }
    gold = {level: own[0][0].gold for level, own in trials.items()}
    alike = all(words == gold[Level.SURFACE] for words in gold.values())
    for level in [Level.SURFACE] if alike else results.levels:
        rows = [
            (
                word.number,
                _pieces(word, word.cuts),
                [_pieces(word, outcome.cuts[index]) for _, outcome in trials[level]],
            )
            for index, word in enumerate(gold[level])
        ]
        scores = {task.model: outcome.f1 for task, outcome in trials[level]}
        yield CutTable(results.levels if alike else [level], scores, rows)


def _pieces(word: GoldWord, cuts: frozenset[int]) -> Pieces:
    positions = sorted(word.cuts | cuts)
    kinds = [
        "missed" if position not in cuts else "right" if position in word.cuts else "spurious"
        for position in positions
    ]
    pieces = split(word.sounds, frozenset(positions))
    return [("".join(piece), kind) for piece, kind in zip(pieces, [*kinds, ""], strict=True)]
