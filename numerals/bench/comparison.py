"""Comparing models across languages."""

import math
from dataclasses import dataclass
from statistics import fmean, stdev

from numerals.annotation import Level
from numerals.bench.results import Results, mean_of_known
from numerals.typology.correlation import Correlation, correlate
from numerals.typology.stats import statistics_of


@dataclass(frozen=True)
class Interval:
    """A mean over languages with its 95% Student's t interval, NaN for a single language."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Average:
    """One model on one level. `against_best` pairs its F1 with the best model's, by language."""

    model: str
    level: Level
    precision: float
    recall: float
    f1: Interval
    bcubed: float | None
    best: str
    against_best: Interval
    given: str


def averages(results: Results) -> list[Average]:
    found = []
    for level in results.levels:
        scores = {model: results.scores_of(model, level) for model in results.models}
        best = max(scores, key=lambda model: fmean(score.f1 for score in scores[model]))
        found += [
            Average(
                model,
                level,
                fmean(score.precision for score in own),
                fmean(score.recall for score in own),
                interval([score.f1 for score in own]),
                mean_of_known([score.bcubed for score in own]),
                best,
                interval([a.f1 - b.f1 for a, b in zip(own, scores[best], strict=True)]),
                own[0].given,
            )
            for model, own in scores.items()
        ]
    return found


def interval(values: list[float]) -> Interval:
    mean, margin = fmean(values), math.nan
    if len(values) > 1:
        from scipy.special import stdtrit

        margin = float(stdtrit(len(values) - 1, 0.975)) * stdev(values) / math.sqrt(len(values))
    return Interval(mean, mean - margin, mean + margin)


def opacity_correlations(results: Results, level: Level = Level.SURFACE) -> list[Correlation]:
    opacity = [statistics_of(system).opacity for system in results.corpus.systems]
    return [
        correlate("opacity", opacity, model, [s.f1 for s in results.scores_of(model, level)])
        for model in results.models
    ]
