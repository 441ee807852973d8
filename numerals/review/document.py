"""The file under review: its drafts, every save, and the way back."""

import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from numerals.annotation import Row, System
from numerals.errors import InputError
from numerals.io.patch import Cells, Patch
from numerals.io.profile import Profile
from numerals.review.drafting import Drafted, drafted
from numerals.review.sheet import Sheet, Spot

UNDO_STEPS = 200


class Step(NamedTuple):
    label: str
    packed_file: bytes


class Document:
    """`version` grows with each change. A language is drafted when it is first asked for."""

    def __init__(self, path: Path, profile: Profile | None = None) -> None:
        self.path, self._profile = path, profile
        self.sheet = Sheet(path)
        self.sheet.original.refuse_read_only()
        self.version = 0
        self.past: deque[Step] = deque(maxlen=UNDO_STEPS)
        self.future: deque[Step] = deque()
        self.backup: Path | None = None
        self._drafts: dict[str, Drafted] = {}

    def refresh(self) -> None:
        """Take in what another program has saved, which no undo may then take back."""
        if not self.sheet.original.is_current():
            self._reload()
            self.past.clear()
            self.future.clear()
            self.backup = None

    def draft(self, language: str) -> Drafted:
        if language not in self._drafts:
            self._drafts[language] = drafted(self.sheet.systems[language], self._profile)
        return self._drafts[language]

    def shown(self, language: str) -> System:
        draft = self._drafts.get(language)
        return draft.system if draft else self.sheet.systems[language]

    def spot(self, key: int) -> Spot:
        if key not in self.sheet.spots:
            raise InputError("that row was deleted or replaced on disk meanwhile")
        return self.sheet.spots[key]

    def unsaved(self, draft: Drafted) -> dict[Row, Cells]:
        """The cells in which a draft differs from the file."""
        stored = self.sheet.systems[draft.system.language.id].numerals
        changed: dict[Row, Cells] = {}
        for old, new in zip(stored, draft.system.numerals, strict=True):
            names = new.row.header.positions if new.row.cells != old.row.cells else ()
            if cells := {name: new.row[name] for name in names if new.row[name] != old.row[name]}:
                changed[old.row] = cells
        return changed

    def save_drafts(self, *drafts: Drafted) -> None:
        changed = {row: cells for draft in drafts for row, cells in self.unsaved(draft).items()}
        self.save(Patch(changed), self._drafts | {d.system.language.id: d for d in drafts})

    def save(self, patch: Patch, still_valid: dict[str, Drafted] | None = None) -> None:
        if patch:
            copy = self.sheet.original.save(patch, backup=not self.backup)
            self.backup = self.backup or copy
            self._reload()
        self._drafts = {
            language: draft
            for language, draft in (still_valid or {}).items()
            if (system := self.sheet.systems.get(language))
            and len(system.numerals) == len(draft.system.numerals)
        }

    def save_remark(self, spot: Spot, cells: Cells) -> None:
        """Save cells that the model does not read, and no others."""
        drafts = dict(self._drafts)
        if draft := drafts.get(spot.language):
            drafts[spot.language] = draft.with_cells({spot.place: cells})
        self.save(Patch({self.sheet.row(spot): cells}), drafts)

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        """What is saved inside is undone as one."""
        before = self.sheet.original.content
        try:
            yield
        finally:
            if self.sheet.original.content != before:
                self.past.append(Step(label, zlib.compress(before, 1)))
                self.future.clear()

    def undo(self) -> str:
        return self._travel(self.past, self.future, "undo")

    def redo(self) -> str:
        return self._travel(self.future, self.past, "redo")

    def _travel(self, source: deque[Step], target: deque[Step], verb: str) -> str:
        if not source:
            raise InputError(f"there is nothing to {verb}")
        original = self.sheet.original
        original.replace(zlib.decompress(source[-1].packed_file), backup=False)
        target.append(Step(source.pop().label, zlib.compress(original.content, 1)))
        self._reload()
        return target[-1].label

    def _reload(self) -> None:
        self.sheet = Sheet(self.path, self.sheet)
        self._drafts = {}
        self.version += 1
