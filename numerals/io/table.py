"""Reading a table as people save it: TSV, CSV or xlsx, with whatever stands around the data."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from numerals.annotation import Header, Row
from numerals.errors import InputError
from numerals.io.delimited import Record, is_comment, lines_of, read_lines, records, splittings
from numerals.io.formats import is_workbook, refuse_other_spreadsheets
from numerals.limits import MAX_COLUMNS

_LINES_ABOVE_HEADER = 100
# Each of several joined files may start with one.
_BOM = "\ufeff"


class Ambiguous(NamedTuple):
    """A name that means `standard` only in a table with the column `given`, or without `unless`."""

    name: str
    standard: str
    given: str = ""
    unless: str | None = None


@dataclass(frozen=True)
class Columns:
    """The standard names of one kind of table, each with its synonyms, best first.

    A header is a line that holds at least one of `needed`.
    """

    synonyms: Mapping[str, Sequence[str]]
    needed: Sequence[str]
    ambiguous: Sequence[Ambiguous] = ()

    def positions(self, names: Sequence[str]) -> dict[str, int]:
        """Where each column stands, under its standard name or else its own in capitals."""
        keys = [column_key(name) for name in names]
        for standard, synonyms in self.synonyms.items():
            if standard not in keys and (found := [key for key in synonyms if key in keys]):
                keys[keys.index(found[0])] = standard
        for name, standard, given, unless in self.ambiguous:
            if name in keys and {standard, unless}.isdisjoint(keys) and given in ("", *keys):
                keys[keys.index(name)] = standard
        return {key: position for position, key in enumerate(keys) if key}

    def fit(self, names: Sequence[str]) -> int:
        """How many standard columns a line names; 0 if it cannot be the header."""
        positions = self.positions(names)
        if not any(name in positions for name in self.needed):
            return 0
        return sum(name in positions for name in self.synonyms)


def column_key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.lstrip(_BOM).strip()).upper()


def read_table(path: Path, columns: Columns) -> list[Row]:
    """The data rows of a file; of a workbook, those of every sheet that has a header."""
    refuse_other_spreadsheets(path)
    read = _workbook_tables if is_workbook(path) else _text_tables
    tables = [_rows(header, found, columns) for header, found in read(path, columns)]
    if not tables:
        needed = " or ".join(columns.needed)
        problem = f"found no header with a column {needed}; name the columns in the first line"
        raise InputError(problem, path, 1)
    return list(chain.from_iterable(tables))


def rows_under(
    label: str, names: Sequence[str], cells: Iterable[Sequence[str]], columns: Columns
) -> list[Row]:
    """The rows of a table that is in no file; `label` stands for one in messages."""
    header = _named(Header(label, 1, (), {}), names, columns)
    return [Row(header, line, tuple(row)) for line, row in enumerate(cells, 2)]


def _text_tables(path: Path, columns: Columns) -> Iterator[tuple[Header, Iterable[Record]]]:
    lines = read_lines(path)
    candidates = (
        Header(str(path), index + 1, tuple(cells), {}, delimiter=delimiter, lines=lines_of(cells))
        for index in range(min(len(lines), _LINES_ABOVE_HEADER))
        for delimiter, cells in splittings(lines, index)
    )
    if header := _likeliest_header(candidates, columns):
        yield header, records(lines, header)


def _workbook_tables(path: Path, columns: Columns) -> Iterator[tuple[Header, Iterable[Record]]]:
    from numerals.io.workbook import read_sheets

    tables, sheets = [], read_sheets(path)
    for index, sheet in enumerate(sheets):
        candidates = (
            Header(
                str(path),
                number,
                tuple(cells),
                {},
                sheet.title,
                part=sheet.part,
                sheets_before=index,
            )
            for number, cells in enumerate(sheet.rows[:_LINES_ABOVE_HEADER], 1)
        )
        if header := _likeliest_header(candidates, columns):
            tables.append((header, sheet))
    # A sheet of notes may well hold the word "form".
    tables = [table for table in tables if columns.fit(table[0].names) > 1] or tables
    unread = {sheet.title for sheet in sheets} - {sheet.title for _, sheet in tables}
    for sheet in sheets if tables else ():
        if sheet.title in unread and _looks_like(tables[0][0], sheet.rows, columns):
            message = "%s: sheet %s is not read; if it should be, name its columns as in sheet %s"
            logging.getLogger(__name__).warning(message, path, sheet.title, tables[0][1].title)
    for header, sheet in tables:
        for line, reference, formula in sheet.uncomputed:
            if line >= header.line:
                problem = (
                    f"cell {reference} of sheet {sheet.title} holds '={formula}' but no "
                    "result; open and save the file in a spreadsheet, or type the cell as text"
                )
                raise InputError(problem, path, line)
        below = islice(enumerate(sheet.rows, 1), header.line, None)
        yield (header if len(tables) > 1 else replace(header, sheet="")), below


def _looks_like(header: Header, rows: list[list[str]], columns: Columns) -> bool:
    """Whether the rows are a table with some of the columns of a header."""
    wide = [cells for cells in rows[:_LINES_ABOVE_HEADER] if len(cells) > 1]
    known = header.positions.keys() & columns.synonyms.keys()
    return any(not known.isdisjoint(columns.positions(cells)) for cells in wide[:-1])


def _likeliest_header(candidates: Iterable[Header], columns: Columns) -> Header | None:
    """The first line that names several columns; else one that names any, or a comment.

    It has the delimiter under which some line names the most.
    """
    ranked = []
    for header in candidates:
        if not header.names or header.names[0].startswith("#@"):
            continue
        first, *rest = header.names
        commented = is_comment(first) and first.strip() != "#"
        names = (first.lstrip("# ") if commented else first, *rest)
        if fit := columns.fit(names):
            ranked.append((fit > 1 and not commented, fit, replace(header, names=names)))
    if not ranked:
        return None
    best = max(ranked, key=lambda item: item[:2])[2]
    plain = (header for is_plain, _, header in ranked if is_plain)
    best = next((header for header in plain if header.delimiter == best.delimiter), best)
    return _named(best, best.names, columns)


def _named(header: Header, cells: Sequence[str], columns: Columns) -> Header:
    names = [cell.strip().lstrip(_BOM) for cell in cells]
    if any(names[MAX_COLUMNS:]):
        raise InputError(f"has more than {MAX_COLUMNS} columns; remove some", header.file)
    del names[MAX_COLUMNS:]
    seen = set()
    for name in filter(None, names):
        if column_key(name) in seen:
            raise InputError(f"two columns are called {name}; rename one", header.file, header.line)
        seen.add(column_key(name))
    return replace(header, names=tuple(names), positions=columns.positions(names))


def _rows(header: Header, found: Iterable[Record], columns: Columns) -> list[Row]:
    """Files that were joined end to end repeat their header, perhaps in another order."""
    spellings = {
        spelling
        for needed in columns.needed
        for name in (needed, *columns.synonyms.get(needed, ()))
        for spelling in (name, name.lower(), name.title())
    } | {header.typed(name) for name in columns.needed}
    spellings |= {_BOM + spelling for spelling in spellings}
    rows: list[Row] = []
    section: list[Record] = []
    for line, cells in found:
        if not "".join(cells).strip() or is_comment(cells[0]):
            continue
        if not spellings.isdisjoint(cells) and (
            tuple(cells) == header.names
            or columns.fit(cells) >= min(3, columns.fit(header.names)) > 1
        ):
            rows += _section(header, section, columns)
            header = _named(replace(header, line=line, lines=lines_of(cells)), cells, columns)
            section = []
        else:
            section.append((line, cells))
    return rows + _section(header, section, columns)


def _section(header: Header, found: list[Record], columns: Columns) -> list[Row]:
    names = list(header.names)
    blank = [position for position, name in enumerate(names) if not name]
    unnamed = set()
    for line, cells in found:
        if blank or len(cells) > len(names):
            beyond = range(len(names), len(cells))
            filled = [p for p in chain(blank, beyond) if p < len(cells) and cells[p].strip()]
            unnamed.update(filled)
            # In text, a cell too many may be a separator too many, which shifts the others.
            if header.delimiter and filled and filled[-1] >= len(names):
                problem = (
                    f"'{cells[filled[-1]][:40]}' stands in column {filled[-1] + 1}, which has no "
                    "header; name that column, or quote a cell that holds the separator"
                )
                raise InputError(problem, header.file, line)
    if unnamed:
        names += [""] * (max(unnamed) + 1 - len(names))
        names = [f"COLUMN_{p + 1}" if p in unnamed else name for p, name in enumerate(names)]
        header = _named(replace(header, unnamed=tuple(sorted(unnamed))), names, columns)
    width = len(header.names)
    padding = [""] * width
    return [Row(header, line, tuple((cells + padding)[:width])) for line, cells in found]
