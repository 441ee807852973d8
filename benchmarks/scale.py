"""Large inputs, beside Morfessor: `python benchmarks/scale.py DATA`.

Needs the `bench` extra. Takes about four minutes.
"""

import sys
import tempfile
from pathlib import Path

from pages import machine, write_block
from timing import NUMERALS, fastest, measure

import numerals
from numerals.annotation.numbers import english_name
from numerals.io.output import write_table
from numerals.parallel import MOST_DEFAULT_JOBS
from numerals.tables import Table, render

MORFESSOR = [sys.executable, Path(__file__).with_name("scale_morfessor.py")]


def english(highest):
    return [(number, english_name(number)) for number in range(1, highest + 1)]


def main(data):
    bank = data / "numeralbank"
    with tempfile.TemporaryDirectory() as folder:
        costs = {
            "annotate": measure(NUMERALS, "annotate", bank),
            f"annotate --jobs {MOST_DEFAULT_JOBS}, the most by default": measure(
                NUMERALS, "annotate", bank, "--jobs", str(MOST_DEFAULT_JOBS)
            ),
            "build": measure(NUMERALS, "build", bank, "--out", Path(folder, "cldf")),
            "predict": measure(NUMERALS, "predict", bank),
            "the Morfessor package": measure(*MORFESSOR, bank),
        }
        rows = [["Numeralbank", name, *cost] for name, cost in costs.items()]
        for size in (10_000, 30_000):
            path = Path(folder, f"{size}.tsv")
            write_table(path, ["NUMBER", "FORM"], english(size))
            rows.append([f"English to {size:,}", "annotate", *measure(NUMERALS, "annotate", path)])
    learning = 1000 * fastest(lambda: numerals.learn(english(100)))[0]
    note = f"A running process learns 100 words in {learning:.0f} ms. Measured on {machine()}."
    table = Table(
        ["input", "command", "seconds", "CPU seconds", "MB"], rows, notes=[note], digits=1
    )
    write_block("scale", render(table, "markdown"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
