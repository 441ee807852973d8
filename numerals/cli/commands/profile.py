"""Draft an orthography profile from a list, for you to correct.

Lists each grapheme with the sounds that it is read as. Correct the column IPA, where Note says to
look. As a dataset's etc/orthography.tsv the profile is then used; elsewhere, pass --profile.
"""

import argparse

from numerals.cli.drafts import add_out, check_out, deliver_table
from numerals.cli.options import add_languages, add_path


def register(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    add_languages(parser)
    add_out(parser)


def run(args: argparse.Namespace) -> int:
    from numerals.publish.orthography import draft_profile

    check_out(args)
    deliver_table(draft_profile(args.path, args.languages), args)
    return 0
