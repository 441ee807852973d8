"""Write a static site with a map, statistics, scores and a page for each language.

Words that are not annotated get the model's analysis, marked as inferred. The site opens from disk
and needs no network. A rerun replaces the earlier report and leaves your own files in DIR alone.
"""

import argparse
from pathlib import Path

from numerals.cli.drafts import add_profile
from numerals.cli.options import add_jobs, add_path, tell


def register(parser: argparse.ArgumentParser) -> None:
    add_path(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the site's folder")
    parser.add_argument(
        "--models", metavar="A,B", help="segmenters to score (default: as numerals-bench run)"
    )
    for name in ("title", "citation", "license"):
        parser.add_argument(f"--{name}", metavar="TEXT", help="(default: as the data states it)")
    add_profile(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    from numerals.cli.measuring import tell_unreadable
    from numerals.io.corpus import load_numbered
    from numerals.report.build import write_report

    corpus = load_numbered(args.path)
    report = write_report(
        corpus,
        args.out,
        models=args.models,
        profile=args.profile,
        title=args.title,
        citation=args.citation,
        license=args.license,
        jobs=args.jobs,
    )
    status = tell_unreadable(corpus)
    tell(report)
    return status
