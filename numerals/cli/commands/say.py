"""Say numbers in each language, as its list spells them.

A number that the list gives no way to say gets no row, and is named in a message.
"""

import argparse
from typing import TYPE_CHECKING

from numerals.cli.grammars import add_list, ask_each
from numerals.cli.options import add_shared, show, tell
from numerals.tables import Table

if TYPE_CHECKING:
    from numerals.grammar import Grammar

_COLUMNS = ("language", "number", "form", "formula", "confidence", "attested", "sounds")


def register(parser: argparse.ArgumentParser) -> None:
    add_list(parser)
    parser.add_argument("--numbers", required=True, metavar="RANGE", help="such as 31-40,2024")
    add_shared(parser, "--format")


def run(args: argparse.Namespace) -> int:
    from numerals.io.corpus import load_numbered
    from numerals.learning.predict import declined_text, wanted_numbers
    from numerals.limits import MAX_ROWS

    corpus = load_numbered(args.path, args.languages)
    numbers = wanted_numbers(args.numbers, MAX_ROWS // len(corpus.systems))
    answers = ask_each(corpus, lambda language, grammar: _rows(language, grammar, numbers), args)
    for system, rows in zip(corpus.systems, answers, strict=True):
        if declined := set(numbers).difference(row[1] for row in rows):
            tell(f"{system.language.id}: {declined_text(sorted(declined))}")
    show(args.format, Table(_COLUMNS, [row for rows in answers for row in rows]))
    return 0


def _rows(language: str, grammar: "Grammar", numbers: list[int]) -> list[tuple[object, ...]]:
    return [
        (
            *(language, said.number, said.form, str(said.formula), said.confidence, said.attested),
            " ".join(grammar.sounds(said.number)),
        )
        for said in map(grammar.spellout, numbers)
        if said
    ]
