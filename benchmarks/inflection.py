"""The tables of docs/results.md: `python benchmarks/inflection.py DATA`."""

import sys
from pathlib import Path

from pages import write_blocks

from numerals.bench.inflection import accuracy, data, english
from numerals.tables import Table, render


def blocks(folder):
    lexicons = {"Dutch": data.dutch_nouns(folder), "German": data.german_nouns(folder)}
    rows = [
        [name, *accuracy.form_scores(data.shuffled(nouns, 0), len(nouns) // 10)[:4]]
        for name, nouns in lexicons.items()
    ]
    plurals = Table(["plurals", "nouns", "right, %", "unseen", "right, %"], rows, digits=1)
    (ratings,) = english.run(folder, 0)
    tables = {"plurals": plurals, "english-ratings": ratings.table}
    return {name: render(table, "markdown") for name, table in tables.items()}


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
