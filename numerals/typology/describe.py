"""The typology of every language in a corpus."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from numerals.annotation import Corpus, System
from numerals.errors import Finding, InputError
from numerals.io.corpus import Languages, Source, load_numbered
from numerals.io.profile import Profile, read_profile
from numerals.learning.languages import analyse_system, over_languages
from numerals.selection import Numbers, number_set
from numerals.text import counted
from numerals.typology.conditions import Condition
from numerals.typology.counting import Count, Vote, counts
from numerals.typology.features import Features, features_of


@dataclass(frozen=True, repr=False)
class Typology:
    """The features of each language, by ID. `problems` name the rows that were left out."""

    languages: tuple[Features, ...]
    problems: tuple[Finding, ...]
    corpus: Corpus = field(compare=False)

    def __iter__(self) -> Iterator[Features]:
        return iter(self.languages)

    def __len__(self) -> int:
        return len(self.languages)

    def __getitem__(self, language: str) -> Features:
        return {found.language: found for found in self}[language]

    def __repr__(self) -> str:
        return f"<Typology of {counted(len(self), 'language')}>"

    def where(self, *conditions: str) -> "Typology":
        """The languages that meet all conditions, such as `base=vigesimal` or `highest>=99`."""
        tests = [Condition.parse(text) for text in conditions]
        kept = (found for found in self if all(test.holds(found) for test in tests))
        return replace(self, languages=tuple(kept))

    def count(self, column: str, *, by: str | None = None, vote: Vote = "language") -> list[Count]:
        """How often each value occurs, in all or in each group, such as a `macroarea`."""
        return counts(self.languages, column, by, vote)

    def write_cldf(self, out: str | os.PathLike[str]) -> Path:
        """Write a CLDF StructureDataset into this folder, and return its metadata file."""
        from numerals.typology.structure_dataset import write_structure_dataset

        return write_structure_dataset(self.languages, self.corpus.metadata, Path(out))


def describe(
    source: Source = None,
    *,
    languages: Languages = None,
    numbers: Numbers = None,
    profile: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
) -> Typology:
    """The features of each language, from all its words or from `numbers` such as `"1-99"`."""
    corpus = load_numbered(source, languages)
    if (wanted := number_set(numbers)) is not None:
        corpus = corpus.restricted_to(wanted)
        if not corpus.systems:
            raise InputError(f"no word has one of the numbers {numbers}")
    work = partial(_describe, profile=read_profile(profile))
    results = list(over_languages(work, corpus, jobs, "describing"))
    problems = sorted(problem for _, found in results for problem in found)
    return Typology(tuple(features for features, _ in results), tuple(problems), corpus)


def _describe(system: System, profile: Profile | None) -> tuple[Features, tuple[Finding, ...]]:
    analysed = analyse_system(system, profile)
    return features_of(system.language, analysed.grammar), analysed.problems
