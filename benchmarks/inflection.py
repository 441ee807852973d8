"""The tables of docs/results.md: `python benchmarks/inflection.py DATA`."""

import sys
from pathlib import Path

from pages import write_blocks

from numerals.bench.inflection import accuracy, data, english
from numerals.tables import Table, render


def plurals(language, nouns):
    size, right, unseen, also = accuracy.form_scores(data.shuffled(nouns, 0), len(nouns) // 10)[:4]
    return f"- {language}: {right:.1f}% of {size:,} plurals, and {also:.1f}% of {unseen:,} unseen."


def blocks(folder):
    lexicons = {"Dutch": data.dutch_nouns(folder), "German": data.german_nouns(folder)}
    (ratings,) = english.run(folder, 0)
    adjusted = Table(
        ["r", "regular", "irregular"], [row[:3] for row in ratings.table.rows], digits=3
    )
    return {
        "plurals": "\n".join(plurals(*lexicon) for lexicon in lexicons.items()),
        "english-ratings": render(adjusted, "markdown"),
    }


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
