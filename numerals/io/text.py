"""Turning a user's file into text."""

from pathlib import Path

import webencodings

from numerals.errors import InputError
from numerals.limits import MAX_FILE_BYTES


def refuse_if_large(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"holds more than {MAX_FILE_BYTES // 10**6} MB; split it", path)


def read_text(path: Path) -> str:
    """UTF-8, or UTF-16 with a byte order mark, as Excel saves "Unicode text"."""
    try:
        refuse_if_large(path, path.stat().st_size)
        text: str = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")[0]
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8 text; save it as UTF-8 or as xlsx", path, line) from None
    return text
