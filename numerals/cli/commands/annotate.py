"""Draft boundaries, morphemes and arithmetic for a list of number words.

A row needs a number, and TOKENS or a FORM. Rows that you have annotated stay as they are and guide
the rest. So correct a few rows of the draft and annotate the draft itself again:

  numerals annotate list.tsv --out draft.tsv
  numerals annotate draft.tsv --out draft.tsv --force
"""

import argparse

from numerals.cli.drafts import check_out, deliver, tell_problems
from numerals.cli.options import add_shared


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--languages", "--out", "--force", "--profile", "--jobs")


def run(args: argparse.Namespace) -> int:
    from numerals.learning.annotate import annotate

    check_out(args)
    draft = annotate(args.path, languages=args.languages, profile=args.profile, jobs=args.jobs)
    tell_problems(draft.problems)
    deliver(draft, args)
    return 0
