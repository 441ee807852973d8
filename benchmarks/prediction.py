"""Accuracy of saying, reading and exporting for docs/: `python benchmarks/prediction.py DATA`.

Takes about two minutes, and needs pyicu-wheels.
"""

import sys
from dataclasses import replace
from pathlib import Path

from pages import write_blocks

from numerals.bench.structure.prediction import Tasks, curve, outcomes, summary
from numerals.tables import Table, render

FIVE_MORE = (32, 45, 57, 68, 94)


def blocks(data):
    cosinus, cldr = Tasks.of(data / "cosinus-99"), Tasks.of(data / "cldr")
    tasks = {
        "CLDR, from 300 words": cldr,
        "UniNum": Tasks.of(data / "uninum"),
        "SAND": Tasks.of(data / "sand"),
        "CoSiNuS": cosinus,
        "CoSiNuS, five more": replace(cosinus, also=FIVE_MORE),
    }
    found = {name: summary(outcomes(task, jobs=None)) for name, task in tasks.items()}
    rows = [[name, *measures.values()] for name, measures in found.items()]
    # Every fifth language, since each is learned twenty times.
    some = replace(cldr, corpus=replace(cldr.corpus, systems=cldr.corpus.systems[::5]))
    curves = {"CoSiNuS": curve(cosinus, jobs=None), "CLDR": curve(some, jobs=None)}
    points = [[name, *row] for name, table in curves.items() for row in table.rows]
    tables = {
        "prediction": Table(["data", *found["UniNum"]], rows, digits=3),
        "elicitation": Table(["data", *curves["CLDR"].columns], points, digits=3),
    }
    return {name: render(table, "markdown") for name, table in tables.items()}


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
