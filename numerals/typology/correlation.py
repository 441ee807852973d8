"""Correlations across languages. The paper names no kind, so both usual ones are given."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from statistics import correlation, fmean

# With so few languages the t approximation of Spearman's p is far too small.
_EXACT_UP_TO = 7


@dataclass(frozen=True)
class Correlation:
    """The p-values are two-sided. All are NaN under three languages, or if a side is constant."""

    x: str
    y: str
    languages: int
    pearson: float = math.nan
    pearson_p: float = math.nan
    spearman: float = math.nan
    spearman_p: float = math.nan


def correlate(x: str, xs: Sequence[float], y: str, ys: Sequence[float]) -> Correlation:
    if math.isnan(r := pearson(xs, ys)):
        return Correlation(x, y, len(xs))
    x_ranks, y_ranks = _ranks(xs), _ranks(ys)
    spearman, spearman_p = _with_p(correlation(x_ranks, y_ranks), len(xs))
    if len(xs) <= _EXACT_UP_TO:
        shuffled = [correlation(x_ranks, ranks) for ranks in permutations(y_ranks)]
        spearman_p = fmean(abs(other) > abs(spearman) - 1e-9 for other in shuffled)
    return Correlation(x, y, len(xs), *_with_p(r, len(xs)), spearman, spearman_p)


def pearson(xs: Sequence[float], ys: Sequence[float]) -> float:
    if len(xs) < 3 or math.isclose(min(xs), max(xs)) or math.isclose(min(ys), max(ys)):
        return math.nan
    return correlation(xs, ys)


def _with_p(r: float, cases: int) -> tuple[float, float]:
    # scipy.stats would add half a second to every command that shows a correlation.
    from scipy.special import betainc

    r = max(-1.0, min(1.0, r))
    return r, float(betainc(cases / 2 - 1, 0.5, 1 - r * r))


def _ranks(values: Sequence[float]) -> list[float]:
    """Tied values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]
