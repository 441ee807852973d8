"""One language through the model: the step that annotate, typology and predict share."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from numerals.annotation import Corpus, System
from numerals.annotation.analysis import Analysis, Entry
from numerals.errors import Finding
from numerals.grammar import Grammar
from numerals.io.corpus import Source, load_numbered
from numerals.io.entries import RowEntry, row_entries
from numerals.io.marks import Provenance
from numerals.io.profile import Profile, read_profile
from numerals.learning.labels import completed, with_drafted_labels
from numerals.learning.numbering import renumbered
from numerals.learning.stated import following_annotation
from numerals.parallel import Result, parallel_map

_MANY_LANGUAGES = 500


@dataclass(frozen=True)
class Analysed:
    """Each row of a language with its analysis, or None where `problems` says why not."""

    rows: tuple[tuple[RowEntry, Analysis | None], ...]
    problems: tuple[Finding, ...]

    @cached_property
    def grammar(self) -> Grammar:
        pairs = [(row.entry, analysis) for row, analysis in self.rows if row.entry and analysis]
        return Grammar(tuple(e for e, _ in pairs), tuple(a for _, a in pairs))

    @property
    def attested(self) -> list[tuple[RowEntry, Analysis]]:
        """The analysed words, without those that `predict` made up."""
        return [
            (reading, analysis)
            for reading, analysis in self.rows
            if analysis and reading.provenance != Provenance.PREDICTED
        ]


def learn(
    source: Source = None, *, profile: str | os.PathLike[str] | None = None, jobs: int | None = 1
) -> dict[str, Grammar]:
    """The grammar of each language, by its ID."""
    corpus = load_numbered(source)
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
    return analyse_rows(with_drafted_labels(row_entries(system, profile)))


def analyse_rows(readings: Sequence[RowEntry]) -> Analysed:
    problems = [reading.problem for reading in readings if reading.problem]
    # A letter that the profile lacks is named once.
    problems = list(
        {(p.message if p.code == "unknown-grapheme" else p): p for p in problems[::-1]}.values()
    )[::-1]
    entries = [reading.entry for reading in readings if reading.entry]
    try:
        analyses = iter(renumbered(readings, _analyses(entries)))
    except Exception as error:
        # One odd list among thousands must not cost the user all the others.
        message = (
            f"the model failed on this row's language ({error!r}), so its rows stay as they are; "
            "please report this with the list"
        )
        problems.append(readings[0].numeral.row.warning("DOCULECT", "model-failed", message))
        readings, analyses = [replace(reading, entry=None) for reading in readings], iter(())
    rows = tuple((reading, next(analyses) if reading.entry else None) for reading in readings)
    return Analysed(rows, tuple(problems))


def _analyses(entries: Sequence[Entry]) -> list[Analysis]:
    from numerals.learning.model import analyse

    analyses = list(analyse(entries).analyses)
    if not any(entry.known for entry in entries):
        return analyses
    analyses = completed(entries, following_annotation(entries, analyses))
    if all(entry.known.cognates and entry.known.glosses for entry in entries if entry.known):
        return analyses
    # The labels that were filled in guide the other words now, not only in the next run.
    pairs = zip(entries, analyses, strict=True)
    return _analyses([replace(e, known=a.annotation) if e.known else e for e, a in pairs])
