"""The memory-based segmenter's scores: python benchmarks/inflection_segmenter.py DATA"""

import sys
from pathlib import Path
from statistics import fmean

from pages import write_blocks

from numerals.bench.run import benchmark
from numerals.io.corpus import load
from numerals.tables import Table, render


def blocks(data):
    paper, later = load(data / "cosinus-paper"), load(data / "cosinus-99")
    tuned_on = {system.language.id for system in paper.systems}
    others = [s.language.id for s in later.systems if s.language.id not in tuned_on]
    rows = []
    for name, corpus, languages in (
        ("CoSiNuS 1-40, on which the settings were chosen", paper, None),
        ("other CoSiNuS languages, 1-99", later, others),
    ):
        scores = benchmark(corpus, ["mbl"], level="surface", languages=languages).scores
        rows.append([name, len(scores), fmean(score.f1 for score in scores)])
    table = Table(["data", "languages", "surface F1"], rows)
    return {("mbl.md", "segmenter"): render(table, "markdown")}


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
