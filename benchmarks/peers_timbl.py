"""The learner beside TiMBL, for docs/mbl.md; peers.py runs this.

Times are CPU times, the best of three. Every timed job must give TiMBL's predictions.
"""

import contextlib
import tempfile
from pathlib import Path

import numpy as np
from pages import machine, write_block
from timing import NUMERALS, fastest, single_process

from numerals.bench.inflection import data, sweep
from numerals.mbl import read_instances
from numerals.mbl.timbl.options import Options
from numerals.tables import Table, render

TIMBL = ["timbl"]
OURS = [NUMERALS, "mbl"]
SETTINGS = ["-mO -k1", "-mO -k3", "-mM -k5 -dID", "-mJ -k7 -w0", "-a1"]


def process(program, words, repeats=3):
    """Seconds, megabytes and predictions."""
    cost = single_process(*program, *words, "-o", "out", repeats=repeats)
    lines = Path("out").read_text("utf-8").splitlines()
    return *cost, [line.split(",")[-1] for line in lines]


def agree(ours, theirs):
    if list(ours) != list(theirs):
        raise SystemExit("the predictions differ from TiMBL's")


def single(train, test, flags):
    def job():
        known = read_instances(train)
        learner = Options().updated(flags.split()).learner(known.X).fit(known.X, known.y)
        return (
            learner.predict(read_instances(test).X) if test else learner.leave_one_out()
        ).tolist()

    words = ["-f", train, "-t", test or "leave_one_out", *flags.split()]
    theirs, _, expected = process(TIMBL, words)
    inside, predicted = fastest(job)
    whole, _, written = process(OURS, words)
    agree(predicted, expected)
    agree(written, expected)
    name = f"{train.stem}{'' if test else ', leave-one-out'}: {flags}"
    return [name, 1000 * theirs, 1000 * inside, theirs / inside, 1000 * whole, theirs / whole]


def speed(folder):
    pairs = [(folder / f"{n}.train", folder / f"{n}.test") for n in ("nld7", "nld13", "deu7")]
    small = Path("200 items.txt")
    small.write_bytes(b"".join(pairs[0][0].read_bytes().splitlines(keepends=True)[:200]))
    rows = [single(small, small, SETTINGS[0])]
    rows += [single(train, test, flags) for train, test in pairs for flags in SETTINGS]
    rows += [single(train, None, "-mM -k1") for train, _ in pairs[::2]]
    columns = ["job", "TiMBL (ms)", "Python (ms)", "ratio", "command (ms)", "ratio"]
    rows = [[name, round(a), round(b), c, round(d), e] for name, a, b, c, d, e in rows]
    return Table(columns, rows, notes=[f"Measured on {machine()}."])


def sweep_sample(folder, n_feature_sets=4, n_settings=10):
    """We run all 240 settings of each set of features; TiMBL runs a seeded sample of them."""
    split = sweep.Split.draw(data.dutch_nouns(folder), sweep.N_TRAIN, sweep.N_TEST, 0)
    ours, theirs = [], []
    for seed, features in enumerate(data.shuffled(sweep.FEATURE_SETS, 0)[:n_feature_sets]):
        seconds, counts = fastest(lambda features=features: sweep.count_correct(split, features))
        ours.append(seconds / len(counts))
        vectors = [",".join(features.vector(noun, "ipa")) for noun in split.nouns]
        settings = data.shuffled(list(zip(sweep.LEARNER_SETTINGS, counts, strict=True)), seed)
        for (classes, merged, metric, k, decay), correct in settings[:n_settings]:
            labels = split.classes[classes]
            lines = [f"{vector},{label}\n" for vector, label in zip(vectors, labels, strict=True)]
            train = lines[split.n_test :]
            Path("train").write_text("".join(dict.fromkeys(train) if merged else train), "utf-8")
            Path("test").write_text("".join(lines[: split.n_test]), "utf-8")
            flags = f"-m{metric[0].upper()} -k{k} -d{'Z' if decay == 'zero' else 'ID'}"
            seconds, _, predicted = process(TIMBL, f"-f train -t test {flags}".split())
            theirs.append(seconds)
            if classes == "categorical":
                agree([correct], [(np.array(predicted, int) == labels[: split.n_test]).sum()])
    ours, theirs = 1000 * float(np.mean(ours)), 1000 * float(np.mean(theirs))
    columns = ["TiMBL (ms a setting)", "sweep (ms a setting)", "ratio"]
    return Table(columns, [[theirs, ours, theirs / ours]], digits=1)


def growth():
    """Twelve Zipfian features with up to 5,000 values, ten classes, and 2,000 test items."""
    random = np.random.default_rng(0)
    X = random.zipf(1.5, (502_000, 12)) % np.geomspace(5, 5000, 12).astype(int)
    y = np.where(random.random(len(X)) < 0.9, X[:, 0] + 3 * X[:, 3] + X[:, 6], X[:, 9]) % 10
    items, rows = np.column_stack([X, y]), []
    np.savetxt("test", items[:2000], "%d", ",")
    for size in (62_500, 125_000, 250_000, 500_000):
        np.savetxt("train", items[2000:][:size], "%d", ",")
        words = ["-f", "train", "-t", "test", "-mM", "-k3"]
        (*theirs, expected), (*ours, predicted) = (process(p, words, 1) for p in (TIMBL, OURS))
        agree(predicted, expected)
        rows.append([size, *theirs, *ours])
    return Table(["training items", "TiMBL (s)", "TiMBL (MB)", "command (s)", "command (MB)"], rows)


def main(folder):
    inflection = data.data_file(folder.resolve(), "nld7.train").parent
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        write_block("mbl.md", "speed", render(speed(inflection), "markdown"))
        write_block("mbl.md", "sweep-speed", render(sweep_sample(inflection), "markdown"))
        write_block("mbl.md", "growth", render(growth(), "markdown"))
