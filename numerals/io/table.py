"""Reading a table as people save it: TSV, CSV or xlsx, with whatever stands around the data."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from numerals.annotation import Header, Row
from numerals.errors import InputError
from numerals.io.text import read_text, refuse_if_large
from numerals.limits import MAX_ROWS

TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx", ".txt")
_DELIMITERS = "\t,;|"
_LINES_ABOVE_HEADER = 100
# A spreadsheet's error values start with "#" too, but are cells.
_COMMENT = re.compile(r"\s*#(?![A-Z/0]+[?!]|N/A)")

Record = tuple[int, list[str]]


@dataclass(frozen=True)
class Columns:
    """The standard names of one kind of table, each with its synonyms, best first.

    A header is a line that holds at least one of `needed`.
    """

    synonyms: Mapping[str, Sequence[str]]
    needed: Sequence[str]

    def positions(self, names: Sequence[str]) -> dict[str, int]:
        """Where each column stands, under its standard name or else its own in capitals."""
        keys = [column_key(name) for name in names]
        for standard, synonyms in self.synonyms.items():
            if standard not in keys and (found := [key for key in synonyms if key in keys]):
                keys[keys.index(found[0])] = standard
        return {key: position for position, key in enumerate(keys) if key}

    def fit(self, names: Sequence[str]) -> int:
        """How many standard columns a line names; 0 if it cannot be the header."""
        positions = self.positions(names)
        if not any(name in positions for name in self.needed):
            return 0
        return sum(name in positions for name in self.synonyms)


def column_key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip()).upper()


def read_table(path: Path, columns: Columns) -> list[Row]:
    """The data rows of a file; of a workbook, those of every sheet that has a header."""
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError("is a kind of spreadsheet that is not read; save it as xlsx", path)
    read = _workbook_tables if path.suffix.lower() == ".xlsx" else _text_tables
    tables = [list(_rows(header, records)) for header, records in read(path, columns)]
    if not tables:
        needed = " or ".join(columns.needed)
        problem = f"found no header with a column {needed}; name the columns in the first line"
        raise InputError(problem, path, 1)
    return list(chain.from_iterable(tables))


def _text_tables(path: Path, columns: Columns) -> Iterator[tuple[Header, Iterable[Record]]]:
    lines = list(islice(io.StringIO(read_text(path), newline=""), MAX_ROWS + 2))
    _refuse_if_long(path, len(lines))
    candidates = [
        (number, delimiter, cells)
        for number, line in enumerate(lines[:_LINES_ABOVE_HEADER], 1)
        if len(line) < csv.field_size_limit() and not line.startswith("#@")
        for delimiter in _DELIMITERS
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    ]
    number, delimiter, names = max(candidates, key=lambda c: columns.fit(c[2]), default=(0, "", []))
    if columns.fit(names):
        header = _header(path, number, names, columns, delimiter=delimiter)
        yield header, _records(lines, header)


def _records(lines: list[str], header: Header) -> Iterator[Record]:
    index = header.line
    while index < len(lines):
        line, used = lines[index], 1
        if '"' in line and not _COMMENT.match(line):
            cells, used = _quoted_record(lines, index, header)
        else:
            cells = line.rstrip("\r\n").split(header.delimiter)
        yield index + 1, cells
        index += used


def _quoted_record(lines: list[str], index: int, header: Header) -> tuple[list[str], int]:
    """The cells of the record that starts at `index`, and how many lines it spans."""
    delimiter = header.delimiter
    following = (lines[position] for position in range(index, len(lines)))
    reader = csv.reader(
        following, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t"
    )
    try:
        cells = next(reader)
        # Two stray quotes would turn the rows between them into one cell.
        enough = max(len(header.names) - 1, 1)
        if reader.line_num == 1 or all(
            cell.count(delimiter) < enough for cell in cells if "\n" in cell or "\r" in cell
        ):
            return cells, reader.line_num
    except csv.Error:
        pass
    if delimiter == "\t":
        # Editors such as EDICTOR do not quote, so a quote there is text.
        return lines[index].rstrip("\r\n").split(delimiter), 1
    problem = 'a quote (") does not close at the end of its cell; close it, or double it'
    raise InputError(problem, header.file, index + 1)


def _workbook_tables(path: Path, columns: Columns) -> Iterator[tuple[Header, Iterable[Record]]]:
    sheets = _read_sheets(path)
    for title, records in sheets.items():
        top = records[:_LINES_ABOVE_HEADER]
        number, names = max(top, key=lambda record: columns.fit(record[1]), default=(0, []))
        if columns.fit(names):
            sheet = title if len(sheets) > 1 else ""
            yield _header(path, number, names, columns, sheet=sheet), records[number:]


def _read_sheets(path: Path) -> dict[str, list[Record]]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            refuse_if_large(path, sum(member.file_size for member in archive.infolist()))
        sheets = {}
        with path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                values = islice(sheet.iter_rows(values_only=True), MAX_ROWS + 2)
                rows = [["" if cell is None else str(cell) for cell in row] for row in values]
                _refuse_if_long(path, len(rows))
                if any(map(any, rows)):
                    sheets[sheet.title] = list(enumerate(rows, 1))
    except (zipfile.BadZipFile, KeyError, SyntaxError, OSError) as error:
        raise InputError(f"is no readable workbook ({error}); save it as xlsx", path) from None
    return sheets


def _refuse_if_long(path: Path, lines: int) -> None:
    if lines > MAX_ROWS + 1:
        raise InputError(f"has more than {MAX_ROWS:,} rows; split it", path)


def _header(
    path: Path, line: int, cells: list[str], columns: Columns, sheet: str = "", delimiter: str = ""
) -> Header:
    names = tuple(cell.strip() for cell in cells)
    seen = set()
    for name in filter(None, names):
        if column_key(name) in seen:
            raise InputError(f"two columns are called {name}; rename one", path, line)
        seen.add(column_key(name))
    return Header(str(path), line, names, columns.positions(names), sheet, delimiter)


def _rows(header: Header, records: Iterable[Record]) -> Iterator[Row]:
    width = len(header.names)
    unnamed = [position for position, name in enumerate(header.names) if not name]
    names = list(header.names)
    for line, cells in records:
        if not "".join(cells).strip() or _COMMENT.match(cells[0]) or cells == names:
            continue
        cells += [""] * (width - len(cells))
        for position in chain(unnamed, range(width, len(cells))):
            if cells[position].strip():
                problem = (
                    f"'{cells[position][:40]}' stands in column {position + 1}, which has no "
                    "header; name that column, or quote a cell that holds the separator"
                )
                raise InputError(problem, header.file, line)
        yield Row(header, line, tuple(cells[:width]))
