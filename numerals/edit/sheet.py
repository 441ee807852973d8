"""The table under edit, as it is on disk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from numerals.annotation import Row
from numerals.errors import InputError
from numerals.io.columns import WORDS
from numerals.io.formats import is_workbook
from numerals.io.languages import with_languages
from numerals.io.patch import Patch, patched
from numerals.io.table import read_table
from numerals.io.text import reencoded, refuse_if_large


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
        if is_workbook(path) or path.suffix.lower() == ".json":
            raise InputError("EDICTOR edits TSV or CSV; save the table as one of these", path)
        refuse_if_large(path, path.stat().st_size)
        content = path.read_bytes()
        if not (rows := read_table(path, WORDS)):
            raise InputError("has a header but no rows; add a row for each word", path)
        return cls(content, rows)

    @cached_property
    def columns(self) -> list[str]:
        headers = dict.fromkeys(row.header for row in self.rows)
        return list(dict.fromkeys(column for header in headers for column in header.positions))

    @cached_property
    def languages(self) -> dict[Row, str]:
        """Also of the rows that leave it to the rows above, or to the name of the file."""
        return {row: language for language, row in with_languages(self.rows)}

    def patched(self, patch: Patch) -> bytes:
        return reencoded(self.content, lambda text: patched(text, patch))
