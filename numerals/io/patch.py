"""Changing some cells of a TSV or CSV file, and no other byte."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from numerals.annotation import Header, Row
from numerals.errors import InputError
from numerals.io.delimited import lines_of, split_lines

# Text by the standard name of its column.
Cells = Mapping[str, str]


@dataclass
class Patch:
    """Each added row follows the row that it is paired with. A new column goes to the end."""

    changed: dict[Row, Cells] = field(default_factory=dict)
    deleted: set[Row] = field(default_factory=set)
    added: list[tuple[Row, Cells]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.changed or self.deleted or self.added)


def patched(text: str, patch: Patch) -> str:
    """`text` is that of the file from which the rows of the patch were read."""
    lines = split_lines(text) or [""]
    newline = _ending(lines[0])
    if is_open_ended := not _ending(lines[-1]):
        lines[-1] += newline
    new_columns = _new_columns(patch)
    for header, columns in new_columns.items():
        names = {position: name for name, position in columns.items()}
        span = slice(header.line - 1, header.line - 1 + header.lines)
        record = _record("".join(lines[span]), header, header.names, names)
        lines[span] = [record] + [""] * (header.lines - 1)

    def placed(header: Header, cells: Cells) -> dict[int, str]:
        positions = {**header.positions, **new_columns.get(header, {})}
        return {positions[name]: cell for name, cell in cells.items() if name in positions}

    following: dict[Row, str] = defaultdict(str)
    for row, cells in patch.added:
        blank = dict.fromkeys(range(len(row.cells) + len(new_columns.get(row.header, ()))), "")
        following[row] += _record(newline, row.header, (), blank | placed(row.header, cells))
    for row in {*patch.changed, *patch.deleted, *following}:
        length = lines_of(row.cells)
        span = slice(row.line - 1, row.line - 1 + length)
        record = "".join(lines[span])
        if not _holds(record, row):
            raise InputError("changed while it was read; run this again", row.header.file, row.line)
        if row in patch.deleted:
            record = ""
        elif row in patch.changed:
            record = _record(record, row.header, row.cells, placed(row.header, patch.changed[row]))
        lines[span] = [record + following.get(row, "")] + [""] * (length - 1)
    text = "".join(lines)
    return text.removesuffix(newline) if is_open_ended else text


def _new_columns(patch: Patch) -> dict[Header, dict[str, int]]:
    columns: dict[Header, dict[str, int]] = {}
    for row, cells in [*patch.changed.items(), *patch.added]:
        for name, cell in cells.items():
            if cell and name not in row.header.positions:
                added = columns.setdefault(row.header, {})
                added.setdefault(name, len(row.cells) + len(added))
    return columns


def _record(record: str, header: Header, cells: Sequence[str], changes: Mapping[int, str]) -> str:
    delimiter, ending = header.delimiter, _ending(record)
    fields = _fields(record.removesuffix(ending), cells, delimiter)
    fields += [""] * (max(changes, default=0) + 1 - len(fields))
    olds = {position: cells[position] if position < len(cells) else "" for position in changes}
    all_quoted = all(written.lstrip().startswith('"') for written in fields)
    news = {p: _rewritten(fields[p], olds[p], changes[p], delimiter, all_quoted) for p in changes}
    if any(field.lstrip().startswith('"') for p in changes for field in (fields[p], news[p])):
        # A bare quote is text only as long as its row cannot be read as quoted.
        for position, (written, cell) in enumerate(zip(fields, cells, strict=False)):
            if written == cell and cell.startswith('"'):
                fields[position] = _quoted(cell)
    return delimiter.join(news.get(p, written) for p, written in enumerate(fields)) + ending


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
    fields = _fields(record.removesuffix(_ending(record)), row.cells, row.header.delimiter)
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


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
