"""Find mistakes in annotated numerals.

Prints a row for each finding, and exits with 1 if any is an error.
"""

import argparse

from numerals.checks import check, errors, summary
from numerals.cli.options import add_format, add_path, show, tell
from numerals.errors import Finding
from numerals.report.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_format(parser)


def run(args: argparse.Namespace) -> int:
    findings = check(args.path)
    table = Table.of(Finding, findings)
    show(args.format, table, lambda: [table] if findings else [])
    tell(summary(findings))
    return 1 if errors(findings) else 0
