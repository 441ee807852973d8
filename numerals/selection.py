"""Choosing the annotated rows that statistics and scores are taken on."""

from collections.abc import Collection, Container
from dataclasses import replace

from numerals.annotation import Corpus, Numeral, System
from numerals.annotation.numbers import NumberRanges
from numerals.annotation.system import MODEL_LABELLED
from numerals.checks import check, errors
from numerals.draft.marks import Provenance, provenance_of
from numerals.errors import DataError, Finding, InputError
from numerals.io.corpus import Source, load
from numerals.text import loosely

Numbers = str | Container[int] | None


def select(
    source: Source,
    *,
    numbers: Numbers = None,
    languages: Collection[str] | None = None,
    skip_unreadable: bool = False,
) -> Corpus:
    """The annotated words, without predicted ones. Unreadable rows are an error unless skipped."""
    corpus = narrowed(load(source), numbers, languages)
    if not skip_unreadable and (findings := unreadable_rows(corpus)):
        raise DataError("Correct these rows, or pass skip_unreadable=True.", findings)
    corpus = replace(corpus, systems=tuple(map(_attested_part, corpus.systems)))
    if systems := tuple(system for system in corpus.systems if system.annotated):
        return replace(corpus, systems=systems)
    if numbers is not None:
        raise InputError("no annotated word has one of these numbers")
    raise InputError("no word is annotated; fill in TOKENS, or draft it with `numerals annotate`")


def narrowed(corpus: Corpus, numbers: Numbers, languages: Collection[str] | None) -> Corpus:
    """The rows asked for, and those whose number may be any, as it cannot be read."""
    if languages is not None:
        corpus = _only(corpus, languages.split(",") if isinstance(languages, str) else languages)
    if numbers is None:
        return corpus
    wanted = NumberRanges.parse(numbers) if isinstance(numbers, str) else numbers
    systems = []
    for system in corpus.systems:
        if any(
            numeral.number is not None and numeral.number in wanted for numeral in system.numerals
        ):
            kept = (n for n in system.numerals if n.number is None or n.number in wanted)
            systems.append(replace(system, numerals=tuple(kept)))
    return replace(corpus, systems=tuple(systems))


def _only(corpus: Corpus, languages: Collection[str]) -> Corpus:
    known = {loosely(system.language.id): system.language.id for system in corpus.systems}
    if unknown := [name for name in languages if loosely(name) not in known]:
        listed = ", ".join(list(known.values())[:50])
        raise InputError(f"no language '{unknown[0]}'; the data has {listed}")
    wanted = set(map(loosely, languages))
    systems = tuple(system for system in corpus.systems if loosely(system.language.id) in wanted)
    return replace(corpus, systems=systems)


def provenance(corpus: Corpus) -> str:
    """`model-labelled` or `machine-made` if no person vouches for all of the annotation."""
    if corpus.metadata.model_labelled:
        return MODEL_LABELLED
    drafted = any(provenance_of(n.row) == Provenance.MACHINE for n in corpus.numerals())
    return Provenance.MACHINE.value if drafted else ""


def unreadable_rows(corpus: Corpus) -> list[Finding]:
    """The errors of rows whose sounds or number cannot be read."""
    places = {numeral.row.place for system in corpus.systems for numeral in _unreadable(system)}
    findings = errors(check(corpus)) if places else []
    return [finding for finding in findings if finding.place in places]


def _unreadable(system: System) -> list[Numeral]:
    # A list without any numbers is not one of numerals, and needs none.
    numbered = any(numeral.number is not None for numeral in system.numerals)
    return [
        numeral
        for numeral in system.numerals
        if numeral.malformed or (numbered and numeral.annotation and numeral.number is None)
    ]


def _attested_part(system: System) -> System:
    unreadable = set(map(id, _unreadable(system)))
    numerals = tuple(
        numeral
        for numeral in system.numerals
        if id(numeral) not in unreadable and provenance_of(numeral.row) != Provenance.PREDICTED
    )
    return system if len(numerals) == len(system.numerals) else replace(system, numerals=numerals)
