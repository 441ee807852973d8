"""Read number words: a row for each, with its number, or without if it is no numeral.

A word whose language is not named is tried in each, and the surest reading is given.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from numerals.cli.grammars import add_list, ask_each
from numerals.cli.options import add_shared, show, tell
from numerals.errors import InputError
from numerals.tables import Table

if TYPE_CHECKING:
    from numerals.annotation import Corpus
    from numerals.grammar import Grammar, Spellout

_COLUMNS = ("language", "form", "number", "formula", "confidence")


def register(parser: argparse.ArgumentParser) -> None:
    add_list(parser)
    parser.add_argument("word", nargs="*", metavar="WORD", help="in quotes, if it has spaces")
    parser.add_argument(
        "--words",
        type=Path,
        metavar="FILE",
        help="a table with the column FORM and, for several languages, DOCULECT",
    )
    add_shared(parser, "--format")


def run(args: argparse.Namespace) -> int:
    from numerals.io.corpus import load_numbered

    if args.path and not (args.words or args.path.exists()) and args.path.stem == str(args.path):
        tell(f"'{args.path}' is no file or folder, so it is read as a word of the sample.")
        args.path, args.word = None, [str(args.path), *args.word]
    if not args.word and not args.words:
        raise InputError("give PATH and the words to read, or --words FILE")
    corpus = load_numbered(args.path, args.languages)
    only = corpus.systems[0].language.id if len(corpus.systems) == 1 else ""
    words = [(only, word) for word in args.word]
    words += _listed(args.words, corpus, only, bool(args.languages)) if args.words else []
    forms = defaultdict(list)
    for language, form in words:
        forms[language].append(form)

    def read(language: str, grammar: "Grammar") -> dict[str, "Spellout | None"]:
        return {form: grammar.reading(form) for form in forms[language] + forms[""]}

    systems = tuple(s for s in corpus.systems if "" in forms or s.language.id in forms)
    answers = ask_each(replace(corpus, systems=systems), read, args)
    readings = dict(zip((system.language.id for system in systems), answers, strict=True))
    rows: list[tuple[object, ...]] = []
    for language, form in words:
        tried = [language] if language else readings
        if found := [(name, reading) for name in tried if (reading := readings[name][form])]:
            name, best = max(found, key=lambda pair: pair[1].confidence)
            rows.append((name, form, best.number, str(best.formula), best.confidence))
        else:
            rows.append((language, form, None, None, 0.0))
    show(args.format, Table(_COLUMNS, rows))
    return 0


def _listed(path: Path, corpus: "Corpus", only: str, chosen: bool) -> list[tuple[str, str]]:
    """The language and form of each row; where languages were `chosen`, of their rows alone."""
    from numerals.io.columns import WORDS
    from numerals.io.table import read_table
    from numerals.text import loosely

    languages = [system.language for system in corpus.systems]
    known = {name: one.id for one in languages for name in one.aliases} | {"": only}
    words = []
    for row in read_table(path, replace(WORDS, needed=("FORM", "VALUE"))):
        if (name := loosely(row["DOCULECT"])) in known:
            words.append((known[name], row["FORM"] or row["VALUE"]))
        elif not chosen:
            problem = f"PATH has no language '{row['DOCULECT']}'; correct it, or pass --languages"
            raise InputError(problem, path, row.line)
    return words
