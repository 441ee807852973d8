"""Score predicted words against attested ones.

The model is given the unsegmented words for 1-30 and the round tens, and predicts the rest to 99.
"""

import argparse

from numerals.cli.options import add_format, add_jobs, add_path, show
from numerals.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_format(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    from numerals.bench.structure.scores import Score, prediction_accuracy
    from numerals.bench.structure.tables import accuracy_table, language_table

    scores = prediction_accuracy(args.path, jobs=args.jobs)
    show(
        args.format,
        Table.of(Score, scores),
        lambda: [
            language_table(scores, "By language"),
            accuracy_table(scores, "Prediction accuracy"),
        ],
    )
    return 0
