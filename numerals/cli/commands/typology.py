"""Describe each language: bases, operations, orders, linkers and irregular numbers.

Words that are annotated count as they are; the model analyses the others. To list the languages
that subtract for 19:

  numerals typology PATH --subtracts 19
"""

import argparse
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from numerals.cli.drafts import add_profile, tell_problems
from numerals.cli.options import add_format, add_jobs, add_path, positive, show
from numerals.report.tables import Table

if TYPE_CHECKING:
    from numerals.typology.features import Features

_MOST_LISTED = 6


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
    from numerals.io import load
    from numerals.report.statistics import provenance_notes
    from numerals.typology.describe import describe
    from numerals.typology.features import Features

    corpus = load(args.path)
    result = describe(corpus, profile=args.profile, jobs=args.jobs)
    tell_problems(result.problems)
    found = [f for f in result if not args.subtracts or args.subtracts in f.subtraction]
    records = Table.of(Features, found)
    if args.format != "json":
        records = Table(records.columns, [list(map(_joined, row)) for row in records.rows])
    notes = list(provenance_notes(corpus.metadata))
    show(args.format, with_provenance(records, corpus), lambda: _for_people(found, notes))
    return 0


def _joined(cell: object) -> object:
    return ";".join(map(str, cell)) if isinstance(cell, tuple) else cell


def _some(items: Sequence[object]) -> str:
    more = len(items) - _MOST_LISTED
    return " ".join(map(str, items[:_MOST_LISTED])) + (f" and {more} more" if more > 0 else "")


def _for_people(languages: Sequence["Features"], notes: list[str]) -> Iterator[Table]:
    yield Table(
        ["language", "base", "confidence", "bases", "order of unit and ten", "linkers"],
        [
            [
                f.language,
                f.base,
                f.confidence,
                _some(f.bases),
                ", ".join(f.order_ranges),
                _some(f.linkers),
            ]
            for f in languages
        ],
        "Bases and orders",
        [f"{f.language}: {f.disagreement}." for f in languages if f.disagreement],
    )
    inferred = sum(f.words - f.annotated for f in languages)
    total = sum(f.words for f in languages)
    source = f"The model segmented {inferred} of {total} words, and inferred the arithmetic."
    yield Table(
        ["language", "operations", "subtraction", "irregular"],
        [
            [f.language, ", ".join(f.operations), _some(f.subtraction), _some(f.irregular)]
            for f in languages
        ],
        "Operations and irregular numbers",
        [*notes, source, "--format tsv gives every feature in full."],
    )
