"""A table as EDICTOR needs it, and what EDICTOR sends back."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from numerals.annotation import Row
from numerals.errors import InputError
from numerals.io.delimited import LINE_BREAK
from numerals.io.patch import Cells
from numerals.io.table import column_key

# EDICTOR writes cells into HTML and JavaScript unescaped, so it gets look-alikes of these.
_STAND_INS = dict(zip("<>&\"'\\\t\n", "＜＞＆＂＇＼␉␤", strict=True))
_HIDE = str.maketrans(_STAND_INS)
_LAYERS = ("TOKENS", "MORPHEMES", "COGIDS")
_SHOWN = ("ID", "DOCULECT", "CONCEPT", "NUMBER", "FORM", *_LAYERS, "FORMULA", "CONFIDENCE", "NOTE")
# EDICTOR would take these for the ID, the language, the concept or the sounds.
# fmt: off
_RESERVED = {
    "", "ID", "TAXON", "TAXA", "LANGUAGE", "LANGUAGES", "DOCULECTS", "CONCEPTLIST", "GLOSS",
    "SEGMENTS",
}
# fmt: on
_COPY_SETTING = "numerals_copy"


@dataclass(frozen=True)
class Layout:
    """`names` gives EDICTOR's name for each column; one that starts with `_` is read-only."""

    names: Mapping[str, str]

    @classmethod
    def of(cls, columns: Sequence[str], show_ids: bool) -> "Layout":
        names = {name: name if name in columns else f"_{name}" for name in ("DOCULECT", "CONCEPT")}
        taken = _RESERVED | {*names, *_LAYERS}
        for column in columns:
            if column in _LAYERS:
                names[column] = column
            elif column not in names and (column != "ID" or show_ids):
                name = "OWN_KEY" if column == "ID" else re.sub(r"\W+", "_", column).strip("_")
                while name.replace("_", "") in taken:
                    name += "2"
                taken.add(name.replace("_", ""))
                names[column] = f"_{name}" if column == "ID" else name
        return cls(names | {layer: layer for layer in _LAYERS})

    def shown(self, row: Row, language: str) -> dict[str, str]:
        """A row's cells under EDICTOR's names."""
        implied = {"DOCULECT": language, "_DOCULECT": language, "_CONCEPT": row["NUMBER"] or "?"}
        return {
            name: LINE_BREAK.sub("\n", implied.get(name) or row[column]).translate(_HIDE)
            for column, name in self.names.items()
        }

    def edits(self, before: Cells, after: Cells, row: Row | None) -> dict[str, str]:
        """The cells that the user changed, under standard names and with their real characters."""
        columns = {name: column for column, name in self.names.items()}
        edits = {}
        for name, cell in after.items():
            if not name.startswith("_") and _words(cell) != _words(before.get(name, "")):
                column = columns.get(name) or column_key(name)
                for real, stand_in in _STAND_INS.items():
                    if row is None or stand_in not in row[column]:
                        cell = cell.replace(stand_in, real)
                edits[column] = cell.strip()
        return edits

    def text(self, rows: Mapping[int, Cells], copy: str) -> str:
        shown = [name for column, name in self.names.items() if column in _SHOWN]
        settings = {
            "basics": "|".join(name.replace("_", "") for name in shown),
            "_morphology_mode": "partial",
            "sampa": "NONE",
            "preview": "100",
            _COPY_SETTING: copy,
        }
        lines = [f"#@{name}={value}" for name, value in settings.items()]
        lines.append("\t".join(["ID", *self.names.values()]))
        lines += ["\t".join([str(key), *cells.values()]) for key, cells in rows.items()]
        return "\n".join(lines) + "\n"


def parse_saved(text: str) -> tuple[str, dict[int, Cells]]:
    """The copy that EDICTOR started from, and its rows by ID."""
    copy = re.search(rf"^#@{_COPY_SETTING}=(\w+)", text, re.MULTILINE)
    table = [line.split("\t") for line in text.split("\n") if line and not line.startswith("#")]
    if not copy or not table or table[0][0] != "ID":
        raise InputError("the page holds another table than the one it was given; reload it")
    names, rows = table[0][1:], {}
    for key, *cells in table[1:]:
        if not _is_key(key) or int(key) in rows or len(cells) != len(names):
            raise InputError(f"the row with the ID '{key[:20]}' came back damaged")
        rows[int(key)] = dict(zip(names, cells, strict=True))
    return copy[1], dict(rows)


def own_keys(rows: Sequence[Row]) -> list[int] | None:
    """The IDs of the rows, if EDICTOR can use them: it needs distinct whole numbers."""
    ids = [row["ID"] for row in rows]
    return list(map(int, ids)) if all(map(_is_key, ids)) and len(set(ids)) == len(ids) else None


def _is_key(text: str) -> bool:
    return bool(re.fullmatch(r"0|[1-9][0-9]{0,8}", text))


def _words(cell: str) -> list[str]:
    # EDICTOR tidies spaces on its own, and JavaScript counts U+FEFF as one.
    return cell.replace("\ufeff", " ").split()
