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
from numerals.annotation.numbers import NumberRanges, english_name
from numerals.errors import Finding, InputError
from numerals.io.corpus import Source, load_numbered
from numerals.io.draft import COLUMNS, Draft, confidence_cell, fresh_ids, layer_cells
from numerals.io.marks import Provenance, checksum
from numerals.io.profile import Profile, read_profile
from numerals.learning.languages import analyse_system, over_languages
from numerals.limits import MAX_NUMBER, MAX_ROWS
from numerals.prediction.analogy import Predictor
from numerals.prediction.elicitation import Question, questions
from numerals.prediction.splicing import SplicedWord

MAX_PREDICTED = 10_000
_MOST_FORMS = 3
# A further form is written if it is this likely beside the first.
_RIVAL = 0.25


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
    elicit: int = 5,
    profile: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
) -> Prediction:
    """Annotated words for those of `numbers` that a language lacks, the likeliest form first."""
    wanted = _wanted(numbers)
    corpus = load_numbered(source)
    if len(wanted) * len(corpus.systems) > MAX_ROWS:
        raise InputError(f"that could make more than {MAX_ROWS:,} rows; ask for fewer numbers")
    work = partial(_predict_system, wanted=wanted, elicit=elicit, profile=read_profile(profile))
    results = list(over_languages(work, corpus, jobs, "predicting"))
    identifiers = fresh_ids(corpus)
    languages = (system.language.id for system in corpus.systems)
    return Prediction(
        COLUMNS,
        tuple((next(identifiers), *row) for result in results for row in result.rows),
        tuple(sorted(problem for result in results for problem in result.problems)),
        corpus.files(),
        (),
        {name: r.declined for name, r in zip(languages, results, strict=True) if r.declined},
        tuple(question for result in results for question in result.questions),
    )


def _wanted(numbers: str | Iterable[int]) -> list[int]:
    if isinstance(numbers, str):
        numbers = chain.from_iterable(NumberRanges.parse(numbers).ranges)
    wanted = list(islice(numbers, MAX_PREDICTED + 1))
    if len(wanted) > MAX_PREDICTED:
        raise InputError(f"at most {MAX_PREDICTED:,} numbers are predicted at once; ask for fewer")
    if not all(0 <= number <= MAX_NUMBER for number in wanted):
        raise InputError(f"numbers run from 0 to {MAX_NUMBER:,}; ask for one of those")
    return sorted(set(wanted))


def _predict_system(
    system: System, wanted: Sequence[int], elicit: int, profile: Profile | None
) -> _Result:
    analysed = analyse_system(system, profile)
    predictor, language = Predictor(analysed), system.language.id
    listed = {
        reading.numeral.number
        for reading, _ in analysed.rows
        if reading.provenance != Provenance.PREDICTED
        and (reading.numeral.row["TOKENS"] or any(map(str.isalpha, reading.numeral.form)))
    }
    missing = [number for number in wanted if number not in listed]
    forms = {number: _likeliest(predictor.predict(number)) for number in missing}
    return _Result(
        [_row(language, number, word) for number in missing for word in forms[number]],
        tuple(number for number in missing if not forms[number]),
        questions(language, predictor, missing, elicit),
        analysed.problems,
    )


def _likeliest(candidates: Sequence[SplicedWord]) -> list[SplicedWord]:
    return [
        word
        for word in candidates[:_MOST_FORMS]
        if word.confidence >= _RIVAL * candidates[0].confidence and len(word.sounds) <= MAX_SOUNDS
    ]


def _row(language: str, number: int, word: SplicedWord) -> tuple[str, ...]:
    signed = {"FORM": word.form, **layer_cells(word.analysis)}
    cells = signed | {
        "DOCULECT": language,
        "CONCEPT": english_name(number),
        "NUMBER": str(number),
        "CONFIDENCE": confidence_cell(word.confidence),
        "PROVENANCE": Provenance.PREDICTED.value,
        "CHECKSUM": checksum(signed, signed),
    }
    return tuple([cells[column] for column in COLUMNS[1:]])
