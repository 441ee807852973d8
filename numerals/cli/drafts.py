"""Writing a draft, and telling its problems."""

import argparse
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from numerals.cli.options import tell
from numerals.errors import Finding, InputError
from numerals.io.output import check_target, delimited_text

if TYPE_CHECKING:
    from numerals.io.draft import Draft
    from numerals.io.profile_draft import ProfileDraft

_MOST_PROBLEMS = 20


def check_out(args: argparse.Namespace) -> None:
    if args.out:
        if args.out.suffix.lower() in (".json", ".md", ".tex", ".html"):
            raise InputError("a draft is a table; name a TSV, CSV or xlsx file", args.out)
        check_target(args.out, overwrite=args.force)


def deliver(draft: "Draft | ProfileDraft", args: argparse.Namespace) -> None:
    if not args.out:
        sys.stdout.write(delimited_text(draft.columns, draft.rows))
        return
    if copy := draft.write(args.out, force=args.force):
        tell(f"The earlier {args.out} is kept as {copy}.")
    tell(f"{args.out}: {draft}")


def tell_problems(problems: Sequence[Finding]) -> None:
    """Every row that was left out, but only the first few of those that were read in part."""
    minor = [problem for problem in problems if problem.code in ("variants", "unknown-grapheme")]
    hidden = set(minor[_MOST_PROBLEMS:])
    for problem in problems:
        if problem not in hidden:
            tell(problem)
    if hidden:
        tell(f"and {len(hidden)} more warnings of variants or unknown graphemes")
