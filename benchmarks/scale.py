"""All of Numeralbank in one command, beside Morfessor: `python benchmarks/scale.py DATA`.

Needs the `bench` extra. Takes a few minutes.
"""

import csv
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from pages import machine, write_block

from numerals.io.output import write_table
from numerals.report.tables import Table, render

NUMERALS = Path(sys.executable).with_name("numerals")
MORFESSOR = [sys.executable, Path(__file__).with_name("scale_morfessor.py")]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int


def footprint(process):
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.rss)


def measure(*command):
    """Memory is the peak of a process and its workers together, shared pages counted once."""
    start, peak, cpu = time.perf_counter(), 0, {}
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(map(footprint, family)))
            cpu |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
        time.sleep(0.25)
    if process.returncode:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - start, sum(cpu.values()), round(peak / 1e6))


def main(data):
    forms = data / "numeralbank" / "forms.tsv"
    with forms.open(encoding="utf-8", newline="") as stream:
        header, *rows = csv.reader(stream, delimiter="\t")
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
