"""Score predicted words against attested ones.

The model is given the unsegmented words for 1-30 and the round tens, and predicts the rest to 99.
"""

import argparse

from numerals.cli import structure

register = structure.register


def run(args: argparse.Namespace) -> int:
    from numerals.bench.structure.scores import prediction_accuracy
    from numerals.bench.structure.tables import language_table
    from numerals.io.corpus import load_numbered

    corpus = load_numbered(args.path)
    scores = prediction_accuracy(corpus, jobs=args.jobs)
    structure.show_scores(
        args.format, corpus, scores, "Prediction accuracy", language_table(scores, "By language")
    )
    return 0
