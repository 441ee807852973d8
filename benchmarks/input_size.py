"""Time and memory of `numerals check` on large input: `python benchmarks/input_size.py DATA`."""

import sys
import tempfile
import zipfile
from pathlib import Path

from pages import write_block
from timing import NUMERALS, single_process

from numerals.io.corpus import load
from numerals.io.output import write_table
from numerals.limits import MAX_ROWS
from numerals.tables import Table, render

COLUMNS = ("DOCULECT", "NUMBER", "FORM", "TOKENS", "MORPHEMES", "COGIDS")


def copies(source, times):
    systems = load(source).systems
    return [
        (f"{system.language.id}_{copy}", n.number, n.form, *(n.row[c] for c in COLUMNS[3:]))
        for copy in range(times)
        for system in systems
        for n in system.numerals
    ]


def counted_to(highest):
    """A decimal language in which every fiftieth word is the next one's."""
    rows = []
    for number in range(1, highest + 1):
        digits = str(number + (number % 50 == 7))[::-1]
        ids = []
        for power, digit in reversed(list(enumerate(map(int, digits)))):
            ids += [digit, 9 + power][: 1 + bool(power)] if digit else []
        tokens = " + ".join(f"{'ptkmnslr'[n % 8]} {'ae'[n // 8]}" for n in ids)
        labels = " ".join(map(str, ids))
        rows.append(("Long", number, "", tokens, labels, labels))
    return rows


def with_empty_rows(source, target):
    """A workbook whose columns are formatted down to the last row that a spreadsheet has."""
    empty = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(1000, 2**20))
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            end = b"</sheetData>"
            new.writestr(name, old.read(name).replace(end, empty.encode() + end))


def inputs(data):
    """Each file's name and rows."""
    yield "one long list.tsv", counted_to(1000)
    yield "one long list.tsv", counted_to(10_000)
    yield "CoSiNuS tenfold.tsv", copies(data / "cosinus-99", 10)
    yield "CoSiNuS tenfold, xlsx.xlsx", copies(data / "cosinus-99", 10)
    yield "Numeralbank.tsv", copies(data / "numeralbank", 1)
    yield "Numeralbank tenfold.tsv", copies(data / "numeralbank", 10)


def cost(path, size, status=0):
    words = "check", path, "--format", "tsv"
    return [path.stem, size, *single_process(NUMERALS, *words, repeats=1, status=status)]


def costs(data, folder):
    for name, rows in inputs(data):
        write_table(folder / name, COLUMNS, rows)
        yield cost(folder / name, len(rows))
    german = copies(data / "cosinus-99/raw/done/german.tsv", 1)
    write_table(short := folder / "short.xlsx", COLUMNS, german)
    with_empty_rows(short, padded := folder / "a million empty rows, xlsx.xlsx")
    yield cost(padded, len(german))
    (refused := folder / "refused.tsv").write_text("NUMBER\tFORM\n" + "1\ta\n" * (MAX_ROWS + 1))
    yield cost(refused, MAX_ROWS + 1, status=2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found = list(costs(Path(sys.argv[1]), Path(scratch)))
    write_block("size", render(Table(("input", "rows", "CPU seconds", "MB"), found), "markdown"))
