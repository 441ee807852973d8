"""Turning a list of number words into an annotated draft."""

import os
import sys
from collections.abc import Mapping
from functools import partial

from numerals.annotation import Header, Numeral, Row, System
from numerals.annotation.analysis import Analysis
from numerals.annotation.numbers import english_name, read_number
from numerals.errors import Finding
from numerals.io.corpus import Source, load_numbered
from numerals.io.draft import COLUMNS, Draft, confidence_cell, fresh_ids, layer_cells
from numerals.io.entries import RowEntry
from numerals.io.marks import LAYERS, Provenance, checksum, provenance_cell, signatures
from numerals.io.profile import Profile, read_profile
from numerals.learning.languages import analyse_system, over_languages

# The cells of COLUMNS from TOKENS on, and any cells of the user's that had to make way for them.
_Drafted = tuple[tuple[str, ...], Mapping[str, str] | None]
_DRAFTED = COLUMNS[COLUMNS.index("TOKENS") :]


def annotate(
    source: Source = None,
    *,
    profile: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
) -> Draft:
    """A row for each input row, in order. What the user annotated stays, and guides the rest."""
    corpus = load_numbered(source)
    work = partial(_draft_system, profile=read_profile(profile))
    results = over_languages(work, corpus, jobs, "annotating")
    drafted: list[tuple[str, Numeral, _Drafted]] = []
    problems: list[Finding] = []
    for system, (cells, found) in zip(corpus.systems, results, strict=True):
        language = system.language.id
        drafted += [(language, *pair) for pair in zip(system.numerals, cells, strict=True)]
        problems += found
    drafted.sort(key=lambda item: _input_order(item[1].row))

    others = _other_columns([numeral.row.header for _, numeral, _ in drafted])
    for *_, (_, displaced) in drafted:
        others.update({key: key for key in displaced or () if key not in others})
    fresh = fresh_ids(corpus)
    rows = tuple(
        (
            numeral.row["ID"] or next(fresh),
            language,
            *_concept_and_number(numeral),
            numeral.form,
            *cells,
            *[(displaced or {}).get(key) or numeral.row[key] for key in others],
        )
        for language, numeral, (cells, displaced) in drafted
    )
    sources = tuple(numeral.row for _, numeral, _ in drafted)
    columns = (*COLUMNS, *others.values())
    return Draft(columns, rows, tuple(sorted(problems)), corpus.files(), sources)


def _draft_system(
    system: System, profile: Profile | None
) -> tuple[list[_Drafted], tuple[Finding, ...]]:
    analysed = analyse_system(system, profile)
    return [_draft_row(*row) for row in analysed.rows], analysed.problems


def _draft_row(reading: RowEntry, analysis: Analysis | None) -> _Drafted:
    numeral, provenance = reading.numeral, reading.provenance
    row = numeral.row
    cells = {column: row[column] for column in _DRAFTED} | {"FORM": numeral.form}
    before = signatures(row)
    if analysis:
        made = {c: text for c, text in layer_cells(analysis).items() if c not in reading.kept}
        signed = {*made, "FORM"} if reading.spelled else set(made)
        cells["PROVENANCE"] = provenance_cell(row, provenance)
    else:
        made = {} if "FORMULA" in reading.kept else {"FORMULA": _concept_and_number(numeral)[1]}
        signed = {*made, *(column for column, intact in before.items() if intact)}
    if "TOKENS" in reading.kept:
        made["CONFIDENCE"] = "1" if before else row["CONFIDENCE"] or "1"
    elif provenance != Provenance.PREDICTED:
        made["CONFIDENCE"] = confidence_cell(analysis.confidence if analysis else 0.0)
    displaced = {
        f"INPUT_{column}": row[column]
        for column, text in made.items()
        if row[column] not in ("", text)
        and column != "TOKENS"
        and not (before.get(column) if column in LAYERS else before)
    }
    cells |= made
    cells["CHECKSUM"] = checksum(cells, signed)
    return tuple([sys.intern(cells[column]) for column in _DRAFTED]), displaced or None


def _input_order(row: Row) -> tuple[str, int, int]:
    return row.header.file, row.header.sheets_before, row.line


def _other_columns(headers: list[Header]) -> dict[str, str]:
    """The name as typed of each column that is not one of ours."""
    others: dict[str, str] = {}
    for header in dict.fromkeys(headers):
        for key in header.positions:
            if key not in COLUMNS:
                typed = header.typed(key)
                others.setdefault(key, key if typed.upper() in COLUMNS else typed)
    return others


def _concept_and_number(numeral: Numeral) -> tuple[str, str]:
    row, number = numeral.row, numeral.number
    # The ID of a CLDF parameter is no name, and may look like another number.
    is_id = row.header.typed("CONCEPT").upper() == "PARAMETER_ID" and not row["NUMBER"]
    if number is None:
        return f"parameter {row['CONCEPT']}" if is_id else row["CONCEPT"], row["NUMBER"]
    named = (
        row["CONCEPT"]
        and not is_id
        and (row["NUMBER"] or read_number(row["CONCEPT"]) in (None, number))
    )
    return sys.intern(row["CONCEPT"] if named else english_name(number)), sys.intern(str(number))
