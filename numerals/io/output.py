"""Writing files so that none is ever half written."""

import csv
import io
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import TextIO

from numerals.errors import InputError
from numerals.io.formats import is_workbook, refuse_other_spreadsheets

_TEXT_FORMAT = "@"


@contextmanager
def staging_folder(target: Path) -> Iterator[Path]:
    """A temporary folder from which a rename to `target` is atomic."""
    target = target.resolve()
    nearest = next(folder for folder in (target, *target.parents) if folder.is_dir())
    try:
        staging = tempfile.TemporaryDirectory(prefix=".numerals-", dir=nearest)
    except OSError as error:
        raise InputError(f"{error.strerror}; choose a place you can write to", target) from None
    with staging as name:
        yield Path(name)


def check_target(target: Path, *, overwrite: bool) -> None:
    """Refuse a file that may not be written; worth asking before a long job."""
    if target.is_dir():
        raise InputError("is a folder; name a file", target)
    if file := next((parent for parent in target.parents if parent.is_file()), None):
        raise InputError(f"cannot lie in {file}, which is a file; choose another place", target)
    if target.is_file() and not overwrite:
        raise InputError("exists already; choose another name, or pass --force", target)
    refuse_other_spreadsheets(target)


@contextmanager
def atomic_file(target: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """A path to write to, which replaces `target` only if the block succeeds."""
    check_target(target, overwrite=overwrite)
    if target.exists() and not target.is_file():
        yield target  # A device or pipe, such as /dev/stdout, must not be replaced.
        return
    target = target.resolve()
    with staging_folder(target) as folder:
        draft = folder / target.name
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(target)


def tsv_text(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    _write_delimited(text, columns, rows, "\t")
    return text.getvalue()


def write_table(
    target: Path,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    overwrite: bool = True,
) -> None:
    """Write xlsx with cells typed as text, CSV or else TSV, as the name of the file says."""
    delimiter = "," if target.suffix.lower() == ".csv" else "\t"
    with atomic_file(target, overwrite=overwrite) as path:
        if is_workbook(target):
            _write_workbook(path, columns, rows)
        else:
            with path.open("w", encoding="utf-8", newline="") as stream:
                _write_delimited(stream, columns, rows, delimiter)


def _write_delimited(
    stream: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str
) -> None:
    # Python 3.11 quotes a carriage return only if the line terminator has one.
    lines = SimpleNamespace(write=lambda line: stream.write(line[:-2] + "\n"))
    writer = csv.writer(lines, delimiter=delimiter, lineterminator="\r\n")
    writer.writerow(columns)
    writer.writerows(rows)


def _write_workbook(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("numerals")
    sheet.freeze_panes = "A2"
    for position, name in enumerate(columns, 1):
        column = sheet.column_dimensions[get_column_letter(position)]
        # Also in rows added later, `-/ə` must not turn into a formula, nor `1 2` into a date.
        column.number_format = _TEXT_FORMAT
        column.width = 36 if name in ("FORM", "TOKENS", "MORPHEMES") else 14

    def text_cell(value: object) -> object:
        text = ILLEGAL_CHARACTERS_RE.sub(" ", "" if value is None else str(value))
        cell = WriteOnlyCell(sheet, text or None)
        cell.data_type, cell.number_format = "s", _TEXT_FORMAT
        return cell

    for row in chain([columns], rows):
        sheet.append([text_cell(value) for value in row])
    book.save(path)
