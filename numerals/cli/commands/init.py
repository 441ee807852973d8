"""Start a dataset of your own, with a sheet to fill in.

Fill in FORM, then:

  numerals edit DIR/raw/NAME.tsv
  numerals build DIR --out DIR/cldf
"""

import argparse
from pathlib import Path

from numerals.cli.options import tell


def register(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the new dataset folder")
    parser.add_argument(
        "--language",
        action="append",
        default=[],
        metavar="NAME",
        help="a language to make a sheet for; may be repeated (default: the name of DIR)",
    )
    parser.add_argument(
        "--numbers", default="1-40", metavar="RANGE", help="such as 1-100,200 (default: 1-40)"
    )
    parser.add_argument(
        "--sheet", choices=("tsv", "xlsx"), default="tsv", help="the kind of sheet (default: tsv)"
    )
    parser.add_argument("--license", default="", metavar="ID", help="such as CC-BY-4.0")


def run(args: argparse.Namespace) -> int:
    from shlex import quote

    from numerals.scaffold import init

    files = init(
        args.folder, args.language, numbers=args.numbers, sheet=args.sheet, license=args.license
    )
    print(*files, sep="\n")
    sheet = next(file for file in files if file.parent.name == "raw")
    tell(f"Fill in FORM, then: numerals edit {quote(str(sheet))}")
    return 0
