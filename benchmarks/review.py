"""How well the review asks, and how often it offers the published analysis.

python benchmarks/review.py DATA          writes the tables in docs/results.md
python benchmarks/review.py DATA --fit    prints WEIGHTS for numerals/learning/alternatives.py
"""

import sys
from collections import Counter
from itertools import islice, pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from fit import folded
from lessons import FAMILY_OF, FOLDS, all_lessons, fold_of
from pages import write_block, write_blocks
from scipy.optimize import minimize

import numerals
from numerals.annotation import Level
from numerals.bench.review import cuts, published, review_scores, rounds
from numerals.learning.alternatives import Spans
from numerals.learning.network import fitted_priors
from numerals.review.views import OTHER_ANALYSES
from numerals.tables import Table, render

ANSWERS = 10
RIVALS, REFITS, SHRINKAGE = 40, 4, 0.2


class Mistake(NamedTuple):
    """A word whose published boundaries are not the model's. Some are `asked` about."""

    language: str
    asked: bool
    spans: Spans
    length: int
    right: tuple[int, ...]

    @property
    def fold(self):
        return fold_of(FAMILY_OF[self.language])


def mistakes(corpus):
    """Of the words that are not asked about, one for each kind of error."""
    for system in corpus.systems:
        gold = [word for _, word in published(system)]
        seen = set()
        for draft in islice(rounds(system), ANSWERS):
            wrong = [p for p in draft.queue if cuts(draft.words[p].annotation) != cuts(gold[p])]
            if not wrong:
                break
            for place in wrong:
                source, word = draft.analysed.rows[place]
                ours, theirs = (one.pieces(Level.SURFACE) for one in (word.annotation, gold[place]))
                kind, asked = frozenset(ours) ^ frozenset(theirs), place == draft.queue[0]
                if asked or kind not in seen:
                    spans = Spans(draft.grammar, source.entry, word)
                    right = tuple(sorted(cuts(gold[place])))
                    yield Mistake(system.language.id, asked, spans, len(source.entry.sounds), right)
                seen.add(kind)


def fitted(cases):
    """The weights under which each published analysis stands out most among its rivals."""
    names = sorted(
        {name for case in cases for signs in case.spans.signs.values() for name in signs}
    )

    # Each language counts alike, however many errors it has.
    sizes = Counter(case.language for case in cases)

    def counts(case, boundaries):
        spans = [case.spans.signs.get(span, {}) for span in pairwise((0, *boundaries, case.length))]
        return [sum(signs.get(name, 0) for signs in spans) for name in names]

    def loss(vector, matrices):
        total, slope = SHRINKAGE * vector @ vector / 2, SHRINKAGE * vector
        for case, matrix in zip(cases, matrices, strict=True):
            scores = matrix @ vector
            scores -= np.logaddexp.reduce(scores)
            total -= scores[0] / sizes[case.language]
            slope += (np.exp(scores) @ matrix - matrix[0]) / sizes[case.language]
        return total, slope

    weights = {"kept": 1.0}
    rivals = [{case.right: counts(case, case.right)} for case in cases]
    for _ in range(REFITS):
        for case, found in zip(cases, rivals, strict=True):
            found.update({c: counts(case, c) for c in case.spans.likeliest(weights, RIVALS)})
        matrices = [np.array(list(found.values()), float) for found in rivals]
        best = minimize(loss, np.zeros(len(names)), args=(matrices,), jac=True).x
        weights = dict(zip(names, best.round(1).tolist(), strict=True))
    return weights


def alternatives_table(cases):
    hits = {True: [], False: []}
    for fold in range(FOLDS):
        weights = fitted([case for case in cases if case.fold != fold])
        for case in (case for case in cases if case.fold == fold):
            offered = case.spans.likeliest(weights, OTHER_ANALYSES)
            hits[case.asked].append([case.right in offered[:n] for n in (1, 3, OTHER_ANALYSES)])
    rows = [
        [name, len(hits[asked]), *map(fmean, zip(*hits[asked], strict=True))]
        for name, asked in (("questions", True), ("other words, each error once", False))
    ]
    columns = ["cut wrongly", "words", "published cuts offered first", "among three", "among six"]
    return Table(columns, rows, notes=["The order of the offers is fitted to other families."])


def review_table(data):
    """With the shipped priors, and with priors that have not seen the language's family."""
    corpus = numerals.load(data / "cosinus-99")
    runs = {"fitted on": review_scores(corpus, ANSWERS), "family left out": []}
    shipped = dict(fitted_priors())
    for fold, priors in folded(all_lessons(data, every=6)).items():
        # All commands learn with this one mapping.
        fitted_priors().update(priors, confidence=shipped["confidence"])
        names = [s.language.id for s in corpus.systems if fold_of(FAMILY_OF[s.language.id]) == fold]
        runs["family left out"] += review_scores(numerals.load(corpus, names), ANSWERS)
    fitted_priors().update(shipped)
    shown = (0, 1, 3, 5, ANSWERS)
    rows = [
        [name, *(fmean(score.f1 for score in scores if score.answers == k) for k in shown)]
        for name, scores in runs.items()
    ]
    return Table(["F1 after so many answers", *map(str, shown)], rows, digits=3)


def blocks(data):
    cases = [*mistakes(numerals.load(data / "cosinus-99"))]
    return {"alternatives": render(alternatives_table(cases), "markdown")}


if __name__ == "__main__":
    if "--fit" in sys.argv:
        print(fitted([*mistakes(numerals.load(Path(sys.argv[1], "cosinus-99")))]))
    else:
        write_blocks(blocks(Path(sys.argv[1])))
        write_block("review", render(review_table(Path(sys.argv[1])), "markdown"))
