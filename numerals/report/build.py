"""From a corpus to a folder with its report."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from numerals.annotation import Corpus, Metadata, System
from numerals.checks import check, tally
from numerals.errors import Finding, Severity
from numerals.io.corpus import Languages, Source, load_numbered
from numerals.io.profile import Profile, read_profile
from numerals.parallel import parallel_map
from numerals.report.addresses import slugs
from numerals.report.credit import completed_metadata, references, sources_of
from numerals.report.folder import site_folder
from numerals.report.overview import Overview, Summary
from numerals.report.pages import language_files, overview_page, static_files
from numerals.report.study import study
from numerals.segment import segmenter
from numerals.text import counted, names_in, without_accents

# Beyond this, the words that each grammar says would outweigh the rest of the site.
_MANY_LANGUAGES = 100


@dataclass(frozen=True)
class Report:
    """`unreadable` are the findings on rows whose number or sounds cannot be read."""

    index: Path
    languages: int
    findings: tuple[Finding, ...]
    unreadable: tuple[Finding, ...]

    def __str__(self) -> str:
        languages = counted(self.languages, "language")
        return f"{self.index}: {languages}; {tally(self.findings)}"


@dataclass(frozen=True)
class _Job:
    system: System
    slug: str
    findings: list[Finding]
    sources: list[str]
    highest_said: int


def write_report(
    source: Source,
    out: str | os.PathLike[str],
    *,
    languages: Languages = None,
    models: Sequence[str] | str | None = None,
    profile: str | os.PathLike[str] | None = None,
    title: str | None = None,
    citation: str | None = None,
    license: str | None = None,
    jobs: int | None = 1,
) -> Report:
    """Write a static site into `out`. On any error the folder stays as it was."""
    from numerals.report.figures import figure_files

    for name in names_in(models or ()):
        segmenter(name)
    corpus = load_numbered(source, languages)
    metadata = completed_metadata(
        corpus, {"title": title, "citation": citation, "license": license}
    )
    work = partial(_language, metadata=metadata, models=models, profile=read_profile(profile))
    with site_folder(Path(out)) as draft:
        findings, known = _findings_by_language(corpus), references(corpus.bibliography)
        names = slugs([system.language.id for system in corpus.systems])
        highest_said = 999 if len(names) <= _MANY_LANGUAGES else 99
        todo = [
            _Job(system, slug, findings[name], sources_of(system, known), highest_said)
            for system, (name, slug) in zip(corpus.systems, names.items(), strict=True)
        ]
        summaries = []
        for summary, files in parallel_map(work, todo, jobs=jobs, progress="writing pages"):
            summaries.append(summary)
            for name, text in files.items():
                draft.add(name, text)
        summaries.sort(key=lambda summary: without_accents(summary.language.name).casefold())
        overview = Overview(metadata, summaries, findings[None])
        for name, content in (figure_files(overview) | static_files()).items():
            draft.add(name, content)
        draft.add("index.html", overview_page(overview))
        draft.add(".nojekyll", "")
    shown = sorted(chain(overview.findings, *(summary.findings for summary in summaries)))
    return Report(Path(out, "index.html"), len(summaries), tuple(shown), _unreadable(corpus, shown))


def _unreadable(corpus: Corpus, findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """A CONCEPT may well be no number, but a NUMBER must be one."""
    left_out = [n.row for n in corpus.numerals() if n.malformed or n.number is None]
    places = {row.place for row in left_out}
    unnumbered = {row.place for row in left_out if row.number_column == "NUMBER"}
    return tuple(
        finding
        for finding in findings
        if (finding.place in places and finding.severity == Severity.ERROR)
        or (finding.place in unnumbered and finding.code == "other-concept")
    )


def _language(
    job: _Job, metadata: Metadata, models: Sequence[str] | None, profile: Profile | None
) -> tuple[Summary, dict[str, str]]:
    found = study(job.system, models, profile, job.highest_said)
    faulted = {(finding.place, finding.column) for finding in job.findings}
    problems = [p for p in found.problems if (p.place, p.column) not in faulted]
    summary = Summary(
        job.system.language,
        job.slug,
        found.origin(metadata.model_labelled),
        found.features,
        found.statistics,
        found.results,
        sorted([*job.findings, *problems]),
    )
    return summary, language_files(summary, found, job.system, job.sources, metadata)


def _findings_by_language(corpus: Corpus) -> dict[str | None, list[Finding]]:
    owners = {
        row.place: system.language.id
        for system in corpus.systems
        for row in filter(None, [system.language.row, *(n.row for n in system.numerals)])
    }
    grouped: dict[str | None, list[Finding]] = defaultdict(list)
    for finding in check(corpus):
        grouped[owners.get(finding.place)].append(finding)
    return grouped
