"""Comparing models, paired by language or, within a single list, by word."""

import warnings
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

import numpy as np

from numerals.annotation import Level
from numerals.arrays import Floats
from numerals.bench.results import Results
from numerals.bench.scores import mean_of_known
from numerals.typology.correlation import Correlation, correlate
from numerals.typology.stats import statistics_of


@dataclass(frozen=True)
class Interval:
    """A mean with its 95% Student's t interval, and the two-sided p of its being 0."""

    mean: float
    low: float
    high: float
    p: float


@dataclass(frozen=True)
class Average:
    """One model on one level. `against_best` is the paired difference from the best F1."""

    model: str
    level: str
    precision: float
    recall: float
    f1: Interval
    bcubed: float | None
    best: str
    against_best: Interval
    given: str


@dataclass(frozen=True)
class Comparison:
    """The F1 of `model` less that of `against`, with the paired test."""

    level: str
    model: str
    against: str
    difference: float
    low: float
    high: float
    p: float
    paired_by: str


def averages(results: Results) -> list[Average]:
    found = []
    for level in results.levels:
        scores = {model: results.scores_of(model, level) for model in results.models}
        cases = {model: _cases(results, model, level) for model in results.models}
        best = max(scores, key=lambda model: results.f1(model, level))
        found += [
            Average(
                model,
                level,
                fmean(score.precision for score in own),
                fmean(score.recall for score in own),
                interval(cases[model]),
                mean_of_known([score.bcubed for score in own]),
                best,
                interval(cases[model] - cases[best]),
                own[0].given,
            )
            for model, own in scores.items()
        ]
    return found


def comparisons(results: Results) -> list[Comparison]:
    """Each model against each later one."""
    found = []
    for level in results.levels:
        cases = {model: _cases(results, model, level) for model in results.models}
        unit = paired_by(results, level)
        for model, other in combinations(results.models, 2):
            gap = interval(cases[model] - cases[other])
            found.append(Comparison(level, model, other, gap.mean, gap.low, gap.high, gap.p, unit))
    return found


def paired_by(results: Results, level: str) -> str:
    return "language" if len(results.scores_of(results.models[0], level)) > 1 else "word"


def _cases(results: Results, model: str, level: str) -> Floats:
    """Values whose mean is the F1: each language's, or each word's pseudo-value by jackknife."""
    if paired_by(results, level) == "language":
        return np.array([score.f1 for score in results.scores_of(model, level)])
    by_seed = []
    for task, outcome in results.trials:
        if (task.model, task.level) == (model, level):
            pairs = zip(task.gold, outcome.cuts, strict=True)
            right, cuts = np.array([(len(w.cuts & c), len(w.cuts) + len(c)) for w, c in pairs]).T
            without = 2 * (right.sum() - right) / np.maximum(cuts.sum() - cuts, 1)
            by_seed.append(outcome.f1 + (len(cuts) - 1) * (without.mean() - without))
    return np.asarray(np.mean(by_seed, axis=0))


def interval(values: Floats) -> Interval:
    from scipy.stats import ttest_1samp

    # It warns of values that are all equal, and then gives NaN.
    with warnings.catch_warnings(action="ignore"):
        test = ttest_1samp(values, 0)
        low, high = test.confidence_interval()
    return Interval(fmean(values), float(low), float(high), float(test.pvalue))


def opacity_correlations(results: Results) -> list[Correlation]:
    of = {system.language.id: statistics_of(system).opacity for system in results.corpus.systems}
    found = []
    for model in results.models:
        scores = results.scores_of(model, Level.SURFACE)
        opacity, f1 = [of[score.language] for score in scores], [score.f1 for score in scores]
        found.append(correlate("opacity", opacity, model, f1))
    return found
