"""Options and output that several commands share."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from numerals.tables import FORMATS, RECORD_FORMATS, Table, render


def add_path(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path",
        nargs="?",
        type=Path,
        metavar="PATH",
        help="a table (TSV, CSV, xlsx), a folder of tables, a dataset folder or a CLDF Wordlist "
        "(default: the model-labelled sample)",
    )


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=FORMATS,
        default="table",
        help="tsv and json give unrounded records and no summary (default: table)",
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs",
        type=positive,
        metavar="N",
        help="processes to use (default: up to four, once the work proves long enough)",
    )


def add_numbers(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--numbers", metavar="RANGE", help="only these numbers, such as 1-40")


def add_languages(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--languages", metavar="A,B", help="only these languages, by ID")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)


def show(
    format: str, records: Table, for_people: Callable[[], Iterable[Table]] | None = None
) -> None:
    """Print the records for programs, or the tables for people if there are any."""
    tables = for_people() if for_people and format not in RECORD_FORMATS else [records]
    sys.stdout.write("\n".join(render(table, format) for table in tables))


def tell(message: object) -> None:
    print(message, file=sys.stderr)
