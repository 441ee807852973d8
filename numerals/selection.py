"""The annotated rows that statistics and scores are taken on, and who vouches for them."""

from collections.abc import Collection, Container
from dataclasses import replace

from numerals.annotation import Corpus, Metadata, Numeral, System
from numerals.annotation.numbers import NumberRanges
from numerals.annotation.system import MODEL_LABELLED
from numerals.checks import check, errors
from numerals.errors import DataError, Finding, InputError
from numerals.io.corpus import Source, load
from numerals.io.marks import Provenance, provenance_of

Numbers = str | Container[int] | None


def select(
    source: Source,
    *,
    numbers: Numbers = None,
    languages: Collection[str] | None = None,
    skip_unreadable: bool = False,
) -> Corpus:
    """The annotated words, without predicted ones. Unreadable rows are an error unless skipped."""
    corpus = whole = load(source, languages)
    if not skip_unreadable and (findings := unreadable_rows(corpus, numbers)):
        raise DataError("Correct these rows, or pass skip_unreadable=True.", findings)
    corpus = replace(corpus, systems=tuple(map(attested_part, corpus.systems)))
    if (wanted := number_set(numbers)) is not None:
        corpus = corpus.restricted_to(wanted)
    if systems := tuple(system for system in corpus.systems if system.annotated):
        return replace(corpus, systems=systems)
    if unreadable_rows(whole, numbers):
        raise DataError("No row that can be read is left to measure.")
    if numbers is not None:
        raise InputError("no annotated word has one of these numbers")
    raise InputError("no word is annotated; fill in TOKENS, or draft it with `numerals annotate`")


def provenance(corpus: Corpus) -> str:
    """`model-labelled` or `machine-made` if no person vouches for all of the annotation."""
    if corpus.metadata.model_labelled:
        return MODEL_LABELLED
    drafted = any(provenance_of(n.row) == Provenance.MACHINE for n in corpus.numerals())
    return Provenance.MACHINE.value if drafted else ""


def unreadable_rows(corpus: Corpus, numbers: Numbers = None) -> list[Finding]:
    """The errors of rows whose number cannot be read, or whose sounds for one of `numbers`."""
    wanted = number_set(numbers)
    places = {
        numeral.row.place
        for system in corpus.systems
        for numeral in _unreadable(system)
        if wanted is None or numeral.number is None or numeral.number in wanted
    }
    findings = errors(check(corpus)) if places else []
    return [finding for finding in findings if finding.place in places]


def number_set(numbers: Numbers) -> Container[int] | None:
    return NumberRanges.parse(numbers) if isinstance(numbers, str) else numbers


def _unreadable(system: System) -> list[Numeral]:
    # A list without any numbers is not one of numerals, and needs none.
    numbered = any(n.number is not None or n.row["NUMBER"] for n in system.numerals)
    return [
        numeral
        for numeral in system.numerals
        if numeral.malformed or (numbered and numeral.annotation and numeral.number is None)
    ]


def attested_part(system: System) -> System:
    unreadable = set(map(id, _unreadable(system)))
    numerals = tuple(
        numeral
        for numeral in system.numerals
        if id(numeral) not in unreadable and provenance_of(numeral.row) != Provenance.PREDICTED
    )
    return system if len(numerals) == len(system.numerals) else replace(system, numerals=numerals)


def provenance_notes(metadata: Metadata) -> list[str]:
    if not metadata.model_labelled:
        return []
    return ["The annotation is model-labelled: these figures show the tools, and are no evidence."]


def gold_notes(corpus: Corpus) -> list[str]:
    """What to know about the annotation before trusting figures that rest on it."""
    if provenance(corpus) == Provenance.MACHINE:
        return ["Some rows are machine-made and unreviewed: scores against them are no evidence."]
    return provenance_notes(corpus.metadata)
