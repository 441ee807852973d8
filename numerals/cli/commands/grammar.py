"""State the morphemes, rules and exceptions of each language.

With `--format rbnf`, write the rules of one language for ICU, as `%spellout-numbering`.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

from numerals.cli.grammars import add_list, ask_each
from numerals.cli.options import show
from numerals.errors import InputError
from numerals.tables import FORMATS, Table

if TYPE_CHECKING:
    from numerals.grammar.description import Description


def register(parser: argparse.ArgumentParser) -> None:
    add_list(parser)
    parser.add_argument(
        "--format",
        choices=[*FORMATS, "rbnf"],
        default="table",
        help="json has every supporting word, and rbnf is for ICU (default: table, a page of text)",
    )


def run(args: argparse.Namespace) -> int:
    from numerals.io.corpus import load_numbered

    corpus = load_numbered(args.path, args.languages)
    if args.format == "rbnf":
        if len(corpus.systems) > 1:
            first = corpus.systems[0].language.id
            raise InputError(f"rbnf is for one language; choose it, as with --languages {first}")
        print(*ask_each(corpus, lambda _, grammar: grammar.rbnf(), args), end="")
        return 0
    found = ask_each(corpus, lambda language, grammar: (language, grammar.description), args)
    if args.format == "table":
        print("\n".join(f"{name}\n{'=' * len(name)}\n\n{page}" for name, page in found), end="")
    elif args.format == "json":
        records = [{"language": language, **asdict(page)} for language, page in found]
        print(json.dumps(records, ensure_ascii=False, indent=1))
    else:
        rows = [(language, *row) for language, page in found for row in _statements(page)]
        show(args.format, Table(["language", "kind", "meaning", "form", "details"], rows))
    return 0


def _statements(description: "Description") -> Iterator[tuple[str, str, str, str]]:
    for morpheme in description.morphemes:
        allomorphs = ", ".join(allomorph.form for allomorph in morpheme.allomorphs)
        yield "morpheme", morpheme.meaning, morpheme.form, allomorphs
    for rule in description.rules:
        yield "rule", rule.title, rule.pattern, "; ".join(rule.conditions)
    for word in description.exceptions:
        yield "exception", str(word.number), word.form, word.formula
