"""German plurals: acquisition, overgeneralisation, rhymes, and clusters of values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from numerals.arrays import Floats, row_keys
from numerals.bench.inflection import data
from numerals.bench.inflection.study import (
    TWO_SYLLABLES,
    Result,
    bars,
    correlation,
    curves,
    percent,
)
from numerals.mbl.inflection import Entry
from numerals.mbl.inflection.inflector import DEFAULT_LEARNER
from numerals.mbl.learner import Learner
from numerals.mbl.vectors import Vectors
from numerals.tables import Table

SUFFIXES = ("en", "e", "zero", "er", "s")
_CLASSES = (*SUFFIXES, "umlaut_e", "umlaut_er", "umlaut_zero")
_VOCABULARIES = (50, 100, 200, 500, 1000, 2000, 5000)
_NUCLEUS, _CODA = 4, 5  # of the last syllable
_CLUSTERED_VALUES, _CLUSTERS = 30, 5


def run(folder: Path, seed: int) -> Iterator[Result]:
    nouns = data.shuffled(data.german_nouns(folder), seed)
    X, classes = data.vectors(nouns, TWO_SYLLABLES), data.labels(nouns)
    yield from _acquisition(X, classes, np.array([noun.frequency for noun in nouns]))
    yield _rhymes(X, _suffixes(classes))
    yield from _novel_nouns(folder, replace(DEFAULT_LEARNER).fit(X, classes))
    yield _value_clusters(X, _suffixes(classes))
    yield _suffix_clusters(X, _suffixes(classes))


def _suffixes(classes: Sequence[str] | Any) -> Any:
    return np.array([label.removeprefix("umlaut_") for label in classes], object)


def _acquisition(X: Vectors, classes: Any, frequency: Floats) -> Iterator[Result]:
    """Learn the most frequent nouns first, and test on a fifth of the nouns that have a count."""
    counted = np.flatnonzero(frequency) if frequency.any() else np.arange(len(classes))
    test, pool = np.split(counted, [len(counted) // 5])
    pool = pool[np.argsort(-frequency[pool], kind="stable")]
    suffixes = _suffixes(classes)
    gold = suffixes[test]
    learnt, overused, umlaut = [], [], []
    for size in [*(size for size in _VOCABULARIES if size < len(pool)), len(pool)]:
        known = pool[:size]
        plain, full = (
            Learner().fit(X[known], y[known]).predict(X[test]) for y in (suffixes, classes)
        )
        right = plain == gold
        learnt.append([size, *(percent(right[gold == suffix]) for suffix in SUFFIXES)])
        overused.append([size, *(percent(plain[~right] == suffix) for suffix in SUFFIXES)])
        umlaut.append([size, percent(right), percent(full == classes[test])])
    for name, columns, rows, title, measure in (
        ("acquisition", SUFFIXES, learnt, "accuracy by suffix", "correct (%)"),
        ("overgeneralisation", SUFFIXES, overused, "suffix used in error", "share of errors (%)"),
        ("umlaut", ("suffix alone", "suffix and umlaut"), umlaut, "umlaut", "correct (%)"),
    ):
        title = f"German plurals as the vocabulary grows: {title} (%)"
        table = Table(["most frequent nouns known", *columns], rows, title, digits=1)
        yield curves(f"german-{name}", table, measure, "log")


def _rhymes(X: Vectors, suffixes: Any) -> Result:
    predicted = Learner().fit(X, suffixes).leave_one_out()
    rhyme = row_keys(X.codes.T[[_NUCLEUS, _CODA]])
    _, kind, sizes = np.unique(rhyme, return_inverse=True, return_counts=True)
    rows = []
    for name, group in (("rhyme", sizes[kind] > 1), ("non-rhyme", sizes[kind] == 1)):
        wrong = predicted[group] != suffixes[group]
        shares = [percent(predicted[group][wrong] == suffix) for suffix in SUFFIXES]
        rows.append([name, len(wrong), percent(wrong), *shares])
    title = "German nouns left out in turn: errors, and the suffix used in them (%)"
    table = Table(["nouns", "number", "errors", *SUFFIXES], rows, title, digits=1)
    series = {str(row[0]): row[3:] for row in rows}
    return Result("german-rhymes", table, lambda axes: bars(axes, SUFFIXES, series, "errors (%)"))


def _novel_nouns(folder: Path, learner: Learner) -> Iterator[Result]:
    def vote_shares(rows: Sequence[Any]) -> Floats:
        novel = [Entry(row["SINGULAR"], gender=row["GENDER"]) for row in rows]
        shares = learner.predict_proba(data.vectors(novel, TWO_SYLLABLES))
        return np.asarray(shares @ (learner.classes_[:, None] == np.array(_CLASSES)))

    described = "SINGULAR", "GENDER", "RHYME"
    produced = data.judgements(
        folder, "deu_wugs_production.tsv", *described, *map(str.upper, _CLASSES)
    )
    counts = np.column_stack([data.numbers(produced, label.upper()) for label in _CLASSES])
    answers = {
        "speakers": counts / counts.sum(axis=1, keepdims=True),
        "model": vote_shares(produced),
    }
    rated = data.judgements(folder, "deu_wugs_ratings.tsv", *described, "CLASS", "MEAN_RATING")
    rated = [row for row in rated if row["CLASS"] in _CLASSES]
    ratings = data.numbers(rated, "MEAN_RATING")
    votes = vote_shares(rated)[range(len(rated)), [_CLASSES.index(row["CLASS"]) for row in rated]]

    by_suffix = _suffixes(_CLASSES)[:, None] == np.array(SUFFIXES)
    series, fits = {}, []
    for name in ("rhyme", "nonrhyme"):
        said, judged = (
            np.array([row["RHYME"] == name for row in rows]) for rows in (produced, rated)
        )
        for who, shares in answers.items():
            series[f"{who}, {name}"] = (100 * shares[said].mean(axis=0) @ by_suffix).tolist()
        production = correlation(*(shares[said].ravel() for shares in answers.values()))
        fits.append([name, production, correlation(votes[judged], ratings[judged])])
    rows = [[name, *shares] for name, shares in series.items()]
    table = Table(["answers", *SUFFIXES], rows, "German novel nouns: suffixes chosen (%)", digits=1)
    yield Result("german-novel", table, lambda axes: bars(axes, SUFFIXES, series, "answers (%)"))
    title = "German novel nouns: correlation of the votes with speakers' answers"
    yield Result("german-novel-fit", Table(["nouns", "production", "ratings"], fits, title))


def _value_clusters(X: Vectors, suffixes: Any) -> Result:
    """Cluster the commonest word endings (nucleus and coda) by their MVDM distances."""
    columns = X.by_feature()
    endings = [
        f"-{a}{b}".replace("=", "") for a, b in zip(columns[_NUCLEUS], columns[_CODA], strict=True)
    ]
    least = Counter(endings).most_common(_CLUSTERED_VALUES)[-1][1]
    learner = Learner().fit([[ending] for ending in endings], suffixes)
    values, matrix = learner.value_differences(0, least)
    tree = hierarchy.linkage(squareform(matrix), "average")
    cluster_of = hierarchy.fcluster(tree, _CLUSTERS, "maxclust")
    rows = []
    for cluster in np.unique(cluster_of):
        members = sorted(np.array(values)[cluster_of == cluster])
        taken = suffixes[np.isin(endings, members)]
        rows.append([" ".join(members), *(percent(taken == suffix) for suffix in SUFFIXES)])
    title = "German endings clustered by MVDM, and the suffixes they take (%)"
    table = Table(["endings", *SUFFIXES], rows, title, digits=0)
    return Result("german-value-clusters", table, lambda axes: _dendrogram(axes, tree, values))


def _suffix_clusters(X: Vectors, suffixes: Any) -> Result:
    """MVDM the other way round: suffixes are alike if they occur with the same values."""
    kept = np.isin(suffixes, SUFFIXES)
    weights = Learner().fit(X, suffixes).feature_weights_
    as_feature = Vectors.of(suffixes[kept, None])
    learners = (Learner().fit(as_feature, column[kept]) for column in X.codes.T)
    names, matrices = zip(*(learner.value_differences(0) for learner in learners), strict=True)
    matrix = np.average(matrices, axis=0, weights=weights)
    tree = hierarchy.linkage(squareform(matrix), "average")
    nested, rows = list(names[0]), []
    for left, right, distance, _ in tree.tolist():
        nested.append(f"({nested[int(left)]} {nested[int(right)]})")
        rows.append([nested[-1], distance])
    table = Table(
        ["cluster", "distance"], rows, "German suffixes clustered by the nouns they go with"
    )
    return Result("german-suffix-clusters", table, lambda axes: _dendrogram(axes, tree, names[0]))


def _dendrogram(axes: Any, tree: Floats, labels: Sequence[str]) -> None:
    hierarchy.dendrogram(tree, labels=labels, orientation="right", ax=axes)
    axes.set_xlabel("MVDM distance")
