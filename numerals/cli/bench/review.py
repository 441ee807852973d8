"""Score the drafts of a simulated expert, who answers one row at a time.

The model starts from bare sounds. Again and again, the row with REVIEW 1 is given its published
TOKENS, MORPHEMES and COGIDS, and the others are drafted anew.
"""

import argparse
from dataclasses import replace

from numerals.cli.options import add_shared, positive, show
from numerals.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--numbers", "--languages", "--format", "--jobs")
    parser.add_argument(
        "--answers",
        type=positive,
        default=10,
        metavar="K",
        help="how many rows of each language to answer (default: 10)",
    )


def run(args: argparse.Namespace) -> int:
    from numerals.bench.review import Score, review_scores, review_table
    from numerals.cli.measuring import measurable, with_provenance
    from numerals.selection import gold_notes

    corpus, status = measurable(args.path, args.numbers, args.languages)
    scores = review_scores(corpus, args.answers, jobs=args.jobs)
    summary = replace(review_table(scores), notes=gold_notes(corpus))
    show(args.format, with_provenance(Table.of(Score, scores), corpus), lambda: [summary])
    return status
