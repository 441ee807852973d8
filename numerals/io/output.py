"""Writing files so that none is ever half written."""

import csv
import io
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from numerals.errors import InputError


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


@contextmanager
def atomic_file(target: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """A path to write to, which replaces `target` only if the block succeeds."""
    if target.is_dir():
        raise InputError("is a folder; name a file", target)
    if target.exists() and not overwrite:
        raise InputError("exists already; choose another name, or pass --force", target)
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
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(rows)
    return text.getvalue()
