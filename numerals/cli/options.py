"""Options and output that several commands share."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from numerals.tables import FORMATS, RECORD_FORMATS, Table, render


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)


_SHARED: dict[str, dict[str, Any]] = {
    "path": {
        "nargs": "?",
        "type": Path,
        "metavar": "PATH",
        "help": "a table (TSV, CSV, xlsx), a folder of tables, a dataset folder or a CLDF Wordlist "
        "(default: the model-labelled sample)",
    },
    "--languages": {"metavar": "A,B", "help": "only these languages, by ID"},
    "--numbers": {"metavar": "RANGE", "help": "only these numbers, such as 1-40"},
    "--profile": {
        "type": Path,
        "metavar": "FILE",
        "help": "an orthography profile (columns Grapheme and IPA) that turns FORM into sounds",
    },
    "--out": {"type": Path, "metavar": "FILE", "help": "TSV, CSV or xlsx (default: print TSV)"},
    "--force": {"action": "store_true", "help": "replace FILE if it exists"},
    "--format": {
        "choices": FORMATS,
        "default": "table",
        "help": "tsv and json give unrounded records and no summary (default: table)",
    },
    "--jobs": {
        "type": positive,
        "metavar": "N",
        "help": "processes to use (default: up to four, once the work proves long enough)",
    },
}


def add_shared(parser: argparse.ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(name, **_SHARED[name])


def show(
    format: str, records: Table, for_people: Callable[[], Iterable[Table]] | None = None
) -> None:
    """Print the records for programs, or the tables for people if there are any."""
    tables = for_people() if for_people and format not in RECORD_FORMATS else [records]
    sys.stdout.write("\n".join(render(table, format) for table in tables))


def tell(message: object) -> None:
    print(message, file=sys.stderr)
