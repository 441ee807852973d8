"""Run 23,040 settings of the memory-based learner on Dutch plurals.

PATH is nld_plural.tsv or its folder. Finished work is kept in --out: after an interruption,
the same command goes on where it stopped.
"""

import argparse
from pathlib import Path

from numerals.cli.options import add_shared, positive, show, tell
from numerals.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", type=Path, metavar="PATH")
    add("--out", type=Path, default="sweep-results", metavar="DIR", help="(default: %(default)s)")
    add("--train", type=positive, metavar="N", help="nouns to learn (default: 18384)")
    add("--test", type=positive, metavar="N", help="nouns to predict (default: 919)")
    add("--sample", type=positive, metavar="N", help="only N of the 96 sets of features")
    add("--seed", type=int, default=0, help="of the split and the sample (default: 0)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_shared(parser, "--jobs", "--format")


def run(args: argparse.Namespace) -> int:
    from numerals.bench.inflection import data, sweep
    from numerals.bench.inflection.effects import summarise

    nouns = data.nouns(args.path, True) if args.path.is_file() else data.dutch_nouns(args.path)
    sizes = args.train or sweep.N_TRAIN, args.test or sweep.N_TEST
    split = sweep.Split.draw(nouns, *sizes, args.seed)
    drawn = data.shuffled(sweep.FEATURE_SETS, args.seed)[: args.sample]
    chosen = [features for features in sweep.FEATURE_SETS if features in drawn]
    simulations = sweep.sweep(split, args.out, chosen, jobs=args.jobs, scheduler=args.scheduler)
    results = list(summarise(simulations))
    records = Table(sweep.Simulation._fields, simulations)
    show(args.format, records, lambda: (result.table for result in results))
    for result in results:
        result.save_figure(args.out)
    tell(f"Results and figures are in {args.out}.")
    return 0
