"""The learner beside TiMBL, for docs/results.md; peers.py runs this.

Times are CPU times, the best of three, or one long run. Each job must give TiMBL's predictions.
"""

import contextlib
import tempfile
from pathlib import Path

import numpy as np
from pages import machine, write_block
from timing import NUMERALS, fastest, single_process

from numerals.bench.inflection import data
from numerals.mbl import read_instances
from numerals.mbl.timbl.options import Options
from numerals.tables import Table, render

TIMBL = ["timbl"]
OURS = [NUMERALS, "mbl"]


def process(program, words):
    """Seconds, megabytes and predictions."""
    cost = single_process(*program, *words, "-o", "out", repeats=1)
    if cost[0] < 2 or program == OURS:
        cost = single_process(*program, *words, "-o", "out")
    lines = Path("out").read_text("utf-8").splitlines()
    return *cost, [line.split(",")[-1] for line in lines]


def single(train, test, flags):
    def job():
        known = read_instances(train)
        learner = Options().updated(flags.split()).learner(known.X).fit(known.X, known.y)
        return learner.predict(read_instances(test).X) if test else learner.leave_one_out()

    words = ["-f", train, "-t", test or "leave_one_out", *flags.split()]
    theirs, their_memory, expected = process(TIMBL, words)
    inside, predicted = fastest(job)
    whole, memory, written = process(OURS, words)
    if not list(predicted) == written == expected:
        raise SystemExit(f"the predictions differ from TiMBL's under {flags}")
    name = f"{train.stem}{'' if test else ', leave-one-out'}: {flags}"
    ratios = f"{theirs / inside:.1f}x", f"{theirs / whole:.1f}x"
    return [name, theirs, *ratios, f"{their_memory}/{memory}"]


def synthetic(size):
    """Twelve Zipfian features with up to 5,000 values, ten classes, and 2,000 test items."""
    random = np.random.default_rng(0)
    X = random.zipf(1.5, (size + 2000, 12)) % np.geomspace(5, 5000, 12).astype(int)
    y = np.where(random.random(len(X)) < 0.9, X[:, 0] + 3 * X[:, 3] + X[:, 6], X[:, 9]) % 10
    paths = Path(f"{size:,} items.train"), Path(f"{size:,} items.test")
    for path, items in zip(paths, np.split(np.column_stack([X, y]), [size]), strict=True):
        np.savetxt(path, items, "%d", ",")
    return paths


def main(folder):
    def lexicon(name):
        return [data.data_file(folder, f"{name}.{part}") for part in ("train", "test")]

    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        rows = [
            single(*synthetic(200), "-mO -k1"),
            single(*lexicon("nld7"), "-mO -k1"),
            single(*lexicon("deu7"), "-mM -k5 -dID"),
            single(*lexicon("nld13"), "-mJ -k7 -w0"),
            single(*lexicon("nld13"), "-mL -k3"),
            single(lexicon("nld7")[0], None, "-mM -k1"),
            single(*synthetic(250_000), "-mM -k3"),
        ]
    columns = ["job", "TiMBL, s", "from Python", "by command", "MB, TiMBL/here"]
    notes = [f"Times as fast as TiMBL, in CPU time, reading and training included. {machine()}."]
    write_block("mbl-speed", render(Table(columns, rows, notes=notes), "markdown"))
