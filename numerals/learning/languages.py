"""One language through the model: the step that annotate, typology and predict share."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from numerals.annotation import Corpus, System
from numerals.annotation.analysis import Analysis
from numerals.errors import Finding
from numerals.grammar import Grammar
from numerals.io.corpus import Languages, Source, load_numbered
from numerals.io.entries import RowEntry, row_entries
from numerals.io.marks import Provenance
from numerals.io.profile import Profile, read_profile
from numerals.learning.values import Declared, declared_values
from numerals.parallel import Result, parallel_map

_MANY_LANGUAGES = 500


@dataclass(frozen=True)
class Analysed:
    """Each row of a language with its analysis, or None where `problems` says why not."""

    rows: tuple[tuple[RowEntry, Analysis | None], ...]
    problems: tuple[Finding, ...]
    grammar: Grammar

    @property
    def attested(self) -> list[tuple[RowEntry, Analysis]]:
        """The analysed words, without those that `predict` made up."""
        return [
            (reading, analysis)
            for reading, analysis in self.rows
            if analysis and reading.provenance != Provenance.PREDICTED
        ]


def learn(
    source: Source = None,
    *,
    languages: Languages = None,
    profile: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
) -> dict[str, Grammar]:
    """The grammar of each language, by its ID."""
    corpus = load_numbered(source, languages)
    work = partial(_grammar_of, profile=read_profile(profile))
    grammars = over_languages(work, corpus, jobs, "learning")
    return dict(zip((system.language.id for system in corpus.systems), grammars, strict=True))


def _grammar_of(system: System, profile: Profile | None) -> Grammar:
    return analyse_system(system, profile).grammar


def over_languages(
    work: Callable[[System], Result], corpus: Corpus, jobs: int | None, progress: str
) -> Iterable[Result]:
    """A large corpus goes to the workers at once, so that this process never loads the model."""
    large = len(corpus.systems) > _MANY_LANGUAGES
    return parallel_map(work, corpus.systems, jobs=jobs, progress=progress, surely_long=large)


def analyse_system(system: System, profile: Profile | None = None) -> Analysed:
    return analyse_rows(row_entries(system, profile), declared_values(system.values))


def analyse_rows(rows: Sequence[RowEntry], declared: Declared | None = None) -> Analysed:
    # Imported here, so that commands which learn nothing start without NumPy.
    from numerals.learning.model import analyse
    from numerals.learning.redrafting import entries_to_learn

    problems = [row.problem for row in rows if row.problem]
    unread = (row.numeral.annotation for row in rows if not row.entry)
    reserved = {cognate for word in unread if word for cognate in word.cognates}
    grammar = analyse(entries_to_learn(rows), declared=declared, reserved=reserved)
    analyses = iter(grammar.analyses)
    pairs = tuple((row, next(analyses) if row.entry else None) for row in rows)
    return Analysed(pairs, tuple(problems), grammar)
