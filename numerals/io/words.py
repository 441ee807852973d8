"""Reading a table of words, where what the cells hold also decides what a column is."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from numerals.annotation import Header, Row
from numerals.errors import InputError
from numerals.io.columns import CONCEPT_NAMES, INDEX_NAMES, NUMBER_NAMES, WORDS
from numerals.io.headers import column_key, with_names
from numerals.io.layouts import mostly_numbers, rearranged
from numerals.io.locate import is_workbook
from numerals.io.margins import without_margins
from numerals.io.numbering import are_literal, only_counts_rows
from numerals.io.sigmorphon import read_sigmorphon
from numerals.io.table import Notify, read_table
from numerals.io.text import refuse_oversized

Pairs = Mapping[Any, str] | Iterable[tuple[int | str, str]]


def read_words(path: Path, notify: Notify = lambda _: None) -> list[Row]:
    """A row for each word, whatever the layout. `notify` hears of what is left out or decided."""
    if not is_workbook(path) and (rows := read_sigmorphon(path)):
        return rows
    rows = read_table(path, WORDS, notify, partial(rearranged, notify=notify))
    rows = [row for table in _tables(rows) for row in _beside_values(table, notify)]
    _refuse_stacked_lists(rows)
    return [row for table in _tables(rows) for row in _settled(table, notify)]


def pair_rows(pairs: Pairs) -> list[Row]:
    if not isinstance(pairs, Iterable):
        raise InputError(f"cannot read {pairs!r}; give a path, a draft or (number, word) pairs")
    cells = []
    for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
        match pair:
            case (number, str() | None as word):
                cells.append(("Unnamed", "" if number is None else str(number), word or ""))
            case _:
                raise InputError(f"{pair!r:.60} is no (number, word) pair; write (1, 'one')")
    if not cells:
        raise InputError("no words were given; give (number, word) pairs such as (1, 'one')")
    return rows_under("<words>", ("DOCULECT", "NUMBER", "FORM"), cells)


def rows_under(label: str, names: Sequence[str], cells: Iterable[Sequence[str]]) -> list[Row]:
    """The rows of a table that is in no file; `label` stands for one in messages."""
    header = with_names(Header(label, 1, (), {}), names, WORDS)
    rows = [Row(header, line, tuple(row)) for line, row in enumerate(cells, 2)]
    for row in rows:
        refuse_oversized(row.cells, label, row.line)
    return rows


def _tables(rows: list[Row]) -> Iterator[list[Row]]:
    return (list(table) for _, table in groupby(rows, lambda row: row.header))


def _beside_values(rows: list[Row], notify: Notify) -> list[Row]:
    """Where Value holds the numbers and no column is named for words, each is a language."""
    header = rows[0].header
    if header.positions.keys() & WORDS.needed != {"VALUE"} or not _has_numbers(rows, "VALUE"):
        return rows
    records = [(row.line, list(row.cells)) for row in rows]
    return rearranged(header, [(header.line, list(header.names)), *records], notify) or rows


def _settled(rows: list[Row], notify: Notify) -> list[Row]:
    if not (rows := without_margins(_with_number_column(rows))):
        return rows
    _refuse_three_decimals(rows)
    header = rows[0].header
    for key in header.positions if "(" in header.typed("FORM") else ():
        if key.startswith(("FORM_(", "WORD_(")):
            message = (
                f"is only carried along, since {header.typed('FORM')} has the words; "
                "give each word a row, or name the columns after their languages"
            )
            notify(header.warning(key, "unnamed-column", message))
    return _with_language_column(_with_cognate_column(_without_running_number(rows, notify)))


def _refuse_stacked_lists(rows: Sequence[Row]) -> None:
    """A line that heads a second list may name a language, but also ordinals or a classifier."""
    started = set()
    for index, row in enumerate(rows if rows and not rows[0]["DOCULECT"] else ()):
        if row["NUMBER"] == "1":
            title, *rest = map(str.strip, rows[index - 1].cells)
            if row.header.part in started and not (any(rest) or title.isdigit()):
                problem = f"the numbers start again under '{title}'; add a column Language"
                raise rows[index - 1].refusal(problem)
            started.add(row.header.part)


def _refuse_three_decimals(rows: Sequence[Row]) -> None:
    first = [row["NUMBER"] for row in rows[:3]]
    if [cell.replace(",", ".") for cell in first] == ["1.000", "2.000", "3.000"]:
        problem = f"'{first[0]}' could be one or a thousand; write 1 or 1000"
        raise rows[0].refusal(problem)


def _without_running_number(rows: list[Row], notify: Notify) -> list[Row]:
    header = rows[0].header
    concept = next((key for key in ("CONCEPT", *CONCEPT_NAMES) if key in header.positions), "")
    if not concept or "NUMBER" not in header.positions or header.has_parameter_ids:
        return rows
    pairs = [(row["NUMBER"], row[concept]) for row in rows]
    first = (row[concept] for row in rows if row["DOCULECT"] == rows[0]["DOCULECT"])
    is_arithmetic = concept != "CONCEPT" and any(gloss[:1].isdigit() for _, gloss in pairs)
    if not is_arithmetic and only_counts_rows(pairs) and not are_literal(first):
        message = f"only counts the rows, so the numbers are taken from {header.typed(concept)}"
        notify(header.warning("NUMBER", "running-number", message))
        rows = _renamed(rows, {"NUMBER": "RUNNING_NUMBER", concept: "CONCEPT"})
    return rows


def _with_cognate_column(rows: list[Row]) -> list[Row]:
    """One ID for each word, however many morphemes it has, is the cognate set of the whole word."""
    header = rows[0].header
    key = next((k for k in ("COGIDS", "COGID", "COGNATE") if k in header.positions), None)
    if key is None or column_key(header.typed(key)) == "COGIDS":
        return rows
    if any(re.fullmatch(r"\d+( +\d+)+", row[key]) for row in rows):
        return _renamed(rows, {key: "COGIDS"}) if key != "COGIDS" else rows
    compounds = sum("+" in row["TOKENS"] and row[key].isdigit() for row in rows)
    return _renamed(rows, {"COGIDS": "WORD_COGID"}) if compounds > 1 else rows


def _with_language_column(rows: list[Row]) -> list[Row]:
    """A dialect or code that each row has, and not all alike, tells the lists apart."""
    for key in () if "DOCULECT" in rows[0].header.positions else ("DIALECT", "GLOTTOCODE"):
        if "" not in (names := {row[key] for row in rows}) and len(names) > 1:
            return _renamed(rows, {key: "DOCULECT"})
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
        is_spare = any(c in positions or c in keys.values() for c in WORDS.needed if c != key)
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
