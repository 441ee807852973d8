"""Find mistakes in annotated numerals.

Prints a row for each finding, and exits with 1 if any is an error. A row in etc/waivers.csv
silences a finding, and one in etc/values.csv declares the value of a morpheme.
"""

import argparse
import sys

from numerals.cli.options import add_shared, show, tell
from numerals.errors import Finding, InputError
from numerals.tables import Table
from numerals.text import counted


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--format")
    parser.add_argument(
        "--cannot-tell",
        action="store_true",
        help="also list the words whose arithmetic can be neither confirmed nor faulted",
    )
    parser.add_argument(
        "--fix", action="store_true", help="make the mechanical repairs, with a backup, then check"
    )
    parser.add_argument(
        "--diff", action="store_true", help="show the mechanical repairs, and change nothing"
    )


def run(args: argparse.Namespace) -> int:
    from numerals.checks import check, errors, tally
    from numerals.checks.repairs import apply, diff, repairs
    from numerals.io.corpus import load_damaged

    corpus = load_damaged(args.path)
    if args.diff:
        found = repairs(corpus)
        sys.stdout.write(diff(found))
        tell(f"--fix would repair {counted(len(found), 'cell')}")
        return 1 if errors(check(corpus)) else 0
    if args.fix:
        if args.path is None:
            raise InputError("--fix changes files; name them as PATH")
        found = repairs(corpus)
        for backup in apply(found):
            tell(f"The earlier file is kept as {backup}.")
        tell(f"repaired {counted(len(found), 'cell')}")
        corpus = load_damaged(args.path)
    findings = check(corpus, cannot_tell=args.cannot_tell)
    table = Table.of(Finding, findings)
    show(args.format, table, lambda: [table] if findings else [])
    tell(tally(findings))
    return 1 if errors(findings) else 0
