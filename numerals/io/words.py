"""Reading a table of words, where what the cells hold also decides what a column is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from numerals.annotation import Row
from numerals.annotation.numbers import labelled_number
from numerals.errors import Severity
from numerals.io.columns import CONCEPT_NAMES, INDEX_NAMES, NUMBER_NAMES, WORDS
from numerals.io.formats import is_workbook
from numerals.io.layouts import mostly_numbers, rearranged
from numerals.io.numbering import only_counts_rows
from numerals.io.sigmorphon import read_sigmorphon
from numerals.io.table import Notify, column_key, read_table

_TOTAL = re.compile(
    r"(?:(?:grand|sub)[ -]?)?(?:totals?|totale?|sum|summe|gesamt\w*|count|average|итого|всего)\b.*",
    re.I,
)
_WORD_COLUMNS = ("FORM", "VALUE", "IPA", "TOKENS")


def read_words(path: Path, notify: Notify = lambda _: None) -> list[Row]:
    """A row for each word, whatever the layout. `notify` hears of what is left out or decided."""
    if not is_workbook(path) and (rows := read_sigmorphon(path)):
        return rows
    rows = read_table(path, WORDS, notify, rearranged)
    return [
        row
        for _, table in groupby(rows, lambda row: row.header)
        for row in _settled(list(table), notify)
    ]


def _settled(rows: list[Row], notify: Notify) -> list[Row]:
    rows = _with_number_column(rows)
    rows = _without_footer(rows)
    if not rows:
        return rows
    header = rows[0].header
    concept = next((key for key in ("CONCEPT", *CONCEPT_NAMES) if key in header.positions), "")
    has_both = concept and "NUMBER" in header.positions and not header.has_parameter_ids
    if has_both and only_counts_rows([(row["NUMBER"], row[concept]) for row in rows]):
        message = f"only counts the rows, so the numbers are taken from {header.typed(concept)}"
        notify(header.finding("NUMBER", "running-number", message, Severity.WARNING))
        rows = _renamed(rows, {"NUMBER": "RUNNING_NUMBER", concept: "CONCEPT"})
    # One ID beside several morphemes is the cognate set of the whole word.
    for key in ("COGID", "COGNATE") if "COGIDS" not in header.positions else ():
        if key in header.positions and any(re.fullmatch(r"\d+( +\d+)+", r[key]) for r in rows):
            return _renamed(rows, {key: "COGIDS"})
    return rows


def _with_number_column(rows: list[Row]) -> list[Row]:
    """Finds the numbers under a name that could mean something else, such as Value or No."""
    header = rows[0].header
    positions, keys = header.positions, {}
    is_guessed = {c: column_key(header.typed(c)) for c in ("NUMBER", "CONCEPT") if c in positions}
    if is_guessed.get("NUMBER") == "NUMERAL" and not _has_numbers(rows, "NUMBER"):
        keys["NUMBER"] = "NUMERAL" if "FORM" in positions else "FORM"
    elif "NUMBER" in positions:
        return rows
    has_concepts = "CONCEPT" in positions and is_guessed["CONCEPT"] not in CONCEPT_NAMES
    for key in ("VALUE", *NUMBER_NAMES, *(() if has_concepts else INDEX_NAMES)):
        is_spare = any(c in positions or c in keys.values() for c in _WORD_COLUMNS if c != key)
        if key in positions and is_spare and _has_numbers(rows, key):
            if "CONCEPT" in positions and not has_concepts:
                keys["CONCEPT"] = is_guessed["CONCEPT"]
            return _renamed(rows, keys | {key: "NUMBER"})
    return rows


def _has_numbers(rows: Sequence[Row], key: str) -> bool:
    return mostly_numbers([row[key] for row in rows], digits=key != "NUMBER")


def _renamed(rows: list[Row], keys: dict[str, str]) -> list[Row]:
    old = rows[0].header
    header = replace(old, positions={keys.get(k, k): at for k, at in old.positions.items()})
    return [Row(header, row.line, row.cells) for row in rows]


def _without_footer(rows: list[Row]) -> list[Row]:
    """Totals may stand under each language, and notes under the last."""
    if {"NUMBER", "CONCEPT"}.isdisjoint(rows[0].header.positions):
        return rows
    end = len(rows)
    while end > 1 and (_is_total(rows[end - 1]) or _is_note(rows[end - 1], rows[end - 2])):
        end -= 1
    columns = [rows[0].header.positions.get(column) for column in _WORD_COLUMNS]
    first = next(position for position in columns if position is not None)
    return [row for row in rows[:end] if row.cells[first][:1].isalpha() or not _is_total(row)]


def _is_total(row: Row) -> bool:
    words = [row[column] for column in _WORD_COLUMNS if re.search(r"[^\W\d]", row[column])]
    if any(word.casefold().rstrip(":") not in ("total", "totals") for word in words):
        return False
    labels = (row["ID"], row["DOCULECT"], row["NUMBER"], row["CONCEPT"], *words)
    is_counted = any(cell.strip().isdigit() for cell in _word_cells(row))
    return any(map(_TOTAL.fullmatch, labels)) or (is_counted and not any(labels))


def _word_cells(row: Row) -> Iterator[str]:
    return (row[column] for column in _WORD_COLUMNS)


def _is_note(row: Row, above: Row) -> bool:
    filled = [cell.strip() for cell in row.cells if cell.strip()]
    if not re.search(r"[^\W\d]", "".join(filled)):
        # Sums and counts without a label.
        return any(cell.isdigit() and cell != "0" for cell in _word_cells(row))
    if labelled_number(row[row.number_column]) is not None:
        return False
    is_apart = row.line > above.line + 1
    is_labelled = bool(re.match(r"[^\W\d][\w ]*(?::$|: | ?= ?\d)", filled[0]))
    if len(filled) > 1:
        return is_labelled and len(filled) == 2 and filled[0].endswith(":")
    return is_labelled or (" " in filled[0] and (is_apart or not any(_word_cells(row))))
