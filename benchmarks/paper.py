"""The accuracy tables of docs/paper.md and docs/results.md: `python benchmarks/paper.py DATA`."""

import sys
from pathlib import Path

from pages import write_blocks

import numerals
from numerals.bench.comparison import averages
from numerals.bench.run import BASELINES
from numerals.io.headers import Columns
from numerals.io.table import read_table
from numerals.segment import MODELS
from numerals.tables import Table, render

PUBLISHED_AVERAGES = {
    "morfessor": "0.74 / 0.87",
    "lspe": "0.72 / 0.83",
    "affix": "0.72 / 0.88",
    "bpe": "0.51 / 0.61",
    "wordpiece": "0.36 / 0.35",
    "unigram-paper": "0.32 / 0.32",
}
LEVELS = ("surface", "underlying")


def both_levels(results, model):
    return " / ".join(f"{results.f1(model, level):.3f}" for level in LEVELS)


def differing_cells(folder, results):
    rows = read_table(folder / "published.tsv", Columns({"LANGUAGE": ()}, ["LANGUAGE"]))
    published = {
        row["LANGUAGE"]: dict(zip(row.header.names, row.cells, strict=True)) for row in rows
    }
    ours = [
        (score.language, f"{score.model}_{score.level}", score.f1)
        for score in results.scores
        if score.model in ("lspe", "affix")
    ]
    ours += [
        (record.language, name, value)
        for record in numerals.stats(folder)
        for name, value in vars(record).items()
        if name in published[record.language] and name != "language"
    ]
    return [
        [language, name.replace("_", ", "), published[language][name], f"{round(value, 2):g}"]
        for language, name, value in ours
        if f"{value:.2f}" != f"{float(published[language][name]):.2f}"
    ]


def blocks(data):
    folder = data / "cosinus-paper"
    paper = numerals.benchmark(folder, BASELINES)
    seeded = numerals.benchmark(folder, ["morfessor"], seeds=5)
    ranges = " / ".join(
        f"{min(f1):.3f} to {max(f1):.3f}"
        for f1 in (seeded.f1_by_seed("morfessor", level) for level in LEVELS)
    )
    rows = [[model, cell, both_levels(paper, model)] for model, cell in PUBLISHED_AVERAGES.items()]
    tables = {
        ("paper.md", "averages"): Table(
            ["model", "published", "here"], rows, notes=[f"Morfessor over five seeds: {ranges}."]
        ),
        ("paper.md", "cells"): Table(
            ["language", "figure", "published", "here"], differing_cells(folder, paper)
        ),
    }
    for name in ("cosinus-paper", "cosinus-99"):
        results = numerals.benchmark(data / name, list(MODELS))
        surface = [average for average in averages(results) if average.level == "surface"]
        rows = [
            [a.model, a.f1.mean, results.f1(a.model, "underlying"), a.bcubed, a.given]
            for a in sorted(surface, key=lambda average: -average.f1.mean)
        ]
        columns = ["model", "F1 surface", "F1 underlying", "B-cubed surface", "given"]
        tables["results.md", name] = Table(columns, rows, digits=3)
    return {place: render(table, "markdown") for place, table in tables.items()}


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
