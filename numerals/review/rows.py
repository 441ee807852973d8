"""Edits in the table: a cell, a new variant, a row less."""

from numerals.annotation import Row
from numerals.errors import InputError
from numerals.io.marks import LAYERS
from numerals.io.patch import Patch
from numerals.review.document import Document
from numerals.review.sheet import Spot

# The model keeps these itself.
READ_ONLY = ("REVIEW", "PROVENANCE", "CHECKSUM")
_ANALYSIS = (*LAYERS, "CONFIDENCE")
_WORD = ("DOCULECT", "NUMBER", "CONCEPT", "FORM", "VALUE")


def set_cell(document: Document, spot: Spot, column: str, text: str) -> None:
    if column in READ_ONLY:
        raise InputError(f"{column} is written by the model")
    if column in _ANALYSIS:
        document.save_drafts(document.draft(spot.language).again({spot.place: {column: text}}))
    elif column in _WORD:
        _change_words(document, spot, Patch({document.sheet.row(spot): {column: text}}))
    else:
        document.save_remark(spot, {column: text})


def add_variant(document: Document, spot: Spot) -> None:
    """Add an empty row for the same number."""
    sheet = document.sheet
    row = sheet.row(spot)
    cells = {"ID": sheet.fresh_id(), "DOCULECT": row["DOCULECT"] or spot.language}
    cells |= {column: row[column] for column in ("NUMBER", "CONCEPT")}
    if not (row["NUMBER"] or row["CONCEPT"]):
        raise InputError("this row names no number, so it can have no variant")
    present = {name: cell for name, cell in cells.items() if name in row.header.positions}
    _change_words(document, spot, Patch(added=[(row, present)]))


def delete_row(document: Document, spot: Spot) -> None:
    if len(document.sheet.keys) == 1:
        raise InputError("a table needs at least one row")
    _change_words(document, spot, Patch(deleted={document.sheet.row(spot)}))


def _change_words(document: Document, spot: Spot, patch: Patch) -> None:
    """A draft that the file holds is brought up to date; a bare list stays bare."""
    is_draft = any(n.row["CHECKSUM"] for n in document.sheet.systems[spot.language].numerals)
    if patch.added or patch.deleted or any("DOCULECT" in c for c in patch.changed.values()):
        for row, language in _unnamed(document).items():
            if row not in patch.deleted:
                patch.changed[row] = {"DOCULECT": language, **patch.changed.get(row, {})}
    document.save(patch)
    if is_draft and spot.language in document.sheet.systems:
        document.save_drafts(document.draft(spot.language))


def _unnamed(document: Document) -> dict[Row, str]:
    """A row without a language takes it from its neighbours, so it needs one once they change."""
    rows = {document.sheet.row(spot): spot.language for spot in document.sheet.keys}
    named = {row.header for row in rows if row["DOCULECT"]}
    return {row: name for row, name in rows.items() if row.header in named and not row["DOCULECT"]}
