"""Changing some cells, rows or columns of a table, and nothing else in its file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from numerals.annotation import Header, Row
from numerals.errors import InputError
from numerals.io.delimited import line_ending, lines_of, split_lines

# Text by the standard name of its column.
Cells = Mapping[str, str]


class UnfitLayout(InputError):
    def __init__(self, file: str | Path) -> None:
        super().__init__(
            "cannot be changed in place, as it would not read back; annotate it into a new file, "
            "which will have a header and a row for each word",
            file,
        )


@dataclass
class Patch:
    """Changes to the table from which its rows were read.

    An added row follows the row that it is paired with. A name that the table lacks becomes a
    column at its end; `columns` are to be there even if empty, under the headings given. Nothing
    moves in a workbook: added rows go below the last, and what is removed is emptied.
    """

    changed: dict[Row, Cells] = field(default_factory=dict)
    deleted: set[Row] = field(default_factory=set)
    added: list[tuple[Row, Cells]] = field(default_factory=list)
    columns: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.changed or self.deleted or self.added or self.columns)

    @property
    def rows(self) -> list[Row]:
        return [*self.changed, *self.deleted, *(row for row, _ in self.added)]


class _Placement:
    """Where a patch puts its cells under one header."""

    def __init__(self, header: Header, patch: Patch, written: Iterable[Cells]) -> None:
        filled = (name for cells in written for name, cell in cells.items() if cell)
        new = (n for n in dict.fromkeys([*patch.columns, *filled]) if n not in header.positions)
        # A spreadsheet may have saved empty columns after the last.
        start = max(header.positions.values()) + 1
        added = {name: position for position, name in enumerate(new, start)}
        self.positions = {**header.positions, **added}
        self.headings = {at: patch.columns.get(name, name) for name, at in added.items()}
        if header.column or (added and not header.lines):
            raise UnfitLayout(header.file)

    def changes(self, old: Sequence[str], cells: Cells) -> dict[int, str]:
        placed = {self.positions[n]: cell for n, cell in cells.items() if n in self.positions}
        return {p: cell for p, cell in placed.items() if p >= len(old) or cell != old[p].strip()}


def _placements(patch: Patch, rows: Iterable[Row]) -> dict[Header, _Placement]:
    written: dict[Header, list[Cells]] = {row.header: [] for row in (*rows, *patch.rows)}
    for row, cells in [*patch.changed.items(), *patch.added]:
        written[row.header].append(cells)
    return {header: _Placement(header, patch, cells) for header, cells in written.items()}


def patched(text: str, patch: Patch, rows: Sequence[Row] = ()) -> str:
    """The text of a file, patched. All its `rows` are needed where columns are added."""
    lines = split_lines(text) or [""]
    newline = line_ending(lines[0])
    if is_open_ended := not line_ending(lines[-1]):
        lines[-1] += newline
    placements = _placements(patch, rows)
    for header, place in placements.items():
        if place.headings:
            span = slice(header.line - 1, header.line - 1 + header.lines)
            names = _record("".join(lines[span]), header, header.names, place.headings)
            lines[span] = [names] + [""] * (header.lines - 1)
    following: dict[Row, str] = defaultdict(str)
    for row, cells in patch.added:
        place = placements[row.header]
        blank = dict.fromkeys([*range(len(row.cells)), *place.headings], "")
        following[row] += _record(newline, row.header, (), blank | place.changes((), cells))
    for row in {*rows, *patch.rows}:
        place = placements[row.header]
        changes = place.changes(row.cells, patch.changed.get(row, {}))
        changes = dict.fromkeys(place.headings, "") | changes
        if not (changes or row in patch.deleted or row in following):
            continue
        length = lines_of(row.cells)
        span = slice(row.line - 1, row.line - 1 + length)
        record = "".join(lines[span])
        if not _holds(record, row):
            raise UnfitLayout(row.header.file)
        if row in patch.deleted:
            record = ""
        elif changes:
            record = _record(record, row.header, row.cells, changes)
        lines[span] = [record + following.get(row, "")] + [""] * (length - 1)
    text = "".join(lines)
    return text.removesuffix(newline) if is_open_ended else text


def patched_workbook(path: Path, workbook: bytes, patch: Patch, rows: Sequence[Row]) -> bytes:
    from numerals.io.workbook_writer import last_line, with_cells

    sheets: dict[str, dict[int, dict[int, str]]] = defaultdict(dict)
    placements = _placements(patch, rows)
    for header, place in placements.items():
        if place.headings:
            sheets[header.part][header.line] = place.headings
    for row, cells in patch.changed.items():
        if changes := placements[row.header].changes(row.cells, cells):
            old = dict(enumerate(row.cells))
            padded = {at: padded_like(old.get(at, ""), new) for at, new in changes.items()}
            sheets[row.header.part][row.line] = padded
    for row in patch.deleted:
        sheets[row.header.part][row.line] = {at: "" for at, old in enumerate(row.cells) if old}
    ends = {part: last_line(workbook, part) for part in {row.header.part for row, _ in patch.added}}
    for row, cells in patch.added:
        part = row.header.part
        ends[part] += 1
        sheets[part][ends[part]] = placements[row.header].changes((), cells)
    return with_cells(path, workbook, sheets) if sheets else workbook


def _record(record: str, header: Header, cells: Sequence[str], changes: Mapping[int, str]) -> str:
    delimiter, end = header.delimiter, line_ending(record)
    fields = _fields(record.removesuffix(end), cells, delimiter)
    fields += [""] * (max(changes, default=0) + 1 - len(fields))
    olds = {position: cells[position] if position < len(cells) else "" for position in changes}
    all_quoted = all(written.lstrip().startswith('"') for written in fields)
    news = {p: _rewritten(fields[p], olds[p], changes[p], delimiter, all_quoted) for p in changes}
    if any(field.lstrip().startswith('"') for p in changes for field in (fields[p], news[p])):
        # A bare quote is text only as long as its row cannot be read as quoted.
        for position, (written, cell) in enumerate(zip(fields, cells, strict=False)):
            if written == cell and cell.startswith('"'):
                fields[position] = _quoted(cell)
    return delimiter.join(news.get(p, written) for p, written in enumerate(fields)) + end


def _fields(record: str, cells: Sequence[str], delimiter: str) -> list[str]:
    """A record's fields as they are written, quotes and all."""
    parts = record.split(delimiter)
    fields: list[str] = []
    while parts:
        count = 1 + (cells[len(fields)].count(delimiter) if len(fields) < len(cells) else 0)
        fields.append(delimiter.join(parts[:count]))
        del parts[:count]
    return fields


