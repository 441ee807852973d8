"""Reading a table as people save it: TSV, CSV or xlsx, with whatever stands around the data."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from numerals.annotation import Header, Row
from numerals.errors import Finding, InputError
from numerals.io import delimited
from numerals.io.delimited import Record, lines_of
from numerals.io.headers import Columns, likeliest_header, rows_of, with_names
from numerals.io.locate import is_workbook, refuse_other_spreadsheets

LINES_ABOVE_HEADER = 100

Notify = Callable[[Finding], object]
# Gives the rows of a table that has no usual header.
Rearrange = Callable[[Header, Sequence[Record]], list[Row]]


def log(notice: Finding) -> None:
    logging.getLogger(__name__).warning("%s", notice)


def read_table(
    path: Path, columns: Columns, notify: Notify = log, rearrange: Rearrange = lambda *_: []
) -> list[Row]:
    """The data rows of a file; of a workbook, those of every sheet that has a header."""
    refuse_other_spreadsheets(path)
    if is_workbook(path):
        tables = _workbook_tables(path, columns, notify, rearrange)
    else:
        tables = _text_tables(path, columns, rearrange)
    if not tables:
        needed = " or ".join(columns.needed)
        problem = f"found no header with a column {needed}; name the columns in the first line"
        raise InputError(problem, path, 1)
    return list(chain.from_iterable(tables))


def _text_tables(path: Path, columns: Columns, rearrange: Rearrange) -> list[list[Row]]:
    lines = delimited.read_lines(path)
    table = Header(str(path), 1, (), {})
    candidates = (
        Header(table.file, index + 1, tuple(cells), {}, delimiter=delimiter, lines=lines_of(cells))
        for index in range(min(len(lines), LINES_ABOVE_HEADER))
        for delimiter, cells in delimited.splittings(lines, index)
    )
    header = likeliest_header(candidates, columns)
    if not header or (header.line > 1 and columns.fit(header.names) == 1):
        rows = rearrange(*delimited.headerless_records(lines, table))
        # A word such as "ipa" in a table that began further up is no header.
        if not header or (rows and rows[0].header.line < header.line):
            return [rows] if rows else []
    header = with_names(header, header.names, columns)
    return [rows_of(header, delimited.records(lines, header), columns)]


def _workbook_tables(
    path: Path, columns: Columns, notify: Notify, rearrange: Rearrange
) -> list[list[Row]]:
    from numerals.io.workbook import read_sheets

    sheets = {
        Header(str(path), 1, (), {}, sheet.title, part=sheet.part, sheets_before=index): sheet
        for index, sheet in enumerate(read_sheets(path))
        if sheet.rows
    }
    shown = {table: sheet.rows for table, sheet in sheets.items() if not sheet.hidden}
    headers = {
        table: header
        for table, rows in shown.items()
        if (header := likeliest_header(_candidates(table, rows), columns))
    }
    # A sheet of notes may well hold the word "form".
    sure = {table: header for table, header in headers.items() if columns.fit(header.names) > 1}
    others = {
        table: rows
        for table in shown
        if table not in sure and (rows := rearrange(table, [*shown[table].items()]))
    }
    found = others if others and not sure else {}
    for table, header in () if found else (sure or headers).items():
        below = (record for record in shown[table].items() if record[0] > header.line)
        found[table] = rows_of(with_names(header, header.names, columns), below, columns)
    for table in sheets if found else ():
        if table not in shown:
            message = "is hidden, so it is not read; unhide it if it should be"
        elif table not in found and (table in others or _looks_like(shown[table], columns)):
            message = f"is not read; name its columns as in sheet {next(iter(found)).sheet}"
        else:
            continue
        notify(table.warning("", "unread-sheet", message))
    for table, rows in found.items():
        for line in sheets[table].concealed[:1]:
            message = "has hidden rows or columns, which are read too; delete what is not to be"
            notify(table.warning("", "hidden-cells", message, line))
        _refuse_uncomputed(table, sheets[table].uncomputed, rows[0].header.line if rows else 0)
    if not found and (hidden := [sheet.title for sheet in sheets.values() if sheet.hidden]):
        raise InputError(f"shows no table, and sheet {hidden[0]} is hidden; unhide it", path, 1)
    return [rows if len(found) > 1 else _without_sheet(rows) for rows in found.values()]


def _refuse_uncomputed(table: Header, formulas: Iterable[tuple[int, str, str]], top: int) -> None:
    for line, reference, formula in formulas:
        # Totals are no data, so they need no result.
        if line >= top and not formula.upper().startswith(("SUM(", "COUNT", "SUBTOTAL(")):
            problem = (
                f"cell {reference} of sheet {table.sheet} holds '={formula}' but no "
                "result; open and save the file in a spreadsheet, or type the cell as text"
            )
            raise InputError(problem, table.file, line)


def _without_sheet(rows: list[Row]) -> list[Row]:
    headers = {header: replace(header, sheet="") for header in {row.header for row in rows}}
    return [Row(headers[row.header], row.line, row.cells) for row in rows]


def _candidates(table: Header, rows: Mapping[int, list[str]]) -> Iterable[Header]:
    top = islice(rows.items(), LINES_ABOVE_HEADER)
    return (replace(table, line=line, names=tuple(cells)) for line, cells in top)


def _looks_like(rows: Mapping[int, list[str]], columns: Columns) -> bool:
    """Whether the rows are a table with a column of words or numbers."""
    wide = [cells for cells in islice(rows.values(), LINES_ABOVE_HEADER) if len(cells) > 1]
    known = {*columns.needed, "NUMBER", "CONCEPT"}
    return any(not known.isdisjoint(columns.positions(cells)) for cells in wide[:-1])
