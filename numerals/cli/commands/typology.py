"""Describe each language: bases, operations, orders, linkers and irregular numbers.

Words that are annotated count as they are; the model analyses the others. To list the languages
that subtract for 19:

  numerals typology PATH --subtracts 19
"""

import argparse

from numerals.cli.drafts import add_profile, tell_problems
from numerals.cli.options import add_format, add_jobs, add_path, positive, show
from numerals.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument(
        "--subtracts", type=positive, metavar="N", help="only languages that subtract for N"
    )
    add_profile(parser)
    add_format(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    from numerals.cli.measuring import with_provenance
    from numerals.io.corpus import load_numbered
    from numerals.typology.describe import describe
    from numerals.typology.feature_tables import feature_tables
    from numerals.typology.features import Features
    from numerals.typology.stats_tables import provenance_notes

    corpus = load_numbered(args.path)
    result = describe(corpus, profile=args.profile, jobs=args.jobs)
    tell_problems(result.problems)
    found = [f for f in result if not args.subtracts or args.subtracts in f.subtraction]
    records = Table.of(Features, found)
    if args.format != "json":
        records = Table(records.columns, [list(map(_joined, row)) for row in records.rows])
    notes = provenance_notes(corpus.metadata)
    show(args.format, with_provenance(records, corpus), lambda: feature_tables(found, notes))
    return 0


def _joined(cell: object) -> object:
    return ";".join(map(str, cell)) if isinstance(cell, tuple) else cell
