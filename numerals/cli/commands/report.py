"""Write a static site with a map, statistics, scores and a page for each language.

Words that are not annotated get the model's analysis, marked as inferred. The site opens from disk
and needs no network. A rerun replaces the earlier report and leaves your own files in DIR alone.
"""

import argparse
from pathlib import Path

from numerals.cli.options import add_shared, tell


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--languages", "--profile", "--jobs")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the site's folder")
    parser.add_argument(
        "--models", metavar="A,B", help="segmenters to score (default: as numerals-bench run)"
    )
    for name in ("title", "citation", "license"):
        parser.add_argument(f"--{name}", metavar="TEXT", help="(default: as the data states it)")


def run(args: argparse.Namespace) -> int:
    from numerals.checks import errors
    from numerals.report.build import write_report

    options = ("languages", "models", "profile", "title", "citation", "license", "jobs")
    report = write_report(args.path, args.out, **{name: vars(args)[name] for name in options})
    # The reader has told its warnings already.
    for finding in errors(report.unreadable):
        tell(finding)
    if report.unreadable:
        tell("The figures leave out the rows above, which cannot be read.")
    tell(report)
    return int(bool(report.unreadable))
