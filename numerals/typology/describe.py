"""The typology of every language in a corpus."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from numerals.annotation import System
from numerals.errors import Finding
from numerals.io.corpus import Source, load_numbered
from numerals.io.profile import Profile, read_profile
from numerals.learning.languages import analyse_system, over_languages
from numerals.typology.features import Features, features_of
from numerals.typology.words import words_of


@dataclass(frozen=True)
class Typology:
    """The features of each language, by ID. `problems` name the rows that were left out."""

    languages: tuple[Features, ...]
    problems: tuple[Finding, ...]

    def __iter__(self) -> Iterator[Features]:
        return iter(self.languages)

    def __len__(self) -> int:
        return len(self.languages)


def describe(
    source: Source = None,
    *,
    profile: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
) -> Typology:
    """Bases, operations, orders, linkers and irregular numbers. Existing annotation is used."""
    corpus = load_numbered(source)
    work = partial(_describe, profile=read_profile(profile))
    results = list(over_languages(work, corpus, jobs, "describing"))
    problems = sorted(problem for _, found in results for problem in found)
    return Typology(tuple(features for features, _ in results), tuple(problems))


def _describe(system: System, profile: Profile | None) -> tuple[Features, tuple[Finding, ...]]:
    analysed = analyse_system(system, profile)
    return features_of(system.language, words_of(analysed)), analysed.problems
