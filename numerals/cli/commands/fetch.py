"""Download a published dataset.

Writes a folder that every command reads as PATH, and prints the citation and the licence.
"""

import argparse
from pathlib import Path

from numerals.cli.options import tell


def register(parser: argparse.ArgumentParser) -> None:
    from numerals.io.download import ARCHIVES, RELEASES

    described = "; ".join(f"{name} ({release.description})" for name, release in RELEASES.items())
    parser.add_argument("name", choices=list(RELEASES), metavar="NAME", help=described)
    parser.add_argument("--out", type=Path, metavar="DIR", help="(default: NAME, in this folder)")
    parser.add_argument(
        "--mirror",
        default=ARCHIVES,
        metavar="URL",
        help="an address that serves COMMIT.zip (default: GitHub)",
    )


def run(args: argparse.Namespace) -> int:
    from numerals.io.download import RELEASES, fetch

    folder = fetch(args.name, args.out, mirror=args.mirror)
    print(RELEASES[args.name], end="")
    tell(f"The data is in {folder}. Try: numerals-bench run {folder}")
    return 0
