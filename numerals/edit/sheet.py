"""Changing some cells of a TSV or CSV file, and no other byte."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import webencodings

from numerals.annotation import Header, Row
from numerals.errors import InputError
from numerals.io.columns import WORDS
from numerals.io.table import read_table
from numerals.io.text import encoded_like, refuse_if_large

Cells = Mapping[str, str]
LINE_BREAK = re.compile(r"\r\n|\r|\n")


@dataclass
class Patch:
    """Cells go by standard column name. Each added row follows the row that it is paired with."""

    changed: dict[Row, Cells] = field(default_factory=dict)
    deleted: set[Row] = field(default_factory=set)
    added: list[tuple[Row, Cells]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.changed or self.deleted or self.added)


@dataclass(frozen=True)
class Sheet:
    """A file at one moment."""

    content: bytes
    rows: Sequence[Row]

    @classmethod
    def read(cls, path: Path) -> "Sheet":
        if not path.is_file():
            problem = "is a folder; name one table in it" if path.is_dir() else "no such file"
            raise InputError(problem, path)
        if path.suffix.lower() in (".xlsx", ".json"):
            raise InputError("EDICTOR edits TSV or CSV; save the table as one of these", path)
        refuse_if_large(path, path.stat().st_size)
        content = path.read_bytes()
        if not (rows := read_table(path, WORDS)):
            raise InputError("has a header but no rows; add a row for each word", path)
        return cls(content, rows)

    @property
    def header(self) -> Header:
        return self.rows[0].header

    def patched(self, patch: Patch) -> bytes:
        text, _ = webencodings.decode(self.content, "utf-8")
        lines = list(io.StringIO(text, newline=""))
        header = self.header
        newline = _ending(lines[header.line - 1])
        if is_open_ended := not _ending(lines[-1]):
            lines[-1] += newline

        positions = dict(header.positions)
        names: dict[int, str] = {}
        for cells in [*patch.changed.values(), *(cells for _, cells in patch.added)]:
            for column, cell in cells.items():
                if cell and column not in positions:
                    positions[column] = len(header.names) + len(names)
                    names[positions[column]] = column
        if names:
            lines[header.line - 1] = self._record(lines[header.line - 1], header.names, names)

        def placed(cells: Cells) -> dict[int, str]:
            return {positions[name]: cell for name, cell in cells.items() if name in positions}

        following: dict[Row, str] = defaultdict(str)
        for row, cells in patch.added:
            blank = dict.fromkeys(range(len(header.names) + len(names)), "")
            following[row] += self._record(newline, (), blank | placed(cells))
        for row in {*patch.changed, *patch.deleted, *following}:
            length = 1 + sum(len(LINE_BREAK.findall(cell)) for cell in row.cells)
            span = slice(row.line - 1, row.line - 1 + length)
            record = "" if row in patch.deleted else "".join(lines[span])
            if row in patch.changed:
                record = self._record(record, row.cells, placed(patch.changed[row]))
            lines[span] = [record + following.get(row, "")] + [""] * (length - 1)
        text = "".join(lines)
        return encoded_like(self.content, text.removesuffix(newline) if is_open_ended else text)

    def _record(self, record: str, cells: Sequence[str], changes: Mapping[int, str]) -> str:
        ending = _ending(record)
        fields = self._fields(record.removesuffix(ending), cells)
        fields += [""] * (max(changes, default=0) + 1 - len(fields))
        for position, cell in changes.items():
            fields[position] = self._field(cell)
        return self.header.delimiter.join(fields) + ending

    def _fields(self, record: str, cells: Sequence[str]) -> list[str]:
        """A record's fields as they are written, quotes and all."""
        delimiter = self.header.delimiter
        parts = record.split(delimiter)
        fields: list[str] = []
        while parts:
            cell = cells[len(fields)] if len(fields) < len(cells) else ""
            count = 1 + cell.count(delimiter)
            written, parts = delimiter.join(parts[:count]), parts[count:]
            # A bare quote is text only as long as its row cannot be read as quoted.
            fields.append(self._field(cell) if written == cell and cell[:1] == '"' else written)
        return fields

    def _field(self, cell: str) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=self.header.delimiter).writerow([cell] if cell else [])
        return text.getvalue().removesuffix("\r\n")


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
