"""A benchmark for people, laid out as Tables 4, 5 and 6 of Rubehn et al. (2025)."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from numerals.annotation import Level
from numerals.bench.comparison import Average, averages, opacity_correlations, paired_by
from numerals.bench.results import Results, VocabularyStep
from numerals.bench.trial import FOLDS, GOLD_CUTS, GOLD_SIZE, NUMBERS
from numerals.segment.pretrained import Pretrained
from numerals.segment.subword import SubwordSegmenter
from numerals.selection import gold_notes, provenance
from numerals.tables import Table
from numerals.typology.stats import statistics_of
from numerals.typology.stats_tables import (
    BOTH_LEVELS,
    correlation_table,
    measure_cell,
    p_value,
    side_by_side,
)


def benchmark_tables(results: Results) -> list[Table]:
    """The details first, so that the headline is what a terminal shows last."""
    segmenters = {task.model: task.segmenter for task, _ in results.trials}
    trained = [name for name, model in segmenters.items() if isinstance(model, SubwordSegmenter)]
    subword = [
        n for n, model in segmenters.items() if n in trained or isinstance(model, Pretrained)
    ]
    morphemic = [name for name in results.models if name not in subword]
    detailed = [name for name in results.models if name not in trained] or trained
    tables = [_by_language(results, detailed), _comparison(results)]
    if Level.SURFACE in results.levels and len(results.corpus.systems) > 2:
        title = "Correlation of opacity with surface F1"
        tables.append(correlation_table(opacity_correlations(results), title))
    if trained:
        tables.append(_vocabulary(results))
    for names, title in (
        (morphemic, "Average F1 of morpheme segmenters"),
        (subword, "Average F1 of subword tokenizers"),
    ):
        if names:
            tables.append(_average_f1(results, names, title))
    if mark := provenance(results.corpus):
        tables = [replace(table, title=f"{table.title}, {mark} data") for table in tables]
    return [*tables, Table([], [], notes=[*gold_notes(results.corpus), results.signature])]


def _average_f1(results: Results, models: list[str], title: str) -> Table:
    def cell(model: str, level: str) -> str:
        by_seed = results.f1_by_seed(model, level)
        spread = f" ({min(by_seed):.3f} to {max(by_seed):.3f})" if len(by_seed) > 1 else ""
        return f"{results.f1(model, level):.2f}{spread}"

    rows = [[model, *(cell(model, level) for level in results.levels)] for model in models]
    notes = list(_advantages(results, models))
    if any(len(results.f1_by_seed(model, results.levels[0])) > 1 for model in models):
        notes.append(f"In brackets: the range of the average over {len(results.seeds)} seeds.")
    return Table(["model", *results.levels], rows, title, notes)


def _advantages(results: Results, models: list[str]) -> Iterator[str]:
    given = {task.model: task.given for task, _ in results.trials if task.model in models}
    for advantage, note in (
        (NUMBERS, "Given the number of each word, unlike all others"),
        (GOLD_SIZE, "Told the size of the gold inventory, as in the paper"),
        (GOLD_CUTS, f"Supervised, and scored by {FOLDS}-fold cross-validation"),
        ("spaces", "Given the spaces in spelling, unlike all others"),
    ):
        if names := [name for name, inputs in given.items() if advantage in inputs]:
            yield f"{note}: {', '.join(names)}."


def _by_language(results: Results, models: list[str]) -> Table:
    f1 = {(score.language, score.model, score.level): score.f1 for score in results.scores}
    measures = ["morphs", "expressivity", "opacity", "length"]
    rows = [
        [
            record.language,
            *(measure_cell(record, measure) for measure in measures),
            *(
                side_by_side(f1.get((record.language, m, level), "-") for level in results.levels)
                for m in models
            ),
        ]
        for record in map(statistics_of, results.corpus.systems)
    ]
    notes = [BOTH_LEVELS, *_advantages(results, models)]
    if results.levels != list(Level):
        notes.append(f"F1 is on {' / '.join(results.levels)} forms.")
    title = "Statistics and F1 by language"
    return Table(["language", *measures, *models], rows, title, notes)


def _comparison(results: Results) -> Table:
    def row(a: Average) -> list[object]:
        gap = a.against_best
        span = "" if math.isnan(gap.low) else f" [{gap.low:+.3f}, {gap.high:+.3f}]"
        test = ["best", ""] if a.model == a.best else [f"{gap.mean:+.3f}{span}", p_value(gap.p)]
        return [a.level, a.model, a.precision, a.recall, a.f1.mean, *test, a.bcubed, a.given]

    rows = list(map(row, averages(results)))
    columns = ["level", "model", "precision", "recall", "F1", "F1 against best", "p"]
    columns += ["B-cubed", "given"]
    units = " or ".join(sorted({paired_by(results, level) for level in results.levels}))
    notes = [
        f"Averages over languages. The 95% interval in brackets, and p, are paired by {units}.",
        "B-cubed scores which sounds a model assigns to one morpheme, against the cognate IDs.",
    ]
    return Table(columns, rows, "Models compared", notes, digits=3)


def _vocabulary(results: Results) -> Table:
    courses = defaultdict(list)
    for step in results.vocabulary():
        courses[step.model, step.language, step.level].append(step)
    by_model = defaultdict(list)
    for (model, _, _), steps in courses.items():
        by_model[model].append(steps)
    rows = [
        [
            model,
            fmean(steps[0].size for steps in runs),
            fmean(min(step.size for step in steps) for steps in runs),
            fmean(steps[-1].size for steps in runs),
            fmean(steps[0].gold_size for steps in runs),
            f"{sum(map(_reaches_gold_size, runs))} of {len(runs)}",
        ]
        for model, runs in by_model.items()
    ]
    columns = ["model", "at start", "smallest", "at end", "gold", "reaches gold"]
    notes = ["Averages over languages and levels. Unigram counts units of two sounds or more."]
    return Table(columns, rows, "Vocabulary size over training", notes, digits=1)


def _reaches_gold_size(steps: list[VocabularyStep]) -> bool:
    return any(step.size == step.gold_size for step in steps[1:])
