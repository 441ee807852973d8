"""Writing the words that a list lacks."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from numerals.annotation import System
from numerals.annotation.analysis import MAX_SOUNDS
from numerals.annotation.numbers import NumberRanges, english_name, range_text, runs_of
from numerals.errors import Finding, InputError
from numerals.grammar import Word
from numerals.io.corpus import Languages, Source, load_numbered
from numerals.io.draft import COLUMNS, Draft, confidence_cell, fresh_ids, layer_cells
from numerals.io.entries import row_entries
from numerals.io.marks import Provenance, checksum
from numerals.io.profile import Profile, read_profile
from numerals.learning.elicitation import Question, questions
from numerals.learning.languages import analyse_rows, over_languages
from numerals.learning.values import declared_values
from numerals.limits import MAX_NUMBER, MAX_ROWS

MAX_PREDICTED = 10_000


@dataclass(frozen=True, repr=False)
class Prediction(Draft):
    """`declined` holds, for each language, the numbers whose parts or build it never shows."""

    declined: dict[str, tuple[int, ...]] = field(default_factory=dict)
    questions: tuple[Question, ...] = ()

    def write(self, out: str | os.PathLike[str], *, force: bool = False) -> Path | None:
        if Path(out).resolve() in self.inputs:
            raise InputError("is the input, whose words would be lost; name another file", str(out))
        return super().write(out, force=force)


class _Result(NamedTuple):
    rows: list[tuple[str, ...]]
    declined: tuple[int, ...]
    questions: list[Question]
    problems: tuple[Finding, ...]


def predict(
    source: Source = None,
    numbers: str | Iterable[int] = "1-99",
    *,
    languages: Languages = None,
    elicit: int = 5,
    profile: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
) -> Prediction:
    """Annotated words for those of `numbers` that a language lacks."""
    wanted = sorted(wanted_numbers(numbers))
    corpus = load_numbered(source, languages)
    if len(wanted) * len(corpus.systems) > MAX_ROWS:
        raise InputError(f"that could make more than {MAX_ROWS:,} rows; ask for fewer numbers")
    work = partial(_predict_system, wanted=wanted, elicit=elicit, profile=read_profile(profile))
    results = list(over_languages(work, corpus, jobs, "predicting"))
    identifiers = fresh_ids(corpus)
    names = (system.language.id for system in corpus.systems)
    return Prediction(
        COLUMNS,
        tuple((next(identifiers), *row) for result in results for row in result.rows),
        tuple(sorted(problem for result in results for problem in result.problems)),
        corpus.files(),
        (),
        {name: r.declined for name, r in zip(names, results, strict=True) if r.declined},
        tuple(question for result in results for question in result.questions),
    )


def wanted_numbers(numbers: str | Iterable[int], most: int = MAX_PREDICTED) -> list[int]:
    """Each once, in the order given."""
    if isinstance(numbers, str):
        numbers = chain.from_iterable(NumberRanges.parse(numbers).ranges)
    wanted = list(islice(numbers, most + 1))
    if len(wanted) > most:
        raise InputError(f"at most {most:,} numbers are taken at once; ask for fewer")
    if not all(0 <= number <= MAX_NUMBER for number in wanted):
        raise InputError(f"numbers run from 0 to {MAX_NUMBER:,}; ask for one of those")
    return list(dict.fromkeys(wanted))


def declined_text(numbers: Sequence[int]) -> str:
    return f"declined {','.join(map(range_text, runs_of(numbers)))}, for lack of parts or a pattern"


def _predict_system(
    system: System, wanted: Sequence[int], elicit: int, profile: Profile | None
) -> _Result:
    rows, language = row_entries(system, profile), system.language.id
    listed = {
        row.numeral.number
        for row in rows
        if row.provenance != Provenance.PREDICTED
        and (row.numeral.row["TOKENS"] or any(map(str.isalpha, row.numeral.form)))
    }
    problems = tuple(row.problem for row in rows if row.problem)
    if not (missing := [number for number in wanted if number not in listed]):
        return _Result([], (), [], problems)
    grammar = analyse_rows(rows, declared_values(system.values)).grammar
    words = {
        number: word
        for number in missing
        if (word := grammar.word(number)) and len(word.entry.sounds) <= MAX_SOUNDS
    }
    return _Result(
        [_row(language, word) for word in words.values()],
        tuple(number for number in missing if number not in words),
        questions(language, grammar, missing, elicit),
        problems,
    )


def _row(language: str, word: Word) -> tuple[str, ...]:
    number = word.entry.number
    signed = {"FORM": word.entry.form, **layer_cells(word.analysis)}
    cells = signed | {
        "DOCULECT": language,
        "CONCEPT": english_name(number),
        "NUMBER": str(number),
        "CONFIDENCE": confidence_cell(word.analysis.confidence),
        "PROVENANCE": Provenance.PREDICTED.value,
        "CHECKSUM": checksum(signed, signed),
    }
    return tuple([cells.get(column, "") for column in COLUMNS[1:]])
