"""Compile annotated numerals into a CLDF Wordlist.

Runs every check first. On an error nothing is written, unless --leave-out is given. Beside the
CLDF go a README with statistics, the licence, .zenodo.json and a transcription report.
"""

import argparse
from pathlib import Path

from numerals.cli.options import add_shared, tell


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--languages", "--jobs")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the CLDF folder")
    parser.add_argument(
        "--leave-out",
        choices=("rows", "languages"),
        help="build without the rows, or the whole languages, that have errors, and list them",
    )
    parser.add_argument(
        "--glottolog",
        type=Path,
        metavar="CLONE",
        help="a clone of Glottolog, to check Glottocodes and fill in families and coordinates",
    )


def run(args: argparse.Namespace) -> int:
    from numerals.publish.build import build

    options = {name: vars(args)[name] for name in ("languages", "leave_out", "glottolog", "jobs")}
    tell(build(args.path, args.out, **options))
    return 0
