"""Dutch plurals: what spelling adds to sound."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scipy.stats import binomtest

from numerals.bench.inflection import data
from numerals.bench.inflection.study import TWO_SYLLABLES, Result, bars, percent
from numerals.mbl.learner import Learner
from numerals.tables import Table

_LETTERS = {"sound alone": 0, "with the final letter": 1, "with 4 final letters": 4}
_CLASSES = ("en", "s", "other")


def run(folder: Path, seed: int) -> Iterator[Result]:
    nouns = data.dutch_nouns(folder)
    y, right = data.labels(nouns), {}
    for name, letters in _LETTERS.items():
        X = data.vectors(nouns, replace(TWO_SYLLABLES, stress=True, letters=letters))
        right[name] = Learner().fit(X, y).leave_one_out() == y
    rows, baseline = [], right["sound alone"]
    for name, flags in right.items():
        gained, lost = int((flags & ~baseline).sum()), int((~flags & baseline).sum())
        p = float(binomtest(gained, gained + lost).pvalue) if gained + lost else None
        by_class = [percent(flags[y == label]) for label in _CLASSES]
        rows.append([name, percent(flags), *by_class, gained, lost, p])
    columns = ["features", "all", *_CLASSES, "nouns gained", "nouns lost", "p (sign test)"]
    table = Table(columns, rows, "Dutch nouns left out in turn: accuracy (%)")
    series = {name: [percent(flags[y == c]) for c in _CLASSES] for name, flags in right.items()}
    yield Result("dutch-spelling", table, lambda axes: bars(axes, _CLASSES, series, "correct (%)"))
