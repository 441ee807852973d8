"""Parts accuracy for docs/: `python benchmarks/structure.py DATA`.

Takes about two minutes.
"""

import sys
from pathlib import Path

from pages import write_blocks

from numerals.bench.structure import scores
from numerals.bench.structure.tables import accuracy_table
from numerals.tables import render


def blocks(data):
    pages = {
        "annotate.md": {
            "parts": accuracy_table(scores.parts_accuracy(data / "numeralbank", jobs=None), "")
        },
    }
    return {
        (page, name): render(table, "markdown")
        for page, tables in pages.items()
        for name, table in tables.items()
    }


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
