"""Writing files so that none is ever half written."""

import csv
import io
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from zlib import crc32

from numerals.errors import InputError
from numerals.io.locate import is_workbook, refuse_other_spreadsheets

Rows = Iterable[Sequence[object]]


@contextmanager
def scratch_path(target: Path) -> Iterator[Path]:
    """An unused, hidden path from which a rename to `target` is atomic.

    What stands there goes when the block ends, and what a killed run left goes when it starts.
    """
    resolved = target.resolve()
    folder = next(parent for parent in resolved.parents if parent.is_dir())
    prefix = f".numerals-{crc32(os.fsencode(resolved)):08x}-"
    path = folder / f"{prefix}{os.urandom(4).hex()}{target.suffix}"
    try:
        for stale in folder.glob(f"{prefix}*"):
            _remove(stale)
        yield path
    except OSError as error:
        if error.errno is None or (error.filename and prefix not in str(error.filename)):
            raise
        problem = f"cannot be written ({error.strerror}), and stays as it was"
        raise OSError(error.errno, problem, str(target)) from None
    finally:
        _remove(path)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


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
def atomic_file(
    target: Path, *, overwrite: bool = True, like: Path | None = None
) -> Iterator[Path]:
    """A path to write to, which replaces `target` only if the block succeeds.

    The file has the mode of the one that it replaces, or of `like`.
    """
    like = like or target
    check_target(target, overwrite=overwrite)
    if target.exists() and not target.is_file():
        yield target  # A device or pipe, such as /dev/stdout, must not be replaced.
        return
    with scratch_path(target) as path:
        # A private file's new text is private from its first byte.
        path.touch(like.stat().st_mode & 0o777 | 0o600 if like.exists() else 0o666)
        yield path
        check_target(target, overwrite=overwrite)
        if like.exists():
            shutil.copymode(like, path)
        target.resolve().parent.mkdir(parents=True, exist_ok=True)
        path.replace(target.resolve())


def write_file(target: Path, content: bytes, *, overwrite: bool = True) -> None:
    with atomic_file(target, overwrite=overwrite) as path:
        path.write_bytes(content)


def delimited_text(
    columns: Sequence[str], rows: Rows, delimiter: str = "\t", newline: str = "\n"
) -> str:
    text = io.StringIO()
    # Python 3.11 quotes a carriage return only if the line terminator has one.
    lines = SimpleNamespace(write=lambda line: text.write(line[:-2] + newline))
    writer = csv.writer(lines, delimiter=delimiter, lineterminator="\r\n")
    writer.writerow(columns)
    writer.writerows(rows)
    return text.getvalue()


def table_bytes(name: Path, columns: Sequence[str], rows: Rows) -> bytes:
    """xlsx with cells typed as text, CSV or else TSV, as the name of the file says."""
    if is_workbook(name):
        from numerals.io.workbook_writer import new_workbook

        return new_workbook(name, columns, rows)
    return delimited_text(columns, rows, "," if name.suffix.lower() == ".csv" else "\t").encode()


def write_table(
    target: Path, columns: Sequence[str], rows: Rows, *, overwrite: bool = True
) -> None:
    write_file(target, table_bytes(target, columns, rows), overwrite=overwrite)
