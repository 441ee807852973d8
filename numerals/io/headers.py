"""What the columns of a table are called, and the rows that stand under a header."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from numerals.annotation import Header, Row
from numerals.errors import InputError
from numerals.io.delimited import Record, fills_columns, is_comment, lines_of
from numerals.io.text import refuse_oversized
from numerals.limits import MAX_COLUMNS

# Each of several joined files may start with one.
_BOM = "\ufeff"


class Ambiguous(NamedTuple):
    """A name that means `standard` only in a table with the column `given`, or without `unless`."""

    name: str
    standard: str
    given: str = ""
    unless: str | None = None


@dataclass(frozen=True)
class Columns:
    """The standard names of one kind of table, each with its synonyms, best first.

    A header is a line that holds at least one of `needed`; `hints` make that likelier.
    """

    synonyms: Mapping[str, Sequence[str]]
    needed: Sequence[str]
    ambiguous: Sequence[Ambiguous] = ()
    hints: Sequence[str] = ()

    def positions(self, names: Sequence[str]) -> dict[str, int]:
        """Where each column stands, under its standard name or else its own in capitals."""
        keys = [column_key(name) for name in names]
        for level in range(3):
            free = [
                key if key in self.synonyms else _spellings(name)[level]
                for key, name in zip(keys, names, strict=True)
            ]
            for standard, accepted in self._accepted.items():
                found = [key for key in accepted if key in free] if standard not in keys else []
                if found and (level == 0 or keys[free.index(found[0])] not in self._known):
                    keys[free.index(found[0])] = standard
        for name, standard, given, unless in self.ambiguous:
            if name in keys and {standard, unless}.isdisjoint(keys) and given in ("", *keys):
                keys[keys.index(name)] = standard
        return {key: position for position, key in enumerate(keys) if key}

    def fit(self, names: Sequence[str]) -> int:
        """How many standard columns a line names; 0 if it cannot be the header."""
        if self._known.isdisjoint(chain.from_iterable(map(_spellings, names))):
            return 0
        positions = self.positions(list(dict.fromkeys(names)))
        if not any(name in positions for name in self.needed):
            return 0
        return sum(name in positions for name in (*self.synonyms, *self.hints))

    @cached_property
    def _accepted(self) -> dict[str, Sequence[str]]:
        unsure = {name: [name] for name, *_ in self.ambiguous}
        return unsure | {name: (name, *others) for name, others in self.synonyms.items()}

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(chain.from_iterable(self._accepted.values()))


def column_key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.lstrip(_BOM).strip()).upper()


@lru_cache(maxsize=2**12)
def _spellings(name: str) -> tuple[str, str, str]:
    """A name as it is typed, with the words of its remark, and without: `Form (IPA)`, `Form*`."""
    plain = re.sub(r"(?:[(\[\n]| [-–#] | in the ).*|[\s*:?¹²³†]+$", "", name[:200], flags=re.S)
    words = " ".join(re.findall(r"[^\W_¹²³]+", name[:200]))
    return column_key(name[:200]), column_key(words), column_key(plain)


def likeliest_header(candidates: Iterable[Header], columns: Columns) -> Header | None:
    """The first line that names several columns; else one that names any, or a comment.

    It has the delimiter under which some line names the most.
    """
    ranked = []
    for header in candidates:
        if not header.names or header.names[0].startswith("#@"):
            continue
        first, *rest = header.names
        commented = is_comment(first) and first.strip() != "#"
        names = (first.lstrip("# ") if commented else first, *rest)
        fit = columns.fit(names)
        # "ipa" beside a number is the word for it.
        if fit > 1 or (fit and not any(name.strip().isdigit() for name in names)):
            ranked.append((fit > 1 and not commented, fit, replace(header, names=names)))
    if not ranked:
        return None
    best = max(ranked, key=lambda item: item[:2])[2]
    plain = (header for is_plain, _, header in ranked if is_plain)
    return next((header for header in plain if header.delimiter == best.delimiter), best)


def with_names(header: Header, cells: Sequence[str], columns: Columns) -> Header:
    names = [cell.strip().lstrip(_BOM) for cell in cells]
    refuse_oversized(names, header.file, header.line)
    del names[MAX_COLUMNS:]
    seen = set()
    for name in filter(None, names):
        if column_key(name) in seen:
            raise InputError(f"two columns are called {name}; rename one", header.file, header.line)
        seen.add(column_key(name))
    return replace(header, names=tuple(names), positions=columns.positions(names))


def rows_of(header: Header, found: Iterable[Record], columns: Columns) -> list[Row]:
    """Files that were joined end to end repeat their header, perhaps in another order."""
    spellings = {
        spelling
        for needed in columns.needed
        for name in (needed, *columns.synonyms.get(needed, ()))
        for spelling in (name, name.lower(), name.title())
    } | {header.typed(name) for name in columns.needed}
    spellings |= {_BOM + spelling for spelling in spellings}
    rows: list[Row] = []
    section: list[Row] = []
    for line, cells in found:
        if not "".join(cells).strip():
            continue
        if "#" in cells[0] and is_comment(cells[0]):
            is_header = columns.fit([cells[0].lstrip("# "), *cells[1:]]) > 1
            if is_header or not fills_columns(cells, header):
                continue
        if not spellings.isdisjoint(cells) and (
            tuple(cells) == header.names
            or columns.fit(cells) >= min(3, columns.fit(header.names)) > 1
        ):
            rows += _section(header, section, columns)
            header = with_names(replace(header, line=line, lines=lines_of(cells)), cells, columns)
            section = []
        else:
            section.append(Row(header, line, tuple(cells)))
    return rows + _section(header, section, columns)


def _section(header: Header, rows: list[Row], columns: Columns) -> list[Row]:
    """The rows under one header, each with a cell for each of its names."""
    names = list(header.names)
    blank = [position for position, name in enumerate(names) if not name]
    unnamed = set()
    for row in rows if blank else (row for row in rows if len(row.cells) > len(names)):
        places = chain(blank, range(len(names), len(row.cells)))
        filled = [p for p in places if p < len(row.cells) and row.cells[p].strip()]
        unnamed.update(filled)
        # In text, a cell too many may be a separator too many, which shifts the others.
        if header.delimiter and filled and filled[-1] >= len(names):
            problem = (
                f"'{row.cells[filled[-1]][:40]}' stands in column {filled[-1] + 1}, which has no "
                "header; name that column, or quote a cell that holds the separator"
            )
            raise InputError(problem, header.file, row.line)
    if unnamed:
        names += [""] * (max(unnamed) + 1 - len(names))
        names = [f"COLUMN_{p + 1}" if p in unnamed else name for p, name in enumerate(names)]
        header = with_names(replace(header, unnamed=tuple(sorted(unnamed))), names, columns)
    width = len(header.names)
    return [
        row
        if len(row.cells) == width and not unnamed
        else Row(header, row.line, (row.cells + ("",) * width)[:width])
        for row in rows
    ]
