"""Tables of words and their inflected forms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from numerals.arrays import as_numbers
from numerals.errors import InputError
from numerals.io.delimited import read_lines
from numerals.io.headers import Columns, column_key
from numerals.io.locate import is_workbook, refuse_other_spreadsheets
from numerals.io.sigmorphon import tabbed_cells
from numerals.io.table import read_table
from numerals.text import nfc

EXAMPLE = Path(__file__).with_name("example.tsv")

# Columns that are used without being asked for, each under these names.
USUAL_NAMES = {
    "word": ("WORD", "SINGULAR", "PRESENT", "LEMMA", "BASE", "STEM", "ROOT", "INFINITIVE"),
    "form": ("FORM", "INFLECTED", "PLURAL", "PAST"),
    "gender": ("GENDER",),
    "tags": ("TAGS", "FEATURES", "MSD"),
}
ROLES = (*USUAL_NAMES, "label", "pronunciation", "frequency")

_TAGS = re.compile(r"[A-Z][^a-z\s;]*( ?; ?[^\s;]+)+")
_PLACEHOLDER = re.compile(r"[-–—?]*|#?N/A|NA|n/a")
_REMARK = re.compile(r"\s+\([^()]*\)")
# Without spaces, a tilde marks reduplication.
_BETWEEN_VARIANTS = (",", ";", "/", " ~ ")


@dataclass(frozen=True, slots=True)
class Entry:
    """A word and what is known of it. Features come from `pronunciation`, if there is one."""

    word: str
    form: str = ""
    gender: str = ""
    label: str = ""
    pronunciation: str = ""
    frequency: float = 0.0
    source: tuple[str, int] | None = field(default=None, compare=False, repr=False)
    # UniMorph's, such as "V;PST". Not in the repr, by which a sweep finds its stored work.
    tags: str = field(default="", repr=False)

    def variants(self) -> list["Entry"]:
        """An entry for each form of a cell such as "Wörter, Worte (rare)"; none for "?" or "-"."""
        if self.form.isalpha() and self.form != "NA":
            return [self]
        if self.tags:  # UniMorph gives each variant a row
            return [] if _PLACEHOLDER.fullmatch(self.form) else [self]
        text = self.form if "(" in self.word else _REMARK.sub("", self.form)
        if _PLACEHOLDER.fullmatch(text):
            return []
        if "(" in text and "(" not in self.word:
            raise self.error(f"write out the forms of '{self.form}', with commas between them")
        # A mark that the word has too belongs to the transcription.
        for mark in (mark for mark in _BETWEEN_VARIANTS if mark not in self.word):
            text = text.replace(mark, "\0")
        forms = [form for form in map(str.strip, text.split("\0")) if form]
        if any(form[0] == "-" != self.word[0] for form in forms):
            raise self.error(f"'{self.form}' is only an ending; write the whole form")
        return [self] if forms == [self.form] else [replace(self, form=form) for form in forms]

    def error(self, problem: object) -> InputError:
        return InputError(str(problem), *self.source or ())


def tag_set(tags: str) -> frozenset[str]:
    return frozenset(tag.strip() for tag in tags.upper().split(";")) - {""}


def read_entries(path: str | Path, *, required: bool = True, **columns: str | None) -> list[Entry]:
    """Read a table, or UniMorph's three columns. Keywords name a field's column: `label="class"`.

    Named columns must exist, or with `required=False` only that of the word.
    """
    if unknown := columns.keys() - {*ROLES}:
        raise TypeError(f"an entry has no field {min(unknown)}; choose from {', '.join(ROLES)}")
    if not any(columns.values()) and (unimorph := _read_unimorph(Path(path))):
        return unimorph
    named = {role: (column_key(name),) for role, name in columns.items() if name}
    taken = {name for (name,) in named.values()}
    names = {role: [n for n in usual if n not in taken] for role, usual in USUAL_NAMES.items()}
    wanted = {**names, **named}
    known = {name: () for choices in wanted.values() for name in choices}
    rows = read_table(Path(path), Columns(known, wanted["word"]))
    if not rows:
        raise InputError("has no words below its header", path)
    entries, header, places = [], None, {}
    for row in rows:
        if row.header is not header:
            header = row.header
            found = ((role, header.positions.get(n)) for role in wanted for n in wanted[role][::-1])
            places = {role: place for role, place in found if place is not None}
            if "tags" in places.keys() - named and not _TAGS.fullmatch(row.cells[places["tags"]]):
                del places["tags"]
            if required and (missing := named.keys() - places.keys()):
                problem = f"has no column {columns[min(missing)]}, only {', '.join(header.names)}"
                raise InputError(problem, path, header.line)
        cells = {r: nfc(row.cells[p].strip()) for r, p in places.items()}
        count = cells.pop("frequency", "")
        frequency = float(as_numbers([count])[0]) if count else 0.0
        if not frequency >= 0:
            raise InputError(f"the frequency '{count}' is not a plain number", path, row.line)
        if not cells["word"]:
            raise InputError("the word is missing; fill it in or remove the row", path, row.line)
        entries.append(Entry(**cells, frequency=frequency, source=(str(path), row.line)))
    return entries


def _read_unimorph(path: Path) -> list[Entry]:
    """Lemma, form and tags, with no header. The shared tasks also put the form last, or omit it."""
    refuse_other_spreadsheets(path)
    lines = [] if is_workbook(path) else read_lines(path)
    rows = (
        (number, tabbed_cells(nfc(line)))
        for number, line in enumerate(lines, 1)
        if line.strip(' \t\r\n"') and not line.startswith("# ")
    )
    first = next((row for row in rows if any(row[1][1:])), (0, []))
    if (place := _tags_place(first[1])) is None:
        return []
    entries = []
    for number, cells in chain([first], rows):
        word, *rest = [*cells, ""]
        if len(cells) <= place or not (word and cells[place][:1].isupper()):
            raise InputError("needs a lemma, a form and tags, with tabs between", path, number)
        entries.append(Entry(word, rest[2 - place], source=(str(path), number), tags=cells[place]))
    return entries


def _tags_place(cells: Sequence[str]) -> int | None:
    return next((place for place in (2, 1) if _TAGS.fullmatch("".join(cells[place:][:1]))), None)
