"""Leaving out the rows or languages that have errors."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from numerals.annotation import Corpus, Numeral, System
from numerals.checks import check, errors
from numerals.errors import Finding, InputError, Place
from numerals.io.sources import bibliography_keys, parse_citations

UNITS = ("rows", "languages")


@dataclass(frozen=True)
class Omission:
    """A row, by its number or concept, or without `concept` a whole language."""

    language: str
    concept: str | None
    reason: Finding

    def __str__(self) -> str:
        what = "the whole language" if self.concept is None else self.concept
        return f"left out: {self.language}, {what}: {self.reason}"


def without_faults(
    corpus: Corpus, unit: str | None
) -> tuple[Corpus, list[Finding], list[Omission]]:
    """What remains, with its findings. An error that belongs to no row or language stays."""
    if unit not in (None, *UNITS):
        raise InputError(f"cannot leave out '{unit}'; choose {' or '.join(UNITS)}")
    findings = check(corpus)
    omitted: list[Omission] = []
    # Once a row has gone, another may be the odd one out.
    while unit and (faults := {fault.place: fault for fault in reversed(errors(findings))}):
        systems, found = [], []
        for system in corpus.systems:
            kept, omissions = _sorted_out(system, faults, unit, corpus.bibliography)
            systems += [replace(system, numerals=kept)] if kept else []
            found += omissions
        languages = corpus.languages and tuple(
            language
            for language in corpus.languages
            if not (language.row and language.row.place in faults)
        )
        if not systems or (not found and languages == corpus.languages):
            break
        corpus = replace(corpus, systems=tuple(systems), languages=languages)
        findings, omitted = check(corpus), omitted + found
    return corpus, findings, sorted(omitted, key=lambda o: (o.language, o.reason))


def _sorted_out(
    system: System, faults: dict[Place, Finding], unit: str, bibliography: str | None
) -> tuple[tuple[Numeral, ...], list[Omission]]:
    language = system.language
    rows = [language.row, *(numeral.row for numeral in system.numerals)]
    own = {row.place: faults[row.place] for row in rows if row and row.place in faults}
    for place, fault in own.items():
        is_about_all = fault.code == "unknown-language" or (rows[0] and place == rows[0].place)
        if unit == "languages" or is_about_all:
            return (), [Omission(language.id, None, fault)]
    if any(fault.code == "unknown-source" for fault in own.values()):
        known = bibliography_keys(bibliography or "")
        own = {fault.place: fault for fault in _citing_others(system.numerals, known)} | own
    omissions = [
        Omission(language.id, n.row.label, own[n.row.place])
        for n in system.numerals
        if n.row.place in own
    ]
    return tuple(n for n in system.numerals if n.row.place not in own), omissions


def _citing_others(numerals: Iterable[Numeral], known: Collection[str]) -> Iterator[Finding]:
    """The checks name an unknown source only where it first stands."""
    for row in (numeral.row for numeral in numerals):
        for citation in parse_citations(row["SOURCE"]):
            if citation.key not in known:
                message = f"unknown source '{citation.key}'; add it to sources.bib"
                yield row.error("SOURCE", "unknown-source", message)
