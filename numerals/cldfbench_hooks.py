"""Mends `cldfbench makecldf` and `cldfbench check` for our datasets, and for no others.

Left alone, the first demands a Glottolog clone and exits 0 without one, and the second calls no
check of the dataset. cldfbench imports this module before its own commands register.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from cldfbench import get_dataset
from cldfbench.cli_util import IGNORE_MISSING
from cldfbench.commands import check, makecldf

from numerals.cli.main import exit_status
from numerals.dataset import Dataset

# cldfbench looks for further commands in this module, as if it were a package.
__path__: list[str] = []

_register_makecldf: Callable[[argparse.ArgumentParser], None] = makecldf.register
_check_dataset: Callable[[Any, argparse.Namespace], int] = check.check


def _register(parser: Any) -> None:
    _register_makecldf(parser)
    parse = parser.parse_known_args

    def parse_known_args(*words: Any, **options: Any) -> tuple[argparse.Namespace, list[str]]:
        args, rest = parse(*words, **options)
        if isinstance(get_dataset(args.dataset, ep=args.entry_point), Dataset):
            if not (args.glottolog or args.glottolog_version):
                args.glottolog = IGNORE_MISSING
            elif args.glottolog not in (None, IGNORE_MISSING) and not Path(args.glottolog).is_dir():
                parser.error(f"no Glottolog clone at {args.glottolog}")
            args.main = lambda args: exit_status("cldfbench", partial(makecldf.run, args))
        return args, rest

    parser.parse_known_args = parse_known_args


def _check(dataset: Any, args: argparse.Namespace) -> int:
    if not isinstance(dataset, Dataset):
        return _check_dataset(dataset, args)
    from numerals.cli.main import numerals

    status = numerals(["check", str(dataset.dir)])
    if status > 1:
        sys.exit(status)
    # cldfbench's own 2 stands for warnings, which are no failure here.
    return int(_check_dataset(dataset, args) == 1 or status)


makecldf.register = _register
check.check = _check
