"""Draft an orthography profile from a list, for you to correct.

Lists each grapheme with the sounds that it is read as. Correct the column IPA, where Note says to
look. As a dataset's etc/orthography.tsv the profile is then used; elsewhere, pass --profile.
"""

import argparse

from numerals.cli.drafts import check_out, deliver
from numerals.cli.options import add_shared


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--languages", "--out", "--force")


def run(args: argparse.Namespace) -> int:
    from numerals.io.profile_draft import draft_profile

    check_out(args)
    deliver(draft_profile(args.path, args.languages), args)
    return 0
