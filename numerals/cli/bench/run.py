"""Score segmenters against annotated words.

Each model is trained on the unsegmented words of one language, and scored on their boundaries.
"""

import argparse
import sys
from contextlib import redirect_stdout

from numerals.cli.options import add_shared, positive, show, tell
from numerals.segment.registry import MODELS
from numerals.tables import RECORD_FORMATS, Table


def register(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--numbers", "--languages", "--format", "--jobs")
    parser.add_argument(
        "--models",
        action="append",
        metavar="A,B",
        help=f"from {', '.join(MODELS)}, or baselines for the usual seven; module:Class for a "
        "class of yours; the path of a tokenizer.json. Settings follow a name, as in lse:rule=rise "
        "(default: the baselines, and compositional where rows have numbers)",
    )
    parser.add_argument(
        "--predictions",
        action="append",
        default=[],
        metavar="FILE",
        help="an outside system's cuts, as a table with DOCULECT NUMBER TOKENS or a SIGMORPHON "
        "list; may be repeated, and is scored beside any --models",
    )
    parser.add_argument(
        "--level", metavar="A,B", help="surface, underlying, spelling (default: the first two)"
    )
    parser.add_argument(
        "--vocabulary-size",
        type=positive,
        metavar="N",
        help="where subword models stop (default: the size of the gold inventory, as in the paper)",
    )
    parser.add_argument("--seed", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument(
        "--seeds",
        type=positive,
        default=1,
        metavar="N",
        help="run random models under N seeds, and show their range",
    )
    parser.add_argument(
        "--show",
        choices=["scores", "comparison", "wrong-cuts", "vocabulary"],
        default="scores",
        help="the paired test of every two models, each wrong cut, or the vocabulary size of the "
        "subword models at each step of training",
    )


def run(args: argparse.Namespace) -> int:
    from numerals.bench.comparison import Comparison, comparisons
    from numerals.bench.results import Score, VocabularyStep, WrongCut
    from numerals.bench.run import benchmark
    from numerals.bench.tables import benchmark_tables
    from numerals.cli.measuring import measurable, with_provenance

    corpus, status = measurable(args.path, args.numbers, args.languages)
    options = ("predictions", "level", "vocabulary_size", "seed", "seeds", "jobs")
    models = args.models and ",".join(args.models)
    with redirect_stdout(sys.stderr):  # what a user's module prints is no result
        results = benchmark(corpus, models, **{name: vars(args)[name] for name in options})
    if args.show == "scores":
        table = Table.of(Score, results.scores)
    elif args.show == "comparison":
        table = Table.of(Comparison, comparisons(results), notes=[results.signature], digits=3)
    elif args.show == "wrong-cuts":
        table = Table.of(WrongCut, results.wrong_cuts(), notes=[results.signature])
    else:
        table = Table.of(VocabularyStep, results.vocabulary(), notes=[results.signature])
    show(
        args.format,
        with_provenance(table, corpus),
        lambda: benchmark_tables(results) if args.show == "scores" else [table],
    )
    if args.format in RECORD_FORMATS:
        tell(results.signature)
    return status
