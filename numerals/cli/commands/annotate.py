"""Draft boundaries, morphemes and arithmetic for a list of number words.

A row needs a number, and TOKENS or a FORM. Rows that you have annotated stay as they are and guide
the rest. So correct a few rows of the draft and annotate the draft itself again:

  numerals annotate list.tsv --out draft.tsv
  numerals annotate draft.tsv --out draft.tsv --force
"""

import argparse

from numerals.cli.drafts import add_out, add_profile, check_out, deliver
from numerals.cli.options import add_jobs, add_languages, add_path


def register(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_languages(parser)
    add_out(parser)
    add_profile(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    from numerals.learning.annotate import annotate

    check_out(args)
    deliver(
        annotate(args.path, languages=args.languages, profile=args.profile, jobs=args.jobs), args
    )
    return 0
