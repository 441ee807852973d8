"""Correlations across languages. The paper names no kind, so both usual ones are given."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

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
    if len(xs) < 3 or math.isclose(min(xs), max(xs)) or math.isclose(min(ys), max(ys)):
        return Correlation(x, y, len(xs))
    import numpy as np
    from scipy import stats

    pearson = stats.pearsonr(xs, ys)
    spearman, spearman_p = stats.spearmanr(xs, ys)
    if len(xs) <= _EXACT_UP_TO:
        x_ranks, y_ranks = stats.zscore(stats.rankdata([xs, ys], axis=1), axis=1)
        shuffled = np.array(list(permutations(y_ranks))) @ x_ranks / len(xs)
        spearman_p = np.mean(abs(shuffled) > abs(spearman) - 1e-9)
    return Correlation(x, y, len(xs), *map(float, (*pearson, spearman, spearman_p)))
