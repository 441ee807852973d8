"""Merging what one page of EDICTOR saved into the file as it is now."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from numerals.annotation import Row
from numerals.annotation.numbers import read_number
from numerals.edit.dialect import Layout, own_keys
from numerals.edit.sheet import Sheet
from numerals.io.patch import Cells, Patch


@dataclass(frozen=True)
class Copy:
    """What a page was given or last saved, by EDICTOR's ID: as shown there, and as in the file."""

    layout: Layout
    shown: Mapping[int, Cells]
    stored: Mapping[int, Cells]

    @classmethod
    def of(cls, sheet: Sheet) -> "Copy":
        keys = own_keys(sheet.rows)
        layout = Layout.of(sheet.columns, show_ids=keys is None)
        rows = dict(zip(keys or count(1), sheet.rows, strict=False))
        return cls(
            layout,
            {key: layout.shown(row, sheet.languages[row]) for key, row in rows.items()},
            {key: cells_of(row) for key, row in rows.items()},
        )

    def rows_in(self, sheet: Sheet) -> dict[int, Row]:
        """The rows that are still as this copy knows them, wherever they have moved.

        Identical rows are told apart by their order, which fails once their number has changed.
        """
        columns = list({column for cells in self.stored.values() for column in cells})
        alike = defaultdict(list)
        for row in sheet.rows:
            alike[tuple([row[column] for column in columns])].append(row)
        twins = defaultdict(list)
        for key, cells in self.stored.items():
            twins[tuple([cells.get(column, "") for column in columns])].append(key)
        return {
            key: row
            for content, keys in twins.items()
            if len(keys) == len(alike[content])
            for key, row in zip(keys, alike[content], strict=True)
        }


@dataclass
class Merge:
    """`copy` holds once `patch` is written. `conflicts` were edited here and on disk too."""

    copy: Copy
    patch: Patch = field(default_factory=Patch)
    conflicts: list[int] = field(default_factory=list)


def merge(copy: Copy, saved: Mapping[int, Cells], sheet: Sheet) -> Merge:
    shown, stored = dict(copy.shown), dict(copy.stored)
    result = Merge(replace(copy, shown=shown, stored=stored))
    rows = copy.rows_in(sheet)
    for key, before in copy.shown.items():
        row = rows.get(key)
        edits = copy.layout.edits(before, saved[key], row) if key in saved else None
        if edits == {}:
            continue
        # Deleting a row touches all its cells, also those of a column that came meanwhile.
        touched = edits or sheet.columns
        if row is None or any(row[name] != stored[key].get(name, "") for name in touched):
            result.conflicts.append(key)
        elif edits is None:
            result.patch.deleted.add(row)
            del shown[key], stored[key]
        else:
            result.patch.changed[row] = edits
            shown[key], stored[key] = saved[key], {**stored[key], **edits}

    # EDICTOR adds a row to a concept of a language, so it goes after the last row of these.
    siblings = {_slot(copy.shown[key]): row for key, row in rows.items()}
    fresh_ids = _fresh_ids(sheet)
    for key in sorted(saved.keys() - copy.shown.keys()):
        sibling = siblings.get(_slot(saved[key]))
        cells = copy.layout.edits({}, saved[key], None)
        if "ID" in sheet.columns:
            cells["ID"] = next(fresh_ids)
        if "NUMBER" in sheet.columns and "NUMBER" not in cells:
            number = read_number(_slot(saved[key])[1])
            cells["NUMBER"] = sibling["NUMBER"] if sibling else str(number or "")
        result.patch.added.append((sibling or sheet.rows[-1], cells))
        shown[key], stored[key] = saved[key], cells
    keys = {row: key for key, row in rows.items()}
    for row in _to_be_named(sheet, result.patch):
        edits = {"DOCULECT": sheet.languages[row], **result.patch.changed.get(row, {})}
        result.patch.changed[row] = edits
        if row in keys:
            stored[keys[row]] = {**stored[keys[row]], **edits}
    return result


def _to_be_named(sheet: Sheet, patch: Patch) -> list[Row]:
    """A row without a language takes it from its neighbours, so it needs one once they change."""
    if not (patch.added or patch.deleted or any("DOCULECT" in c for c in patch.changed.values())):
        return []
    unnamed = (r for r in sheet.rows if "DOCULECT" in r.header.positions and not r["DOCULECT"])
    return [row for row in unnamed if row not in patch.deleted]


def expected_rows(sheet: Sheet, patch: Patch) -> Iterator[Cells]:
    """What reading the patched file must give."""
    added = defaultdict(list)
    for row, cells in patch.added:
        added[row].append(cells)
    for row in sheet.rows:
        kept = [] if row in patch.deleted else [{**cells_of(row), **patch.changed.get(row, {})}]
        for cells in kept + added[row]:
            yield {column: cell for column, cell in cells.items() if cell}


def cells_of(row: Row) -> Cells:
    return {column: row[column] for column in row.header.positions if row[column]}


def _slot(cells: Cells) -> tuple[str, str]:
    language, concept = (cells.get(n, cells.get(f"_{n}", "")) for n in ("DOCULECT", "CONCEPT"))
    return language, concept


def _fresh_ids(sheet: Sheet) -> Iterator[str]:
    ids = (row["ID"] for row in sheet.rows)
    highest = max((int(text) for text in ids if text.isdecimal() and len(text) < 19), default=0)
    return map(str, count(highest + 1))
