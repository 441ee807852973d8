"""Score the inferred bases against experts' labels.

Counts the languages whose Base is decimal, quinary, vigesimal or binary. The model was fitted on
Numeralbank, so there benchmarks/base.py gives the fair, cross-validated figure.
"""

import argparse

from numerals.cli import structure

register = structure.register


def run(args: argparse.Namespace) -> int:
    from numerals.bench.structure.scores import base_accuracy
    from numerals.io.corpus import load_numbered

    corpus = load_numbered(args.path)
    scores = base_accuracy(corpus, jobs=args.jobs)
    structure.show_scores(args.format, corpus, scores, "Base accuracy")
    return 0
