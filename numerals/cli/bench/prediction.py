"""Score the words that a grammar says, reads and exports against attested ones.

The model is given the unsegmented words for 1-30 and the round tens, and is asked for the rest to
99. With --test, or if PATH holds given.tsv and test.tsv, it is given all and asked for those.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from numerals.cli.options import add_shared, show
from numerals.tables import Table


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--languages", "--format", "--jobs")
    parser.add_argument("--test", type=Path, metavar="PATH", help="the words to ask for")
    parser.add_argument("--also", metavar="RANGE", help="give these too, such as 32,45,57,68,94")
    parser.add_argument(
        "--curve",
        action="store_true",
        help="accuracy against the number of words added, at random and as predict suggests",
    )


def run(args: argparse.Namespace) -> int:
    from numerals.bench.structure.prediction import Outcome, Tasks, curve, outcomes, summary
    from numerals.bench.structure.scores import MODEL
    from numerals.cli.measuring import with_provenance
    from numerals.learning.predict import wanted_numbers
    from numerals.selection import gold_notes

    also = wanted_numbers(args.also) if args.also else ()
    tasks = Tasks.of(args.path, args.test, also, args.languages)
    found = outcomes(tasks, args.jobs)
    notes = gold_notes(tasks.corpus)
    if args.curve:
        table = replace(curve(tasks, args.jobs), title="Words said right", notes=notes)
        show(args.format, with_provenance(table, tasks.corpus), lambda: [table])
        return 0
    ours = [outcome for outcome in found if outcome.model == MODEL]
    wrong = [(o.language, o.accuracy, o.read, o.confidence) for o in ours if o.accuracy < 1]
    note = f"All words are right in the other {len(ours) - len(wrong)} languages."
    measures = {name: value for name, value in summary(found).items() if value is not None}
    tables = [
        Table(["language", "said", "read", "mean confidence"], wrong, "By language", [note]),
        Table(list(measures), [list(measures.values())], "Prediction", notes, digits=3),
    ]
    show(args.format, with_provenance(Table.of(Outcome, found), tasks.corpus), lambda: tables)
    return 0
