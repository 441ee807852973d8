"""Estimate the model's priors, and cross-validate them: `python benchmarks/fit.py DATA`.

Takes 20 minutes and 12 GB. With `--ablation` it writes that table instead.
"""

import json
import sys
from pathlib import Path

import numpy as np
from confidence import by_band
from fitting import SETTINGS, classifier, fitted
from lessons import all_lessons, by_language
from model import MEASURES, measures
from pages import write_block

from numerals.annotation import Level
from numerals.learning.model import analyse
from numerals.learning.network import PRIORS
from numerals.segment.base import boundaries
from numerals.tables import Table, render

CREDIT = (
    "Fitted by benchmarks/fit.py on CoSiNuS (Rubehn et al. 2025, CC BY 4.0), on the glosses of "
    "Numeralbank (Bibiko et al. 2025, CC BY 4.0), and on made-up languages."
)
ABLATIONS = {
    "the model": {},
    "no agreement between words": {"rounds": 0},
    "no interactions (linear weights)": {"units": 0, "morph units": 0},
    "not fitted on CoSiNuS": {"cosinus": 0},
    "not fitted on Numeralbank": {"numeralbank": 0},
    "not fitted on made-up languages": {"made up": 0},
    "fitted on made-up languages alone": {"cosinus": 0, "numeralbank": 0},
}


class Recorder:
    """Stands in for the confidence weights, to collect what they will be fitted on."""

    def chances(self, evidence):
        self.evidence = evidence
        return np.zeros(len(evidence))


def folded(lessons, settings=SETTINGS):
    """For each fold, priors that have seen nothing of it."""
    folds = sorted({lesson.fold for lesson in lessons} - {None})
    return {
        fold: fitted([one for one in lessons if one.fold != fold], settings)
        | {"confidence": Recorder()}
        for fold in folds
    }


def confidence_cases(lessons, folds):
    """The signs of doubt of each word under priors that never saw it, and whether it is right."""
    for lesson in lessons:
        if lesson.source.startswith("cosinus") and "surface" in lesson.source:
            priors = folds[lesson.fold]
            analyses = analyse(lesson.entries, priors=priors).analyses
            signs = dict(
                zip((w[:2] for w in lesson.words), priors["confidence"].evidence, strict=True)
            )
            for entry, gold, found in zip(lesson.entries, lesson.annotated, analyses, strict=True):
                if not entry.known:
                    cuts = {
                        boundaries(w.pieces(Level.SURFACE)) for w in (gold.known, found.annotation)
                    }
                    evidence = signs[entry.number, lesson.alphabet.encode(entry.sounds)]
                    yield lesson, (evidence, len(cuts) == 1, 1 / len(analyses))


def confidence_weights(cases):
    return classifier([case for _, case in cases], 0, 0.01)


def calibration(cases):
    outcomes = []
    for fold in {lesson.fold for lesson, _ in cases}:
        weights = confidence_weights([item for item in cases if item[0].fold != fold])
        outcomes += [
            (float(weights.chances(evidence)), right)
            for lesson, (evidence, right, _) in cases
            if lesson.fold == fold and lesson.source == "cosinus-99 surface"
        ]
    return Table(["confidence", "words", "right"], list(by_band(outcomes)))


def store(priors):
    def line(name):
        layers = {key: np.asarray(layer).tolist() for key, layer in priors[name]._asdict().items()}
        return f'"{name}":{json.dumps(layers, separators=(",", ":"))}'

    networks = ",\n".join(map(line, priors))
    PRIORS.write_text(f'{{"credit":"{CREDIT}","networks":{{\n{networks}\n}}}}\n')


def main(data):
    lessons = all_lessons(data)
    folds = folded(lessons)
    cases = list(confidence_cases(lessons, folds))
    store(fitted(lessons) | {"confidence": confidence_weights(cases)})
    rows = [["its family", *measures(lessons, folds)]]
    write_block("confidence", render(calibration(cases), "markdown"))
    lessons = by_language(lessons)
    rows.append(["the language", *measures(lessons, folded(lessons))])
    write_block(
        "cross-validation", render(Table(["left out", *MEASURES], rows, digits=3), "markdown")
    )


def ablation(data):
    """With one network a step, and on a sixth of Numeralbank, to save time."""
    lessons = all_lessons(data, every=6)
    rows = []
    for name, changes in ABLATIONS.items():
        folds = folded(
            lessons, SETTINGS | {"members": 1, "numeralbank": 6 * SETTINGS["numeralbank"]} | changes
        )
        rows.append([name, *measures(lessons, folds)])
        if not changes:
            whole = {k: {n: net for n, net in p.items() if n != "affix"} for k, p in folds.items()}
            rows.append(["no cuts inside morphs", *measures(lessons, whole)])
    write_block("ablation", render(Table(["", *MEASURES], rows, digits=3), "markdown"))


if __name__ == "__main__":
    (ablation if "--ablation" in sys.argv else main)(Path(sys.argv[1]))
