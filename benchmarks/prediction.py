"""Accuracy of saying, reading and exporting for docs/: `python benchmarks/prediction.py DATA`.

Takes about two minutes, and needs pyicu-wheels and num2words.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from num2words import CONVERTER_CLASSES, num2words
from pages import write_blocks

from numerals.bench.structure.prediction import Tasks, curve, outcomes, summary
from numerals.io.output import write_table
from numerals.tables import Table, render

FIVE_MORE = (32, 45, 57, 68, 94)
# Without regional copies, and without Amharic, for which num2words raises an error.
OF_NUM2WORDS = sorted(code for code in CONVERTER_CLASSES if "_" not in code and code != "am")


def from_num2words(cldr):
    """The numbers of the CLDR's task, in words from another source."""
    with tempfile.TemporaryDirectory() as folder:
        for name, system in {"given": cldr.corpus.systems[0], "test": cldr.tests["en"]}.items():
            rows = [
                (code, str(word.number), num2words(word.number, lang=code))
                for code in OF_NUM2WORDS
                for word in system.numerals
            ]
            write_table(Path(folder, f"{name}.tsv"), ["DOCULECT", "NUMBER", "FORM"], rows)
        return Tasks.of(Path(folder))


def blocks(data):
    cosinus, cldr = Tasks.of(data / "cosinus-99"), Tasks.of(data / "cldr")
    tasks = {
        "CLDR, from 300 words": cldr,
        "num2words, from 300 words": from_num2words(cldr),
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
