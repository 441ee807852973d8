"""The scores of all segmenters, for docs/results.md: `python benchmarks/paper.py DATA`."""

import sys
from pathlib import Path

from pages import write_blocks

import numerals
from numerals.segment import MODELS
from numerals.tables import Table, render

PUBLISHED = {
    "morfessor": "0.74/0.87",
    "lspe": "0.72/0.83",
    "affix": "0.72/0.88",
    "bpe": "0.51/0.61",
    "wordpiece": "0.36/0.35",
    "unigram-paper": "0.32/0.32",
}


def blocks(data):
    runs = [
        numerals.benchmark(data / name, list(MODELS)) for name in ("cosinus-paper", "cosinus-99")
    ]
    rows = [
        [
            model,
            PUBLISHED.get(model, ""),
            *("/".join(f"{run.f1(model, level):.3f}" for level in run.levels) for run in runs),
        ]
        for model in sorted(MODELS, key=runs[0].f1, reverse=True)
    ]
    columns = ["F1, surface/underlying", "published", "25 languages, 1–40", "37 languages, 1–99"]
    return {"segmenters": render(Table(columns, rows), "markdown")}


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
