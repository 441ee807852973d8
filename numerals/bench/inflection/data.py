"""The files of an inflection data folder, and seeded splits of them."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from numerals.annotation import Row
from numerals.arrays import Floats, as_numbers
from numerals.errors import InputError
from numerals.io.headers import Columns
from numerals.io.table import read_table
from numerals.mbl.inflection import Entry, Features, read_entries
from numerals.mbl.vectors import Vectors

Item = TypeVar("Item")

MIN_NOUNS = 100


def data_file(folder: Path, name: str) -> Path:
    for path in (folder / name, folder / "inflection" / name):
        if path.is_file():
            return path
    raise InputError(f"has no file {name}; docs/inflection.md lists the files needed", folder)


@lru_cache(maxsize=4)
def nouns(path: Path, pronounced: bool) -> list[Entry]:
    """The rows of a plural lexicon that are complete."""
    sounds = "singular_ipa" if pronounced else None
    entries = read_entries(path, label="class", pronunciation=sounds, frequency="freq_singular")
    entries = [e for e in entries if e.label and e.form and (e.pronunciation or not pronounced)]
    if len(entries) < MIN_NOUNS:
        raise InputError(f"has {len(entries)} complete rows; a study needs {MIN_NOUNS}", path)
    return entries


def dutch_nouns(folder: Path) -> list[Entry]:
    return nouns(data_file(folder, "nld_plural.tsv"), True)


def german_nouns(folder: Path) -> list[Entry]:
    return nouns(data_file(folder, "deu_plural.tsv"), False)


def judgements(folder: Path, name: str, *columns: str) -> list[Row]:
    path = data_file(folder, name)
    rows = read_table(path, Columns(dict.fromkeys(columns, ()), columns))
    if not rows or not all(column in rows[0].header.positions for column in columns):
        raise InputError(f"needs rows with the columns {', '.join(columns).lower()}", path)
    return rows


def numbers(rows: Sequence[Row], column: str) -> Floats:
    values = as_numbers([row[column] for row in rows])
    if np.isnan(values).any():
        row = rows[int(np.isnan(values).argmax())]
        raise row.refusal(f"{row.header.typed(column)} must be a number")
    return values


def shuffled(items: Sequence[Item], seed: int) -> list[Item]:
    return [items[index] for index in np.random.default_rng(seed % 2**32).permutation(len(items))]


def vectors(entries: Sequence[Entry], features: Features) -> Vectors:
    return Vectors.of(
        [features.vector(e, "ipa" if e.pronunciation else "spelling") for e in entries]
    )


def labels(entries: Sequence[Entry]) -> NDArray[Any]:
    return np.array([entry.label for entry in entries], object)
