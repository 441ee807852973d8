"""A row as the user wrote it, and where it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from numerals.errors import Finding, InputError, Place, Severity

# What R, pandas and databases write for an empty cell, and what people do.
_NULLS = frozenset(["NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "NaN", "nan", "None", "[]"])
MISSING = _NULLS | frozenset(["?", "??", "???", "-", "--", "–", "—", "_", "…", "...", "∅"])
# A script that splits words into sounds splits these too.
_SPLIT = frozenset(["N A", "N / A", "n / a", "N U L L", "[ ]"])
_EMPTY = {"TOKENS": MISSING | _SPLIT, "COGIDS": MISSING, "MORPHEMES": _NULLS, "NUMBER": _NULLS}


@dataclass(frozen=True, eq=False)
class Header:
    """The header of one table: `names` as typed, and the position of each standard name.

    `sheet` is set where a workbook has several tables, and `part` is its file in the archive.
    `unnamed` are the positions of columns that hold cells under no name, and were given one.
    `lines` is more than 1 where a name is wrapped, and 0 where the table has no header.
    In a table with a column for each language or number, each has a header of its own, and
    `column` counts which from 1.
    """

    file: str
    line: int
    names: tuple[str, ...]
    positions: Mapping[str, int]
    sheet: str = ""
    delimiter: str = ""
    part: str = ""
    unnamed: tuple[int, ...] = ()
    sheets_before: int = 0
    lines: int = 1
    column: int = 0
    cldf: bool = False

    @property
    def section(self) -> str:
        """Tells apart the rows that share a line of one file."""
        return f"{self.sheet}:{self.column}" if self.column else self.sheet

    @property
    def has_parameter_ids(self) -> bool:
        """The ID of a CLDF parameter is no name, and may look like another number."""
        return self.typed("CONCEPT").upper() == "PARAMETER_ID"

    def typed(self, column: str) -> str:
        return self.names[self.positions[column]] if column in self.positions else column

    def widened(self, names: Sequence[str]) -> "Header":
        """With further columns at the end."""
        added = {name: position for position, name in enumerate(names, len(self.names))}
        return replace(self, names=(*self.names, *names), positions={**self.positions, **added})

    def finding(
        self, column: str, code: str, message: str, severity: Severity, line: int | None = None
    ) -> Finding:
        message = f"sheet {self.sheet}: {message}" if self.sheet else message
        line = line or self.line
        return Finding(self.file, line, self.typed(column), code, severity, message, self.section)

    def warning(self, column: str, code: str, message: str, line: int | None = None) -> Finding:
        return self.finding(column, code, message, Severity.WARNING, line)


@dataclass(frozen=True, slots=True)
class Row:
    """Verbatim cells, one for each name in the header."""

    header: Header
    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: str) -> str:
        """The cell under a standard name, trimmed; empty for a lacking column or layer."""
        position = self.header.positions.get(column)
        if position is None:
            return ""
        cell = self.cells[position].strip()
        return "" if cell in _EMPTY.get(column, ()) else cell

    @property
    def place(self) -> Place:
        return self.header.file, self.header.section, self.line

    @property
    def number_column(self) -> str:
        return "NUMBER" if self["NUMBER"] or "CONCEPT" not in self.header.positions else "CONCEPT"

    @property
    def label(self) -> str:
        """The cell that names the number, or another concept."""
        return self[self.number_column]

    def error(self, column: str, code: str, message: str) -> Finding:
        return self.header.finding(column, code, message, Severity.ERROR, self.line)

    def warning(self, column: str, code: str, message: str) -> Finding:
        return self.header.warning(column, code, message, self.line)

    def refusal(self, problem: str) -> InputError:
        return InputError(problem, self.header.file, self.line)
