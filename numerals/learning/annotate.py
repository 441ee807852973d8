"""Turning a list of number words into an annotated draft."""

import os
import sys
from collections.abc import Mapping
from functools import partial

from numerals.annotation import Header, Numeral, Row, System
from numerals.annotation.analysis import Analysis
from numerals.annotation.numbers import english_name, labelled_number
from numerals.errors import Finding
from numerals.io.corpus import Languages, Source, load_numbered
from numerals.io.draft import COLUMNS, Draft, confidence_cell, fresh_ids, layer_cells
from numerals.io.entries import RowEntry
from numerals.io.marks import LAYERS, Provenance, checksum, provenance_cell, signatures
from numerals.io.profile import Profile, read_profile
from numerals.learning.languages import Analysed, analyse_system, over_languages
from numerals.learning.review import review_ranks

# The cells of COLUMNS from TOKENS on, and any cells of the user's that had to make way for them.
_Drafted = tuple[tuple[str, ...], Mapping[str, str] | None]
# A build derives these from the annotation, so they would be stale in a new draft.
_DERIVED = ("INFERRED", "PARTIAL_COGNACY")
_DRAFTED = COLUMNS[COLUMNS.index("TOKENS") :]


def annotate(
    source: Source = None,
    *,
    languages: Languages = None,
    profile: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
) -> Draft:
    """A row for each input row, in order. What the user annotated stays, and guides the rest."""
    corpus = load_numbered(source, languages)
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
            numeral.form or numeral.row["FORM"],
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
    packed: list[_Drafted] = [
        (tuple([sys.intern(cells.pop(column)) for column in _DRAFTED]), cells or None)
        for cells in drafted_cells(analysed)
    ]
    return packed, analysed.problems


def drafted_cells(analysed: Analysed) -> list[dict[str, str]]:
    """For each row, the cells from TOKENS on, and any of the user's that made way for them."""
    ranks = iter(review_ranks(analysed.grammar))
    return [
        _draft_row(source, analysis, next(ranks) if analysis else None)
        for source, analysis in analysed.rows
    ]


def _draft_row(source: RowEntry, analysis: Analysis | None, rank: int | None) -> dict[str, str]:
    numeral, provenance = source.numeral, source.provenance
    row = numeral.row
    cells = {column: row[column] for column in _DRAFTED}
    before = signatures(row)
    if analysis:
        layers = layer_cells(analysis)
        made = {column: text for column, text in layers.items() if column not in source.kept}
        signed = {*made, "FORM"} if source.spelled else set(made)
        cells["PROVENANCE"] = provenance_cell(row, provenance)
        if before.get("TOKENS"):
            # The model wrote these sounds, so their underlying side follows the user's labels.
            cells["TOKENS"] = layers["TOKENS"]
    else:
        made = {} if "FORMULA" in source.kept else {"FORMULA": _concept_and_number(numeral)[1]}
        ours = [column for column, intact in before.items() if intact]
        if before.get("FORM") is False:
            # The word that the model annotated is gone.
            made = dict.fromkeys(ours, "") | made
        signed = {*made, *ours}
    if "TOKENS" in source.kept:
        made["CONFIDENCE"] = "1" if before else row["CONFIDENCE"] or "1"
    elif provenance != Provenance.PREDICTED:
        made["CONFIDENCE"] = confidence_cell(analysis.confidence if analysis else 0.0)
    made["REVIEW"] = str(rank or "")
    displaced = {
        f"INPUT_{column}": row[column]
        for column, text in made.items()
        if row[column] not in ("", text)
        and column != "TOKENS"
        and not (before.get(column) if column in LAYERS else _is_ours(row, column))
    }
    cells |= made
    cells["CHECKSUM"] = checksum(cells | {"FORM": numeral.form}, signed)
    return cells | displaced


def _is_ours(row: Row, column: str) -> bool:
    """Drafts had no ranks at first, so a REVIEW that is no rank is a note of the user's."""
    return bool(row["CHECKSUM"]) and (column != "REVIEW" or row[column].isdecimal())


def _input_order(row: Row) -> tuple[str, int, int, int]:
    return row.header.file, row.header.sheets_before, row.header.column, row.line


def _other_columns(headers: list[Header]) -> dict[str, str]:
    """The name as typed of each column that is not one of ours."""
    others: dict[str, str] = {}
    for header in dict.fromkeys(headers):
        for key in header.positions:
            if key not in COLUMNS and key not in _DERIVED:
                typed = header.typed(key)
                others.setdefault(key, key if typed.upper() in COLUMNS else typed)
    return others


def _concept_and_number(numeral: Numeral) -> tuple[str, str]:
    row, number = numeral.row, numeral.number
    # The ID of a CLDF parameter is no name, and may look like another number.
    is_id = row.header.has_parameter_ids and not row["NUMBER"]
    if number is None:
        misleads = is_id and labelled_number(row["CONCEPT"]) is not None
        return "parameter " * misleads + row["CONCEPT"], row["NUMBER"]
    named = (
        row["CONCEPT"]
        and not is_id
        and (row["NUMBER"] or labelled_number(row["CONCEPT"]) in (None, number))
    )
    return sys.intern(row["CONCEPT"] if named else english_name(number)), sys.intern(str(number))
