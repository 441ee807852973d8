"""All of Numeralbank in one command, beside Morfessor: `python benchmarks/scale.py DATA`.

Needs the `bench` extra. Takes a few minutes.
"""

import random
import sys
import tempfile
from pathlib import Path

from pages import machine, write_block
from timing import NUMERALS, measure

from numerals.io.columns import WORDS
from numerals.io.output import write_table
from numerals.io.table import read_table
from numerals.tables import Table, render

MORFESSOR = [sys.executable, Path(__file__).with_name("scale_morfessor.py")]


def main(data):
    forms = data / "numeralbank" / "forms.tsv"
    table = read_table(forms, WORDS)
    header, rows = table[0].header.names, [row.cells for row in table]
    varieties = sorted({row[0] for row in rows})
    random.Random(0).shuffle(varieties)
    with tempfile.TemporaryDirectory() as folder:
        part, out = Path(folder, "part.tsv"), ["--out", Path(folder, "draft.tsv"), "--force"]
        growth = []
        # The first, single variety also has the kernels compiled.
        for size in (1, *(len(varieties) // share for share in (8, 4, 2, 1))):
            chosen = set(varieties[:size])
            write_table(part, header, (row for row in rows if row[0] in chosen))
            cost = measure(NUMERALS, "annotate", part, *out, "--jobs", "1")
            growth.append([size, cost.cpu_seconds, 1000 * cost.cpu_seconds / size, cost.megabytes])
        costs = {
            "numerals annotate": measure(NUMERALS, "annotate", forms, *out),
            "numerals typology": measure(NUMERALS, "typology", forms, "--format", "tsv"),
            "Morfessor": measure(*MORFESSOR, forms),
        }
    peer = costs["Morfessor"].seconds
    beside = Table(
        ["whole process", "seconds", "CPU seconds", "MB", "times as fast"],
        [[name, *cost, peer / cost.seconds] for name, cost in costs.items()],
        notes=[f"{len(varieties):,} varieties, {len(rows):,} words; {machine()}."],
        digits=1,
    )
    write_block("annotate.md", "scale", render(beside, "markdown"))
    columns = ["varieties", "CPU seconds", "ms a variety", "MB"]
    write_block("annotate.md", "growth", render(Table(columns, growth[1:], digits=1), "markdown"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
