"""Ratings over a broad grid of settings, as any single one is unreliable."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from numerals.mbl.inflection.features import Features
from numerals.mbl.inflection.inflector import Inflector
from numerals.mbl.inflection.lexicon import Entry
from numerals.mbl.learner import Learner

_K = {"overlap": (1, 3, 5, 7), "mvdm": (3, 7, 15, 31, 51)}


def average_ratings(
    known: Sequence[Entry], pairs: Sequence[Entry], notation: str | None = None
) -> list[float]:
    """Each pair's mean rating over all settings."""
    return list(np.mean(list(ratings_by_setting(known, pairs, notation)), axis=0).tolist())


def ratings_by_setting(
    known: Sequence[Entry], pairs: Sequence[Entry], notation: str | None = None
) -> Iterator[list[float]]:
    grid = product((1, 2), (0, 1, 2), _K, ("gain-ratio", "none"), (False, True))
    for syllables, letters, metric, weighting, merged in grid:
        features = Features(syllables, stress=False, letters=letters)
        learner = Learner(metric=metric, weighting=weighting, merge_types=merged)
        inflector = Inflector(features, learner, notation).fit(known)
        for k, decay in product(_K[metric], ("zero", "inverse", "linear")):
            inflector.learner.k, inflector.learner.decay = k, decay
            yield [candidate.rating for candidate in inflector.rate(pairs, analogies=False)]
