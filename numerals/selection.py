"""Choosing the annotated rows that statistics and scores are taken on."""

from collections.abc import Collection, Container
from dataclasses import replace

from numerals.annotation import Corpus, Numeral, System
from numerals.annotation.numbers import NumberRanges
from numerals.checks import check, errors
from numerals.errors import DataError, Finding, InputError
from numerals.io import Source, load

Numbers = str | Container[int] | None


def select(
    source: Source,
    *,
    numbers: Numbers = None,
    languages: Collection[str] | None = None,
    skip_unreadable: bool = False,
) -> Corpus:
    """The languages that have annotated words. Unreadable rows are an error unless skipped."""
    corpus = load(source)
    if languages is not None:
        known = [system.language.id for system in corpus.systems]
        if unknown := [name for name in languages if name not in known]:
            raise InputError(f"no language '{unknown[0]}'; the data has {', '.join(known[:50])}")
        chosen = tuple(system for system in corpus.systems if system.language.id in languages)
        corpus = replace(corpus, systems=chosen)
    if not skip_unreadable and (findings := unreadable_rows(corpus)):
        raise DataError("Correct these rows, or pass skip_unreadable=True.", findings)
    corpus = replace(corpus, systems=tuple(map(_readable_part, corpus.systems)))
    if numbers is not None:
        corpus = corpus.restricted_to(
            NumberRanges.parse(numbers) if isinstance(numbers, str) else numbers
        )
    if systems := tuple(system for system in corpus.systems if system.annotated):
        return replace(corpus, systems=systems)
    if numbers is not None:
        raise InputError("no annotated word has one of these numbers")
    raise InputError("no word is annotated; fill in TOKENS, or draft it with `numerals annotate`")


def unreadable_rows(corpus: Corpus) -> list[Finding]:
    """The errors of rows whose sounds or number cannot be read."""
    places = {
        (numeral.row.header.file, numeral.row.line)
        for system in corpus.systems
        for numeral in _unreadable(system)
    }
    findings = errors(check(corpus)) if places else []
    return [finding for finding in findings if (finding.file, finding.line) in places]


def _unreadable(system: System) -> list[Numeral]:
    # A list without any numbers is not one of numerals, and needs none.
    numbered = any(numeral.number is not None for numeral in system.numerals)
    return [
        numeral
        for numeral in system.numerals
        if numeral.malformed or (numbered and numeral.annotation and numeral.number is None)
    ]


def _readable_part(system: System) -> System:
    if not (unreadable := set(map(id, _unreadable(system)))):
        return system
    return replace(system, numerals=tuple(n for n in system.numerals if id(n) not in unreadable))
