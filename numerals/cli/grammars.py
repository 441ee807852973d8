"""What the commands that ask a grammar share."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from numerals.cli.drafts import tell_problems
from numerals.cli.options import add_shared

if TYPE_CHECKING:
    from numerals.annotation import Corpus, System
    from numerals.errors import Finding
    from numerals.grammar import Grammar
    from numerals.io.profile import Profile

_Answer = TypeVar("_Answer")


def add_list(parser: argparse.ArgumentParser) -> None:
    add_shared(parser, "path", "--languages", "--profile", "--jobs")


def ask_each(
    corpus: "Corpus", question: Callable[[str, "Grammar"], _Answer], args: argparse.Namespace
) -> list[_Answer]:
    """Learn each language, and put the question to its ID and its grammar."""
    from numerals.io.profile import read_profile
    from numerals.learning.languages import over_languages

    work = partial(_ask, question=question, profile=read_profile(args.profile))
    results = list(over_languages(work, corpus, args.jobs, "learning"))
    tell_problems(sorted(problem for _, problems in results for problem in problems))
    return [answer for answer, _ in results]


def _ask(
    system: "System", question: Callable[[str, "Grammar"], _Answer], profile: "Profile | None"
) -> tuple[_Answer, tuple["Finding", ...]]:
    from numerals.learning.languages import analyse_system

    analysed = analyse_system(system, profile)
    return question(system.language.id, analysed.grammar), analysed.problems
