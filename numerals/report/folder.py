"""Putting a site into a folder that may hold an earlier one, and files of the user's."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from numerals.errors import InputError
from numerals.io.output import staging_folder

MANIFEST = ".numerals-report.json"
_VERSION = 1
_OWN_NAME = re.compile(r"index\.html|\.nojekyll|(figures|languages|latex|static)/\w[\w.-]*")


class StagedSite:
    """A site that is being written aside."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.digests: dict[str, str] = {}

    def add(self, name: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(data)
        self.digests[name] = _digest(data)


@contextmanager
def site_folder(target: Path) -> Iterator[StagedSite]:
    """A draft that replaces the earlier site if the block succeeds, and else changes nothing."""
    if target.exists() and not target.is_dir():
        raise InputError("is a file; name a folder", target)
    if MANIFEST not in (earlier := _manifest(target)):
        _refuse_to_destroy(target, ["index.html"], {})
    with staging_folder(target) as staging:
        draft = StagedSite(staging / "new")
        yield draft
        new = dict(sorted(draft.digests.items()))
        draft.add(MANIFEST, json.dumps({"version": _VERSION, "files": new}, indent=0) + "\n")
        if not target.exists():
            target.resolve().parent.mkdir(parents=True, exist_ok=True)
            draft.folder.rename(target.resolve())
            return
        names = sorted({*new, *earlier} - {MANIFEST})
        changed = _refuse_to_destroy(target, names, earlier, new)
        _swap(target, draft.folder, staging / "old", [*changed, MANIFEST])


def _manifest(target: Path) -> dict[str, str]:
    """The digest of each file of the earlier site."""
    if not (path := target / MANIFEST).exists():
        return {}
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        manifest = json.loads(path.read_bytes())
        if manifest["version"] == _VERSION:
            files = {n: digest for n, digest in manifest["files"].items() if _OWN_NAME.fullmatch(n)}
            return files | {MANIFEST: ""}
    raise InputError("is damaged or from a later version; choose another folder", path)


def _refuse_to_destroy(
    target: Path, names: Iterable[str], earlier: dict[str, str], new: dict[str, str] | None = None
) -> list[str]:
    """The names whose files must change. Each may hold only what an earlier run wrote."""
    changed = []
    for name in names:
        path, wanted = target / name, (new or {}).get(name)
        present = _digest(path.read_bytes()) if path.is_file() else None
        if path.is_symlink() or path.is_dir() or present not in (None, wanted, earlier.get(name)):
            fault = "was edited since the last report" if name in earlier else "is not of a report"
            raise InputError(f"{fault}, and would be lost; move it, or choose another folder", path)
        if present != wanted:
            changed.append(name)
    return changed


def _swap(target: Path, new: Path, old: Path, names: list[str]) -> None:
    with ExitStack() as undo:

        def move(source: Path, destination: Path) -> None:
            if not destination.parent.is_dir():
                destination.parent.mkdir()
                undo.callback(destination.parent.rmdir)
            undo.callback(lambda: source.exists() or destination.rename(source))
            source.rename(destination)

        old.mkdir()
        for name in names:
            if (target / name).exists():
                move(target / name, old / name)
            if (new / name).exists():
                move(new / name, target / name)
        undo.pop_all()
    for folder in {(target / name).parent for name in names} - {target}:
        with suppress(OSError):
            folder.rmdir()


def _digest(content: bytes) -> str:
    # Git may change line ends, which is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
