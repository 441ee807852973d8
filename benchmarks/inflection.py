"""The tables of docs/inflection.md, in about two minutes: python benchmarks/inflection.py DATA"""

import sys
import tempfile
from pathlib import Path

from pages import write_blocks

from numerals.bench.inflection import data, sweep
from numerals.bench.inflection.effects import summarise
from numerals.bench.inflection.studies import run_studies
from numerals.tables import render


def blocks(folder):
    split = sweep.Split.draw(data.dutch_nouns(folder), sweep.N_TRAIN, sweep.N_TEST, seed=0)
    with tempfile.TemporaryDirectory() as store:
        simulations = sweep.sweep(split, Path(store), jobs=None)
    results = [*run_studies(folder, jobs=None), *summarise(simulations)]
    return {("inflection.md", result.name): render(result.table, "markdown") for result in results}


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
