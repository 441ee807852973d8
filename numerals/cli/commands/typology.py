"""Describe each language: bases, operations, orders, linkers, irregular numbers and size.

Words that are annotated count as they are; the model analyses the others. Examples:

  numerals typology PATH --languages Welsh
  numerals typology PATH --where bases=20 --where 'confidence>=0.9'
  numerals typology PATH --count base --by macroarea --vote family
  numerals typology PATH --cldf features
"""

import argparse
from dataclasses import replace
from pathlib import Path

from numerals.cli.drafts import tell_problems
from numerals.cli.options import add_shared, positive, show, tell
from numerals.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--languages", "--numbers", "--profile", "--format", "--jobs")
    parser.add_argument(
        "--where",
        action="append",
        default=[],
        metavar="COLUMN=A,B",
        help="only languages with such a value; also != < <= > >=; may be repeated",
    )
    parser.add_argument(
        "--subtracts", type=positive, metavar="N", help="only languages that subtract for N"
    )
    parser.add_argument("--count", metavar="COLUMN", help="count its values (default: base)")
    parser.add_argument("--by", metavar="COLUMN", help="count in each family, macroarea, …")
    parser.add_argument(
        "--vote",
        choices=("language", "family"),
        help="what has one vote in a count (default: language)",
    )
    parser.add_argument("--cldf", type=Path, metavar="DIR", help="write a CLDF StructureDataset")


def run(args: argparse.Namespace) -> int:
    from numerals.cli.measuring import with_provenance
    from numerals.selection import provenance_notes
    from numerals.typology.columns import COLUMNS, column_named
    from numerals.typology.conditions import Condition
    from numerals.typology.counting import Count, Vote
    from numerals.typology.describe import describe
    from numerals.typology.feature_tables import count_table, feature_tables

    conditions = args.where + [f"subtraction={args.subtracts}"] * bool(args.subtracts)
    # A misspelt name is refused before the long part.
    for condition in conditions:
        Condition.parse(condition)
    column, by = column_named(args.count or "base"), args.by and column_named(args.by)
    options = ("languages", "numbers", "profile", "jobs")
    described = describe(args.path, **{name: vars(args)[name] for name in options})
    tell_problems(described.problems)
    found = described.where(*conditions)
    if conditions:
        tell(f"{len(found)} of {len(described)} languages match.")
    if args.cldf:
        tell(f"Wrote {found.write_cldf(args.cldf)}.")
    notes = provenance_notes(found.corpus.metadata)
    if args.count or args.by or args.vote:
        vote: Vote = args.vote or "language"
        counts = found.count(column, by=by, vote=vote)
        records = Table.of(Count, counts)
        tables = [replace(count_table(counts, column, by, vote), notes=notes)]
    else:
        rows = [list(features.record().values()) for features in found]
        records = Table(COLUMNS, rows if args.format == "json" else list(map(_joined, rows)))
        tables = list(feature_tables(found.languages, notes))
    show(args.format, with_provenance(records, found.corpus), lambda: tables)
    return 0


def _joined(row: list[object]) -> list[object]:
    return [";".join(map(str, cell)) if isinstance(cell, tuple) else cell for cell in row]
