"""Compile annotated numerals into a CLDF Wordlist.

Runs every check first. On an error nothing is written.
"""

import argparse
from pathlib import Path

from numerals.cli.options import add_jobs, add_path, tell


def register(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the CLDF folder")
    parser.add_argument(
        "--glottolog",
        type=Path,
        metavar="CLONE",
        help="a clone of Glottolog, to check Glottocodes and fill in families and coordinates",
    )
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    from numerals.compile import build

    tell(build(args.path, args.out, glottolog=args.glottolog, jobs=args.jobs))
    return 0
