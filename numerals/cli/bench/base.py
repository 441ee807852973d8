"""Score the inferred bases against experts' labels.

Counts the languages whose Base is decimal, quinary, vigesimal or binary.
"""

import argparse

from numerals.cli.options import add_format, add_jobs, add_path, show
from numerals.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_format(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    from numerals.bench.structure.scores import Score, base_accuracy
    from numerals.bench.structure.tables import accuracy_table

    scores = base_accuracy(args.path, jobs=args.jobs)
    show(args.format, Table.of(Score, scores), lambda: [accuracy_table(scores, "Base accuracy")])
    return 0
