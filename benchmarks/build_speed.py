"""`build` against `annotate`, and their memory: `python benchmarks/build_speed.py DATA`.

Needs the `bench` extra. Takes about three minutes.
"""

import sys
import tempfile
from pathlib import Path

from pages import machine, write_block
from timing import NUMERALS, measure

from numerals.parallel import MOST_DEFAULT_JOBS
from numerals.tables import Table, render


def main(data):
    rows = []
    for jobs in (1, 2, MOST_DEFAULT_JOBS):
        with tempfile.TemporaryDirectory() as out:
            words = data / "numeralbank", "--jobs", str(jobs), "--out"
            annotate = measure(NUMERALS, "annotate", *words, Path(out, "draft.tsv"))
            build = measure(NUMERALS, "build", *words, Path(out, "cldf"))
        ratios = build.seconds / annotate.seconds, build.cpu_seconds / annotate.cpu_seconds
        rows.append([jobs, str(annotate), str(build), *ratios])
    columns = ["jobs", "annotate", "build", "ratio, wall", "ratio, CPU"]
    note = f"Numeralbank. The last row has the most jobs that are used by default. On {machine()}."
    write_block("publish.md", "build", render(Table(columns, rows, notes=[note]), "markdown"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
