"""Run the studies of memory-based inflection: English past tense, German and Dutch plurals.

PATH is a folder with the lexicons and judgements that docs/inflection.md lists. Figures go to
--out, by default inflection-figures.
"""

import argparse
from pathlib import Path

from numerals.cli.options import add_shared, show, tell
from numerals.tables import Table
from numerals.text import names_in


def register(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", type=Path, metavar="PATH")
    add("--studies", metavar="A,B", help="of accuracy, english, german, dutch, forgetting (all)")
    add("--out", type=Path, default="inflection-figures", metavar="DIR")
    add("--seed", type=int, default=0, help="of the splits (default: 0)")
    add_shared(parser, "--jobs", "--format")


def run(args: argparse.Namespace) -> int:
    from numerals.bench.inflection.studies import STUDIES, run_studies

    names = names_in(args.studies.lower()) if args.studies else STUDIES
    results = run_studies(args.path, names, seed=args.seed, jobs=args.jobs)
    records = [record for result in results for record in result.records()]
    table = Table(["study", "condition", "measure", "value"], records)
    show(args.format, table, lambda: (result.table for result in results))
    for result in results:
        result.save_figure(args.out)
    if any(result.draw for result in results):
        tell(f"Figures are in {args.out}.")
    return 0
