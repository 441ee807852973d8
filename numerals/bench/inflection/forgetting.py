"""The harm of forgetting exceptions: accuracy after the worst exemplars are removed."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from numerals.bench.inflection import data
from numerals.bench.inflection.study import TWO_SYLLABLES, Result, curves, percent
from numerals.mbl.learner import Learner
from numerals.tables import Table

_FORGOTTEN_PERCENT = (0, 1, 2, 5, 10, 20, 50)
_MEASURES = {"least typical": "typicality", "weakest predictors": "prediction-strength"}


def run(folder: Path, seed: int) -> Iterator[Result]:
    for name, nouns in (("Dutch", data.dutch_nouns(folder)), ("German", data.german_nouns(folder))):
        nouns, n_test = data.shuffled(nouns, seed), len(nouns) // 10
        X, y = data.vectors(nouns, replace(TWO_SYLLABLES, letters=1)), data.labels(nouns)
        items = np.arange(n_test, len(nouns))
        orders = {"at random": items}
        for label, measure in _MEASURES.items():
            merit = Learner(exemplar_weighting=measure).fit(X[items], y[items]).exemplar_weights_
            orders[label] = items[np.argsort(np.asarray(merit), kind="stable")]
        rows = []
        for share in _FORGOTTEN_PERCENT:
            remembered = (np.sort(order[len(order) * share // 100 :]) for order in orders.values())
            learners = (Learner().fit(X[kept], y[kept]) for kept in remembered)
            right = (learner.predict(X[:n_test]) == y[:n_test] for learner in learners)
            rows.append([share, *map(percent, right)])
        title = f"{name} plurals: accuracy after forgetting nouns (%)"
        table = Table(["forgotten (%)", *orders], rows, title, digits=1)
        yield curves(f"forgetting-{name.lower()}", table, "correct (%)")
