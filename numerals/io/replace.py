"""The one way in which a user's file is replaced: unchanged since it was read, and backed up."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path

from numerals.annotation import Row
from numerals.errors import InputError
from numerals.io.delimited import line_ending, split_lines
from numerals.io.locate import is_workbook
from numerals.io.output import Rows, atomic_file, delimited_text, table_bytes, write_table
from numerals.io.patch import Cells, Patch, UnfitLayout, patched, patched_workbook
from numerals.io.text import reencoded, refuse_if_large
from numerals.io.words import read_words


class ChangedOnDisk(InputError):
    def __init__(self, file: Path) -> None:
        super().__init__("changed on disk since it was read, and stays as it is; try again", file)


@dataclass(frozen=True)
class Original:
    """A user's file at one moment. If a method fails, the file is as it was."""

    path: Path
    content: bytes

    @classmethod
    def read(cls, path: Path) -> "Original":
        if not path.is_file():
            problem = "is a folder; name one table in it" if path.is_dir() else "no such file"
            raise InputError(problem, path)
        refuse_if_large(path, path.stat().st_size)
        return cls(path, path.read_bytes())

    def is_current(self) -> bool:
        return self.path.is_file() and self.path.read_bytes() == self.content

    def refuse_read_only(self) -> None:
        if not os.access(self.path, os.W_OK):
            raise InputError("is read-only; make it writable, or work on a copy", self.path)

    @cached_property
    def rows(self) -> Sequence[Row]:
        rows = read_words(self.path)
        if not self.is_current():
            raise ChangedOnDisk(self.path)
        return rows

    def find(self, row: Row) -> Row:
        """The one of `rows` that an earlier reading of the file gave as `row`."""
        if (found := self._by_content.get(_content(row))) is None:
            raise ChangedOnDisk(self.path)
        return found

    @cached_property
    def _by_content(self) -> dict[object, Row]:
        return {_content(row): row for row in self.rows}

    def patched(self, patch: Patch) -> bytes:
        patch = self._with_own_rows(patch)
        if is_workbook(self.path):
            return patched_workbook(self.path, self.content, patch, self.rows)
        return reencoded(self.content, lambda text: patched(text, patch, self.rows))

    def save(self, patch: Patch, *, backup: bool = True) -> Path | None:
        """Apply a patch, if the result reads as it should. Return the backup, if one was made."""

        def verify(path: Path) -> None:
            try:
                rows = read_words(path)
            except InputError:
                raise UnfitLayout(self.path) from None
            wanted = list(self._written_cells(self._with_own_rows(patch)))
            if not rows or len(rows) != len(wanted) or not all(map(_has_cells, rows, wanted)):
                raise UnfitLayout(self.path)

        return self.replace(self.patched(patch), backup=backup, verify=verify)

    def rewrite(self, columns: Sequence[str], rows: Rows) -> Path | None:
        """Put another table in a text file, with its separator, line ends and encoding."""
        delimiter = self.rows[0].header.delimiter or "\t"

        def table(text: str) -> str:
            newline = line_ending(split_lines(text)[0]) or "\n"
            return delimited_text(columns, rows, delimiter, newline)

        return self.replace(reencoded(self.content, table))

    def replace(
        self, content: bytes, *, backup: bool = True, verify: Callable[[Path], None] | None = None
    ) -> Path | None:
        if content == self.content:
            return None
        copy = None
        try:
            with atomic_file(self.path) as new:
                _write_through(new, content)
                if verify:
                    verify(new)
                copy = back_up(self.path) if backup else None
                if not self.is_current():
                    raise ChangedOnDisk(self.path)
        except (OSError, InputError):
            if copy:
                copy.unlink()
            raise
        return copy

    def _with_own_rows(self, patch: Patch) -> Patch:
        return replace(
            patch,
            changed={self.find(row): cells for row, cells in patch.changed.items()},
            deleted=set(map(self.find, patch.deleted)),
            added=[(self.find(row), cells) for row, cells in patch.added],
        )

    def _written_cells(self, patch: Patch) -> Iterator[Cells]:
        """What the patch puts in each row of the result."""
        following = defaultdict(list)
        ends = {row.header.part: row for row in self.rows}
        for row, cells in patch.added:
            following[ends[row.header.part] if is_workbook(self.path) else row].append(cells)
        for row in self.rows:
            if row not in patch.deleted:
                changes = patch.changed.get(row, {})
                yield {name: cell for name, cell in changes.items() if cell != row[name]}
            yield from following.get(row, ())


def replace_table(target: Path, columns: Sequence[str], rows: Rows, *, force: bool) -> Path | None:
    """Write a new table. With `force` it may replace a file, whose backup is returned."""
    if force and target.is_file():
        return Original.read(target).replace(table_bytes(target, columns, rows))
    write_table(target, columns, rows, overwrite=force)
    return None


def back_up(path: Path) -> Path:
    """Copy a file to the first free NAME.N.bak, which no command reads as data."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    backup = next(name for name in names if not os.path.lexists(name))
    with atomic_file(backup, overwrite=False, like=path) as copy:
        _write_through(copy, path.read_bytes())
    return backup


def _write_through(path: Path, content: bytes) -> None:
    """After a power cut, a renamed file may else turn out empty."""
    with path.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _content(row: Row) -> object:
    return row.header.part, row.header.column, row.header.names, row.line, row.cells


def _has_cells(row: Row, cells: Cells) -> bool:
    return all(row[name] == cell.strip() for name, cell in cells.items())
