"""Cells that a spreadsheet has taken for a formula, a date or a decimal."""

import re
from collections.abc import Iterator

from numerals.annotation import Corpus, Header, Row
from numerals.errors import Finding
from numerals.io.delimited import ERROR_VALUE

CODE = "spreadsheet-damage"
DECIMAL_ID = re.compile(r"(\d+)[.,]0+")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ T]\d\d?:\d\d.*)?|\d\d?:\d\d(?::\d\d)?|\d\d?/\d\d?"
    r"|\d\d?[-. /]+[^\W\d]{3,9}\.?(?:[-. /]+\d{2,4})?|[^\W\d]{3,4}\.?[-/]\d{2,4}"
)
_DECIMAL = re.compile(r"\d+[.,]\d+|\d(?:[.,]\d+)?[Ee]\+\d+")
_NEEDED = ("DOCULECT", "CONCEPT", "NUMBER", "FORM", "TOKENS", "MORPHEMES", "COGIDS")
_REMEDY = "format the column as text, then type the cell again"


def damaged_cells(corpus: Corpus) -> Iterator[Finding]:
    """Errors in the columns that the analysis needs, warnings in the others."""
    for numeral in corpus.numerals():
        row = numeral.row
        for column, cause in _causes(row):
            report = row.error if _is_needed(column, row.header) else row.warning
            yield report(column, CODE, f"a spreadsheet has {cause}; {_REMEDY}")


def _is_needed(column: str, header: Header) -> bool:
    return column in _NEEDED or (column == "VALUE" and "FORM" not in header.positions)


def _causes(row: Row) -> Iterator[tuple[str, str]]:
    line = "".join(row.cells)
    if "#" in line or "=" in line or "Err:" in line:
        for column in row.header.positions:
            cell = row[column]
            if ERROR_VALUE.fullmatch(cell) or cell.startswith(("=-", "=+")):
                yield column, f"left '{cell}', taking a cell that began with - or + for a formula"
    if (cell := row["COGIDS"]) and not cell.replace(" ", "").isdigit():
        if _DATE.fullmatch(cell):
            yield "COGIDS", f"turned these IDs into the date '{cell}'"
        elif _DECIMAL.fullmatch(cell):
            yield "COGIDS", f"turned these IDs into the decimal number '{cell}'"
    if (cell := row["NUMBER"]) and not cell.isdigit() and _DATE.fullmatch(cell):
        yield "NUMBER", f"turned this number into the date '{cell}'"
