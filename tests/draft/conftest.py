import csv

import pytest

from numerals.io.output import write_table

UNITS = ["mek", "dural", "siv", "kanto", "pelu", "rosh", "tabin", "gwel", "nuzo"]


def decimal(number):
    """A regular invented language: 23 is `duralfasi ja siv`."""
    tens, unit = divmod(number, 10)
    head = "" if not tens else "fasi" if tens == 1 else f"{UNITS[tens - 1]}fasi"
    return " ja ".join(filter(None, [head, UNITS[unit - 1] if unit else ""]))


@pytest.fixture
def table(tmp_path):
    """Write rows, given as dicts or as a mapping from number to form, and return the path."""

    def write(rows, name="list.tsv"):
        if isinstance(rows, dict):
            rows = [{"NUMBER": number, "FORM": form} for number, form in rows.items()]
        columns = list(dict.fromkeys(column for row in rows for column in row))
        write_table(tmp_path / name, columns, [[row.get(c, "") for c in columns] for row in rows])
        return tmp_path / name

    return write


@pytest.fixture
def regular():
    return {number: decimal(number) for number in range(1, 100)}


@pytest.fixture
def read():
    def rows(path):
        with path.open(encoding="utf-8", newline="") as stream:
            return list(csv.DictReader(stream, delimiter="\t"))

    return rows