def _holds(record: str, row: Row) -> bool:
    fields = _fields(record.removesuffix(line_ending(record)), row.cells, row.header.delimiter)
    return all(
        written.strip() in (cell.strip(), _quoted(cell))
        for written, cell in zip_longest(fields[: len(row.cells)], row.cells, fillvalue="")
    )


def _rewritten(written: str, old: str, new: str, delimiter: str, all_quoted: bool) -> str:
    """A field with new text. The spaces around the old text stay, as does its way of quoting."""
    cell = padded_like(old, new)
    if written.strip() == old.strip():
        # A quote that stood bare inside the cell may go on doing so.
        plain = cell.replace('"', "") if '"' in old and not new.startswith('"') else cell
        return _quoted(cell) if _needs_quotes(plain, delimiter) else padded_like(written, new)
    if all_quoted or _needs_quotes(cell, delimiter) or not _needs_quotes(old, delimiter):
        return padded_like(written, _quoted(cell))
    return cell


def padded_like(old: str, new: str) -> str:
    """The new text with the white space that stood around the old."""
    return old.replace(old.strip(), new, 1) if new and old.strip() else new


def _needs_quotes(cell: str, delimiter: str) -> bool:
    return any(mark in cell for mark in (delimiter, '"', "\r", "\n"))


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'
