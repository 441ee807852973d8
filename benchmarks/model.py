"""The shipped model on the data that it was fitted on: `python benchmarks/model.py DATA`."""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from lessons import cosinus, numeralbank
from pages import write_blocks

from numerals.annotation import Level
from numerals.annotation.numbers import is_power_of_ten
from numerals.bench.scores import bcubed, boundary_scores, label_sounds
from numerals.bench.structure.scores import subtracts
from numerals.learning.languages import learn
from numerals.learning.model import analyse
from numerals.segment.base import boundaries
from numerals.tables import Table, render

MEASURES = [
    *("F1 surface", "F1 underlying", "B-cubed", "paper: surface", "underlying"),
    *("parts", "minus: precision", "recall"),
]


def measures(lessons, folds=None):
    """Each lesson is analysed under the priors of its fold, or else under the shipped ones."""
    scores, minus = defaultdict(list), []
    for lesson in lessons:
        if lesson.fold is None or lesson.source.endswith("corrected"):
            continue
        spaced = (replace(e, breaks=s) for e, s in zip(lesson.entries, lesson.spaces, strict=False))
        entries = list(spaced) or lesson.entries
        analyses = analyse(entries, priors=folds and folds[lesson.fold]).analyses
        if lesson.annotated:
            # Identical annotated forms count once, as in `numerals-bench run`.
            found = {g.known: a.annotation for g, a in zip(lesson.annotated, analyses, strict=True)}
            cuts = ([boundaries(w.pieces(Level.SURFACE)) for w in pair] for pair in found.items())
            scores[lesson.source].append(boundary_scores(cuts)[2])
            labels = (zip(*map(_labels, pair), strict=True) for pair in found.items())
            scores[lesson.source, "cognates"].append(bcubed(p for word in labels for p in word))
            continue
        glossed = [(a.formula, *g) for a, g in zip(analyses, lesson.glosses, strict=True) if g[0]]
        minus += [("-" in str(formula), subtracts(gloss)) for formula, _, gloss in glossed]
        if hits := [tuple(sorted(f.parts)) == parts for f, parts, _ in glossed if f.value < 100]:
            scores["parts"].append(fmean(hits))
    keys = ["cosinus-99 surface", "cosinus-99 underlying", ("cosinus-99 surface", "cognates")]
    keys += ["cosinus-paper surface", "cosinus-paper underlying", "parts"]
    precision, recall = (fmean([p[1 - side] for p in minus if p[side]] or [0]) for side in (0, 1))
    return [*(fmean(scores[key]) for key in keys), precision, recall]


def _labels(word):
    return label_sounds(word.pieces(Level.SURFACE), word.cognates)


def whole_formulas(data):
    """The share of words above 100 whose formula has only numbers that are said by one morph.

    Such a number is 10 at most, a power of ten, or a morph of the list's own word for it.
    """
    shares = []
    for grammar in learn(data / "cldr" / "given.tsv", jobs=None).values():
        parts = {entry.number: analysis.formula.parts for entry, analysis in grammar.words}
        simple = {n for n, said in parts.items() if n <= 100 and n in said}
        shares.append(
            fmean(
                all(p <= 10 or p in simple or is_power_of_ten(p) for p in said)
                for number, said in parts.items()
                if number > 100
            )
        )
    return fmean(shares)


def blocks(data):
    row = [*measures([*cosinus(data), *numeralbank(data, every=4)]), whole_formulas(data)]
    return {"fitted": render(Table([*MEASURES, "formulas above 100"], [row], digits=3), "markdown")}


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
