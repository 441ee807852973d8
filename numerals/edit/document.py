"""The file under edit: handing out copies of it, and saving them without losing anything."""

import os
import secrets
import shutil
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from numerals.checks import check, summary
from numerals.edit.dialect import parse_saved
from numerals.edit.merge import Copy, cells_of, expected_rows, merge
from numerals.edit.sheet import Sheet
from numerals.errors import Finding, InputError
from numerals.io.columns import WORDS
from numerals.io.corpus import load_damaged
from numerals.io.output import atomic_file
from numerals.io.patch import Patch
from numerals.io.table import read_table
from numerals.text import counted

BACKUPS = ".numerals-backups"


@dataclass(frozen=True)
class Outcome:
    """`complete` says that the file now holds every edit. `findings` are those of the file.

    `labels` names the word on each line, as EDICTOR shows no line numbers.
    """

    complete: bool
    message: str
    findings: tuple[Finding, ...] = ()
    labels: Mapping[int, str] = field(default_factory=dict)


class Document:
    """Each page gets a copy of its own, so that a stale tab cannot undo what another saved."""

    def __init__(self, path: Path) -> None:
        Copy.of(Sheet.read(path))
        if not os.access(path, os.W_OK):
            raise InputError("is read-only; edit a copy, or allow writing", path)
        self.path = path
        self.saving = threading.Lock()
        self._copies: dict[str, Copy] = {}

    def working_copy(self) -> str:
        """The file as it is now, in EDICTOR's dialect."""
        name = secrets.token_hex(8)
        self._copies[name] = copy = Copy.of(Sheet.read(self.path))
        return copy.layout.text(copy.shown, name)

    def save(self, text: str) -> Outcome:
        with self.saving:
            try:
                complete, message = self._merge(text)
            except (InputError, OSError) as error:
                return Outcome(False, f"Nothing is saved: {error}. {self._rescue(text)}")
            return self.checked(message, complete)

    def checked(self, message: str, complete: bool = True) -> Outcome:
        try:
            corpus = load_damaged(self.path)
            findings = tuple(check(corpus))
        except InputError as error:
            return Outcome(complete, f"{message} The checks cannot run: {error}")
        message += f" The checks find {summary(findings)}."
        labels = {n.row.line: f"{n.number} {n.form}" for n in corpus.numerals() if n.number}
        return Outcome(complete, message, findings, labels)

    def _merge(self, text: str) -> tuple[bool, str]:
        name, saved = parse_saved(text)
        if name not in self._copies:
            raise InputError("the page is from an earlier run; reload it")
        sheet = Sheet.read(self.path)
        merged = merge(self._copies[name], saved, sheet)
        patch, messages = merged.patch, []
        if patch:
            self._write(sheet, patch)
            counts = {"changed": patch.changed, "added": patch.added, "deleted": patch.deleted}
            done = [f"{counted(len(r), 'row')} {verb}" for verb, r in counts.items() if r]
            messages.append(f"Saved {self.path}: {', '.join(done)}.")
        self._copies[name] = merged.copy
        if merged.conflicts:
            messages.append(
                f"Not saved: ID {', '.join(map(str, merged.conflicts))}, changed on disk "
                f"meanwhile. Reload the page and edit again. {self._rescue(text)}"
            )
        return not merged.conflicts, " ".join(messages) or "No edits to save."

    def _write(self, sheet: Sheet, patch: Patch) -> None:
        with atomic_file(self.path) as draft:
            draft.write_bytes(sheet.patched(patch))
            if not _reads_back(draft, sheet, patch):
                raise InputError(
                    "the file would not read back as edited; keep at least one row, let no row "
                    "be empty or start with '#', and add no column that the file has"
                )
            shutil.copy2(self.path, self._spare_file("bak"))
            if self.path.read_bytes() != sheet.content:
                raise InputError("the file changed on disk just now; save again")

    def _rescue(self, text: str) -> str:
        try:
            path = self._spare_file("unsaved")
            path.write_text(text, encoding="utf-8")
        except OSError:
            return "Keep the page open, or download its table with Ctrl+E."
        return f"The page's table is kept in {path}."

    def _spare_file(self, suffix: str) -> Path:
        """A new private file. Neither its hidden folder nor its suffix is ever read as data."""
        folder = self.path.parent / BACKUPS
        folder.mkdir(exist_ok=True)
        path = folder / f"{self.path.name}.{datetime.now():%Y%m%d-%H%M%S-%f}.{suffix}"
        path.touch(mode=0o600, exist_ok=False)
        return path


def _reads_back(draft: Path, sheet: Sheet, patch: Patch) -> bool:
    try:
        rows = read_table(draft, WORDS)
    except InputError:
        return False
    return bool(rows) and list(map(cells_of, rows)) == list(expected_rows(sheet, patch))
