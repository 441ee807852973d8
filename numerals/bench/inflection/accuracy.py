"""How well plurals are predicted, with settings chosen on training data alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from numerals.arrays import row_keys
from numerals.bench.inflection import data
from numerals.bench.inflection.study import Result, percent
from numerals.mbl import read_instances
from numerals.mbl.inflection import Entry, Features, Inflector
from numerals.mbl.learner import Learner
from numerals.mbl.vectors import Vectors
from numerals.tables import Table

_FEATURES = {
    "the slides' features": [
        Features(syllables, stress=stress, letters=1)
        for syllables, stress in ((2, False), (2, True), (3, False), (3, True))
    ],
    "longer endings": [Features(2, letters=4), Features(2, letters=7), Features(3, letters=10)],
}
_VOTINGS: list[dict[str, Any]] = [
    {"k": 1},
    *({"k": k, "decay": "inverse"} for k in (3, 5, 9)),
    *({"k": 5, "decay": "exponential", "decay_rate": rate} for rate in (15, 40)),
]
_MOST_FOR_TUNING = 8000


def run(folder: Path, seed: int) -> Iterator[Result]:
    rows = []
    for name in ("nld7", "deu7"):
        train = read_instances(data.data_file(folder, f"{name}.train"))
        test = read_instances(data.data_file(folder, f"{name}.test"), n_features=train.X.shape[1])
        X, y, n_test = Vectors.joined([test.X, train.X]), np.append(test.y, train.y), len(test.y)
        _, best = _tuned(X[n_test:], y[n_test:])
        for label, learner in (("default settings", Learner()), ("tuned", best)):
            rows.append([f"{name}, {label}", *_scores(X, y, n_test, learner)])
    for name, nouns in (("Dutch", data.dutch_nouns(folder)), ("German", data.german_nouns(folder))):
        nouns, n_test = data.shuffled(nouns, seed), len(nouns) // 10
        y = data.labels(nouns)
        for label, choices in _FEATURES.items():
            tried = []
            for features in choices:
                X = data.vectors(nouns, features)
                tried.append((*_tuned(X[n_test:], y[n_test:]), X, features))
            _, learner, X, features = max(tried, key=itemgetter(0))
            rows.append([f"{name} classes, {label}", *_scores(X, y, n_test, learner, features)])
        rows.append([f"{name} spelt forms, defaults of inflect", *form_scores(nouns, n_test)])
    columns = ["data", "test items", "accuracy", "unseen vectors", "accuracy on unseen", "settings"]
    yield Result("accuracy", Table(columns, rows, "Plurals predicted correctly (%)", digits=1))


def _tuned(X: Vectors, y: Any) -> tuple[float, Learner]:
    """The settings that do best on the first items after learning the rest, and their score."""
    held = min(len(y) // 4, _MOST_FOR_TUNING)
    tree = Learner(algorithm="igtree").fit(X[held:], y[held:])
    tried = [(np.mean(tree.predict(X[:held]) == y[:held]), tree)]
    for metric in ("overlap", "mvdm"):
        learner = Learner(metric=metric).fit(X[held:], y[held:])
        scores = (learner.predict_each(X[:held], _VOTINGS) == y[:held]).mean(axis=1)
        tried.append((scores.max(), replace(learner, **_VOTINGS[scores.argmax()])))
    return max(tried, key=itemgetter(0))


def _scores(
    X: Vectors, y: Any, n_test: int, learner: Learner, features: Features | None = None
) -> list[object]:
    """The test items come first."""
    right = learner.fit(X[n_test:], y[n_test:]).predict(X[:n_test]) == y[:n_test]
    return _row(right, X, learner, features)


def form_scores(nouns: Sequence[Entry], n_test: int) -> list[object]:
    """How well the defaults of `inflect` spell the first nouns, having learnt the others."""
    inflector = Inflector().fit(replace(noun, label="") for noun in nouns[n_test:])
    found = inflector.candidates(nouns[:n_test], analogies=False)
    right = [
        bool(best) and best[0].form == noun.form for best, noun in zip(found, nouns, strict=False)
    ]
    return _row(np.array(right), data.vectors(nouns, Features()), inflector.learner, Features())


def _row(right: Any, X: Vectors, learner: Learner, features: Features | None) -> list[object]:
    keys = row_keys(X.codes.T)
    unseen = ~np.isin(keys[: len(right)], keys[len(right) :])
    rate = f" {learner.decay_rate:g}" if learner.decay == "exponential" else ""
    settings = f"{learner.metric}, k={learner.k}, {learner.decay}{rate}"
    settings = "IGTree" if learner.algorithm == "igtree" else settings
    if features:
        settings += f"; syllables={features.syllables}, letters={features.letters}"
        settings += ", stress" * features.stress
    return [len(right), percent(right), int(unseen.sum()), percent(right[unseen]), settings]
