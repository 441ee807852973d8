"""What the commands that score parts and bases share."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from numerals.cli.options import add_shared, show
from numerals.tables import Table

if TYPE_CHECKING:
    from numerals.annotation import Corpus
    from numerals.bench.structure.scores import Score


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--format", "--jobs")


def show_scores(format: str, corpus: "Corpus", scores: list["Score"], title: str) -> None:
    from numerals.bench.structure.scores import Score
    from numerals.bench.structure.tables import accuracy_table
    from numerals.cli.measuring import with_provenance
    from numerals.selection import gold_notes

    summary = replace(accuracy_table(scores, title), notes=gold_notes(corpus))
    show(format, with_provenance(Table.of(Score, scores), corpus), lambda: [summary])
