"""What can go wrong, in words for the user."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

# The file, the sheet of a workbook that has several, and the line.
Place = tuple[str, str, int]


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, order=True)
class Finding:
    """A problem in one cell. `column` is the header as typed; `message` names sheet and remedy."""

    file: str
    line: int
    column: str
    code: str
    severity: Severity
    message: str
    sheet: str = field(default="", metadata={"column": False})

    @property
    def place(self) -> Place:
        return self.file, self.sheet, self.line

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" + (f": {self.column}" if self.column else "")
        return f"{place}: {self.severity} [{self.code}] {self.message}"


class InputError(ValueError):
    """A wrong call or an unreadable input. Commands exit with 2."""

    def __init__(
        self, message: str, file: str | Path | None = None, line: int | None = None
    ) -> None:
        place = ":".join(str(part) for part in (file, line) if part is not None)
        super().__init__(f"{place}: {message}" if place else message)


class DataError(ValueError):
    """Errors in the data stopped the work. Commands exit with 1."""

    def __init__(self, summary: str, findings: Iterable[Finding] = ()) -> None:
        self.findings = tuple(findings)
        super().__init__("\n".join([*map(str, self.findings), summary]))
