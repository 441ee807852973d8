"""Score segmenters against annotated words.

Each model is trained on the unsegmented words of one language, and scored on their boundaries.
"""

import argparse

from numerals.cli import options
from numerals.segment.registry import MODELS
from numerals.tables import RECORD_FORMATS, Table


def register(parser: argparse.ArgumentParser) -> None:
    options.add_path(parser)
    parser.add_argument(
        "--models",
        metavar="A,B",
        help=f"from {', '.join(MODELS)}; settings follow a name, as in lse:rule=rise "
        "(default: the paper's models, unigram, and compositional where rows have numbers)",
    )
    parser.add_argument("--level", choices=["surface", "underlying"], help="(default: both)")
    options.add_numbers(parser)
    options.add_languages(parser)
    parser.add_argument(
        "--vocabulary-size",
        type=options.positive,
        metavar="N",
        help="where subword models stop (default: the size of the gold inventory, as in the paper)",
    )
    parser.add_argument("--seed", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument(
        "--seeds",
        type=options.positive,
        default=1,
        metavar="N",
        help="run random models under N seeds, and show their range",
    )
    parser.add_argument(
        "--show",
        choices=["scores", "wrong-cuts", "vocabulary"],
        default="scores",
        help="each wrong cut, or the subword models' vocabulary size at each step of training",
    )
    options.add_format(parser)
    options.add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    from numerals.bench.results import Score, VocabularyStep, WrongCut
    from numerals.bench.run import benchmark
    from numerals.bench.tables import benchmark_tables
    from numerals.cli.measuring import measurable, with_provenance

    corpus, status = measurable(args.path, args.numbers, args.languages)
    results = benchmark(
        corpus,
        args.models,
        level=args.level,
        vocabulary_size=args.vocabulary_size,
        seed=args.seed,
        seeds=args.seeds,
        jobs=args.jobs,
    )
    if args.show == "scores":
        records = Table.of(Score, results.scores)
    elif args.show == "wrong-cuts":
        records = Table.of(WrongCut, results.wrong_cuts(), notes=[results.signature])
    else:
        records = Table.of(VocabularyStep, results.vocabulary(), notes=[results.signature])
    options.show(
        args.format,
        with_provenance(records, corpus),
        lambda: benchmark_tables(results) if args.show == "scores" else [records],
    )
    if args.format in RECORD_FORMATS:
        options.tell(results.signature)
    return status
