"""Cells that a spreadsheet has taken for a formula, a date or a decimal."""

import re
from collections.abc import Iterator

from numerals.annotation import Corpus, Header, Numeral
from numerals.errors import Finding
from numerals.io.delimited import ERROR_VALUE

CODE = "spreadsheet-damage"
DECIMAL_ID = re.compile(r"(\d+)[.,]0+")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ T]\d\d?:\d\d.*)?|\d\d?:\d\d(?::\d\d)?|\d\d?/\d\d?"
    r"|\d\d?[-. /]+[^\W\d]{3,9}\.?(?:[-. /]+\d{2,4})?|[^\W\d]{3,4}\.?[-/]\d{2,4}"
)
_DECIMAL = re.compile(r"\d+[.,]\d+|\d(?:[.,]\d+)?[Ee]\+\d+")
_FRACTION = re.compile(r"[1-3]/[2-9]")
_NEEDED = ("DOCULECT", "CONCEPT", "NUMBER", "FORM", "IPA", "TOKENS", "MORPHEMES", "COGIDS")
_REMEDY = "format the column as text, then type the cell again"


def damaged_cells(corpus: Corpus) -> Iterator[Finding]:
    """Errors in the columns that the analysis needs, warnings in the others."""
    for numeral in corpus.numerals():
        row = numeral.row
        for column, cause in _causes(numeral):
            report = row.error if _is_needed(column, row.header) else row.warning
            yield report(column, CODE, f"a spreadsheet has {cause}; {_REMEDY}")


def _is_needed(column: str, header: Header) -> bool:
    return column in _NEEDED or (column == "VALUE" and "FORM" not in header.positions)


def _causes(numeral: Numeral) -> Iterator[tuple[str, str]]:
    row = numeral.row
    line = "".join(row.cells)
    if "#" in line or "=" in line or "Err:" in line:
        for column in row.header.positions:
            cell = row[column]
            # A lookup that found nothing stands for an empty cell.
            if (ERROR_VALUE.fullmatch(cell) and cell != "#N/A") or cell.startswith(("=-", "=+")):
                yield column, f"left '{cell}', taking a cell that began with - or + for a formula"
    if (cell := row["COGIDS"]) and not cell.replace(" ", "").isdigit():
        if _DATE.fullmatch(cell):
            yield "COGIDS", f"turned these IDs into the date '{cell}'"
        elif _DECIMAL.fullmatch(cell):
            yield "COGIDS", f"turned these IDs into the decimal number '{cell}'"
    cell = row["NUMBER"] if numeral.number is None else ""
    if cell and _DATE.fullmatch(cell) and not _FRACTION.fullmatch(cell):
        yield "NUMBER", f"turned this number into the date '{cell}'"
    if not numeral.form and _DATE.fullmatch(cell := row["FORM"]):
        yield "FORM", f"turned this word into the date '{cell}'"
