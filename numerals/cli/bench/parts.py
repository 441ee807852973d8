"""Score the inferred arithmetic against experts' glosses.

A word below 100 is right if its FORMULA says exactly the numbers in its PARTS cell.
"""

import argparse

from numerals.cli import structure

register = structure.register


def run(args: argparse.Namespace) -> int:
    from numerals.bench.structure.scores import load_glossed, parts_accuracy

    corpus = load_glossed(args.path)
    scores = parts_accuracy(corpus, jobs=args.jobs)
    structure.show_scores(args.format, corpus, scores, "Parts accuracy")
    return 0
