"""Count morphs and morphemes, and measure expressivity, opacity and length.

Prints a row for each language; for people also a summary and the correlations.
"""

import argparse

from numerals.cli.options import add_shared, show
from numerals.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--numbers", "--languages", "--format")
    parser.add_argument(
        "--correlations", action="store_true", help="print only the correlations, as records"
    )


def run(args: argparse.Namespace) -> int:
    from numerals.cli.measuring import measurable, with_provenance
    from numerals.typology.correlation import Correlation
    from numerals.typology.stats import Statistics, correlations, stats
    from numerals.typology.stats_tables import statistics_tables

    corpus, status = measurable(args.path, args.numbers, args.languages)
    statistics = stats(corpus)
    if args.correlations:
        show(args.format, with_provenance(Table.of(Correlation, correlations(statistics)), corpus))
    else:
        records = with_provenance(Table.of(Statistics, statistics), corpus)
        show(args.format, records, lambda: statistics_tables(statistics, corpus))
    return status
