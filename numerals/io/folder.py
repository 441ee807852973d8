"""Putting files into a folder that may hold those of an earlier run, and the user's own."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO

from numerals.errors import InputError
from numerals.io.output import scratch_path

_VERSION = 1


class SpooledFiles(Mapping[str, bytes]):
    """Files that wait in a nameless temporary one, of which a killed run leaves nothing."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._spans: dict[str, tuple[int, int]] = {}

    def add(self, name: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        self._spans[name] = self._spool.seek(0, 2), self._spool.write(data)

    def __getitem__(self, name: str) -> bytes:
        start, size = self._spans[name]
        self._spool.seek(start)
        return self._spool.read(size)

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def __len__(self) -> int:
        return len(self._spans)


@contextmanager
def spooled_files() -> Iterator[SpooledFiles]:
    with tempfile.TemporaryFile() as spool:
        yield SpooledFiles(spool)


@dataclass(frozen=True)
class OutputFolder:
    """A folder with a list of the files that a `kind` of run wrote, by which edits are noticed.

    The list has a say only over the names that `is_own` accepts.
    """

    path: Path
    kind: str
    is_own: Callable[[str], object]

    @property
    def manifest(self) -> Path:
        return self.path / f".numerals-{self.kind}.json"

    def earlier(self) -> dict[str, set[str]]:
        """The digests that each listed file may have: two, if a run was killed while it wrote."""
        refuse_file(self.path)
        if not self.manifest.exists():
            return {}
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            manifest = json.loads(self.manifest.read_bytes())
            if manifest["version"] == _VERSION:
                lists = manifest["files"], manifest.get("pending", {})
                names = filter(self.is_own, lists[0] | lists[1])
                return {name: {files[name] for files in lists if name in files} for name in names}
        raise InputError("is damaged or from a later version; choose another folder", self.manifest)

    def foreign(self, files: Mapping[str, bytes], names: Iterable[str] = ()) -> list[str]:
        """Those of the files, and of further names, that would destroy what the user wrote."""
        earlier = self.earlier()
        return [
            name
            for name in sorted({*files, *names})
            if (present := self._digest(name))
            and present not in earlier.get(name, ())
            and (name not in files or present != _digest(files[name]))
        ]

    def refuse(self, names: Iterable[str]) -> None:
        for name in names:
            was_listed = name in self.earlier()
            fault = "was edited since the last" if was_listed else "is not of a"
            problem = f"{fault} {self.kind}, and would be lost; move it, or choose another folder"
            raise InputError(problem, self.path / name)

    def write(self, files: Mapping[str, bytes], *, remove: bool = True) -> None:
        """Write the files over whatever is there, and `remove` the others of the earlier run."""
        new = {name: _digest(files[name]) for name in sorted(files)}
        names = {*new, *(self.earlier() if remove else ())}
        present = {name: self._digest(name) for name in sorted(names)}
        changed = [name for name, digest in present.items() if digest != new.get(name)]
        listing = _listing(files=new)
        if not self.path.exists():
            add_files(self.path, chain(files.items(), [(self.manifest.name, listing)]))
            return
        with scratch_path(self.path / "files") as scratch, ExitStack() as undo:
            _write_all(scratch / "new", ((name, files[name]) for name in changed if name in new))
            # The list names the old and the new until all are swapped.
            old = {name: digest for name, digest in present.items() if digest}
            lists = {"interim": _listing(files=old, pending=new), "final": listing}
            if had_list := self.manifest.exists():
                lists["earlier"] = self.manifest.read_bytes()
            _write_all(scratch, lists.items())
            if had_list:
                undo.callback((scratch / "earlier").replace, self.manifest)
            else:
                undo.callback(self.manifest.unlink, missing_ok=True)
            (scratch / "interim").replace(self.manifest)
            for name in changed:
                if present[name]:
                    _move(self.path / name, scratch / "old" / name, undo)
                if name in new:
                    _move(scratch / "new" / name, self.path / name, undo)
            undo.pop_all()
            (scratch / "final").replace(self.manifest)
        for folder in {(self.path / name).parent for name in changed} - {self.path}:
            with suppress(OSError):
                folder.rmdir()

    def _digest(self, name: str) -> str | None:
        path = self.path / name
        if path.is_symlink() or path.is_dir():
            return "not a file"
        return _digest(path.read_bytes()) if path.exists() else None


def refuse_file(folder: Path) -> None:
    if file := next((path for path in (folder, *folder.parents) if path.is_file()), None):
        raise InputError("is a file; name a folder", file)


def add_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write all of the files or none, in their order. None may be there yet."""
    refuse_file(folder)
    with scratch_path(folder / "files" if folder.exists() else folder) as scratch:
        names = _write_all(scratch, files)
        with ExitStack() as undo:
            if not folder.exists():
                _move(scratch, folder.resolve(), undo)
            else:
                for name in names:
                    if os.path.lexists(folder / name):
                        raise InputError("exists already; choose a new folder", folder / name)
                    _move(scratch / name, folder / name, undo)
            undo.pop_all()


def _write_all(folder: Path, files: Iterable[tuple[str, bytes]]) -> list[str]:
    folder.mkdir(parents=True, exist_ok=True)
    names = []
    for name, content in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        names.append(name)
    return names


def _move(source: Path, destination: Path, undo: ExitStack) -> None:
    for folder in reversed(destination.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(folder.rmdir)
    undo.callback(lambda: source.exists() or destination.rename(source))
    source.rename(destination)


def _listing(**lists: Mapping[str, str]) -> bytes:
    return (json.dumps({"version": _VERSION, **lists}, indent=0) + "\n").encode()


def _digest(content: bytes) -> str:
    # Git may change line ends, which is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
