"""Turning a user's file into text, within the limits."""

from collections.abc import Callable, Sequence
from pathlib import Path

import webencodings

from numerals.errors import InputError
from numerals.limits import MAX_CELL, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS

LONG_CELL = (
    f"a cell has more than {MAX_CELL:,} characters, the most that a spreadsheet holds; "
    "shorten it, or close a stray quote"
)


def refuse_if_large(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"holds more than {MAX_FILE_BYTES // 10**6} MB; split it", path)


def refuse_if_long(path: Path, lines: int) -> None:
    if lines > MAX_ROWS + 1:
        raise InputError(f"has more than {MAX_ROWS:,} rows; split it", path)


def refuse_oversized(cells: Sequence[str], file: str | Path, line: int) -> None:
    if any(cells[MAX_COLUMNS:]):
        raise InputError(f"has more than {MAX_COLUMNS} columns; remove some", file, line)
    # A spreadsheet counts a character outside the basic plane twice.
    for cell in cells if 2 * len("".join(cells)) > MAX_CELL else ():
        if len(cell.encode("utf-16-le", "replace")) > 2 * MAX_CELL:
            raise InputError(LONG_CELL, file, line)


def reencoded(content: bytes, change: Callable[[str], str]) -> bytes:
    """A file that `read_text` accepts, with other text in its encoding and its byte order mark."""
    text, encoding = webencodings.decode(content, "utf-8")
    mark = content[: len(content) - len(webencodings.encode(text, encoding))]
    return mark + bytes(webencodings.encode(change(text), encoding))


def _unzipped(path: Path) -> bytes:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(path) as archive:
            (member,) = (one for one in archive.infolist() if Path(one.filename).name == path.stem)
            refuse_if_large(path, member.file_size)
            return archive.read(member)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError):
        raise InputError(f"is no archive that holds {path.stem}; unpack it", path) from None


def read_text(path: Path) -> str:
    """UTF-8, or UTF-16 with a byte order mark, as Excel saves "Unicode text"."""
    try:
        refuse_if_large(path, path.stat().st_size)
        content = _unzipped(path) if path.suffix == ".zip" else path.read_bytes()
        text: str = webencodings.decode(content, "utf-8", errors="strict")[0]
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        byte = error.object[error.start]
        problem = f"is not UTF-8 text (byte 0x{byte:02X}); save it with that encoding, or as xlsx"
        raise InputError(problem, path, line) from None
    return text
