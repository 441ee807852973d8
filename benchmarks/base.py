"""Fit the weights that name a base, and write their accuracy into docs/results.md.

python benchmarks/base.py DATA

Run it after any change to the model. It takes as long as annotating Numeralbank once.
"""

import csv
import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from confidence import by_band
from pages import write_block
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, KFold

from numerals.io.corpus import load
from numerals.learning.languages import learn
from numerals.tables import Table, render
from numerals.typology.bases import COMMON, WEIGHTS, classify
from numerals.typology.cues import cues
from numerals.typology.evidence import ABSENT, PRESENT
from numerals.typology.features import features_of

CREDIT = (
    "Fitted by benchmarks/base.py on the base labels of Numeralbank (Bibiko, Koile, Barlow, Mamta, "
    "Korobzow, Appiah Tieku, Rzymski, List and Gray 2025; CC BY 4.0)"
)
FOLDS = 10


def fitted(found, labels):
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=1000)
    model.fit([list(row.values()) for row in found], [list(COMMON).index(name) for name in labels])
    return dict(zip(found[0], model.coef_.T.round(2).tolist(), strict=True))


def store(weights):
    lines = ",\n".join(f'  "{cue}": {json.dumps(row)}' for cue, row in weights.items())
    head = f'"credit": "{CREDIT}",\n "names": {json.dumps(list(COMMON))}'
    WEIGHTS.write_text(f'{{\n {head},\n "weights": {{\n{lines}\n }}\n}}\n', "utf-8")


def cross_validated(grammars, found, labels, folds):
    """The confidence and the hit of each variety, under weights that were fitted without it."""
    outcomes = [None] * len(labels)
    for training, left_out in folds:
        weights = fitted(found[training], labels[training])
        for index in left_out:
            name, confidence, _ = classify(grammars[index], weights)
            outcomes[index] = confidence, name == labels[index]
    return outcomes


def base_rows(languages, grammars):
    labels = np.array([language["BASE"] for language in languages])
    found = np.array([cues(grammar) for grammar in grammars])
    store(fitted(found, labels))
    families = [language["FAMILY"] or language.id for language in languages]
    by_family = GroupKFold(FOLDS).split(labels, groups=families)
    at_random = KFold(FOLDS, shuffle=True, random_state=0).split(labels)
    outcomes = cross_validated(grammars, found, labels, by_family)
    hits = np.array([hit for _, hit in outcomes])
    yield "base, in families left out", len(hits), hits.mean()
    for name in COMMON:
        yield f"… labelled {name}", int((labels == name).sum()), hits[labels == name].mean()
    for band, count, right in by_band(outcomes):
        yield f"… at confidence {band}", count, right
    related = cross_validated(grammars, found, labels, at_random)
    yield "base, in varieties left out", len(hits), fmean(hit for _, hit in related)


def subtraction_rows(path, languages, grammars):
    """Against a minus in any of the experts' glosses, outside the braces that translate a word."""
    with path.open(encoding="utf-8", newline="") as stream:
        subtracts = defaultdict(bool)
        for row in csv.DictReader(stream, delimiter="\t"):
            subtracts[row["DOCULECT"]] |= "−" in re.sub(r"\{.*?\}", "", row["GLOSS"])
    hits = defaultdict(list)
    for language in languages:
        status = features_of(language, grammars[language.id]).has_subtraction
        if language.id in subtracts:
            hits[status].append((status == PRESENT) == subtracts[language.id])
    for status in (PRESENT, ABSENT):
        yield f"subtraction {status}", len(hits[status]), fmean(hits[status])


def main(bank):
    corpus = load(bank)
    grammars = learn(corpus, jobs=None)
    languages = [system.language for system in corpus.systems]
    labelled = [language for language in languages if language["BASE"] in COMMON]
    rows = [
        *base_rows(labelled, [grammars[language.id] for language in labelled]),
        *subtraction_rows(bank / "glosses.tsv", languages, grammars),
    ]
    table = Table(["feature", "varieties", "right"], rows, digits=3)
    write_block("base", render(table, "markdown"))


if __name__ == "__main__":
    main(Path(sys.argv[1], "numeralbank"))
