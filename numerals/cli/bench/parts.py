"""Score the inferred arithmetic against experts' glosses.

A word below 100 is right if its FORMULA says exactly the numbers in its PARTS cell.
"""

import argparse

from numerals.cli.options import add_format, add_jobs, add_path, show
from numerals.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_format(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    from numerals.bench.structure.scores import Score, parts_accuracy
    from numerals.bench.structure.tables import accuracy_table

    scores = parts_accuracy(args.path, jobs=args.jobs)
    show(args.format, Table.of(Score, scores), lambda: [accuracy_table(scores, "Parts accuracy")])
    return 0
