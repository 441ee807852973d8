"""Time and memory of `numerals check` at the usual size and at ten times that.

python benchmarks/input_size.py DATA
"""

import argparse
import tempfile
import zipfile
from pathlib import Path

from pages import machine, write_block
from timing import NUMERALS, single_process

from numerals.io.corpus import load
from numerals.io.output import write_table
from numerals.limits import MAX_FILE_BYTES, MAX_ROWS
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


def write_inputs(data, folder):
    tables = {
        "one language, 1-99.tsv": lambda: copies(data / "cosinus-99/raw/done/german.tsv", 1),
        "one language, 1-99.xlsx": lambda: copies(data / "cosinus-99/raw/done/german.tsv", 1),
        "one made-up language, 1-1,000.tsv": lambda: counted_to(1000),
        "one made-up language, 1-10,000.tsv": lambda: counted_to(10_000),
        "cosinus-99.tsv": lambda: copies(data / "cosinus-99", 1),
        "cosinus-99 ten times.tsv": lambda: copies(data / "cosinus-99", 10),
        "cosinus-99.xlsx": lambda: copies(data / "cosinus-99", 1),
        "cosinus-99 ten times.xlsx": lambda: copies(data / "cosinus-99", 10),
        "Numeralbank.tsv": lambda: copies(data / "numeralbank", 1),
        "Numeralbank ten times.tsv": lambda: copies(data / "numeralbank", 10),
    }
    sizes = {}
    for name, make in tables.items():
        rows = make()
        write_table(folder / name, COLUMNS, rows)
        sizes[name] = len(rows)
    padded = "one language and a million empty rows.xlsx"
    with_empty_rows(folder / "one language, 1-99.xlsx", folder / padded)
    sizes[padded] = sizes["one language, 1-99.xlsx"]
    (folder / "refused: too many rows.tsv").write_text("NUMBER\tFORM\n" + "1\ta\n" * (MAX_ROWS + 1))
    with (folder / "refused: too large.tsv").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    return sizes | {"refused: too many rows.tsv": MAX_ROWS + 1, "refused: too large.tsv": None}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds cosinus-99 and numeralbank")
    data = parser.parse_args().data
    rows = [
        (
            "cldf --help, for comparison",
            "",
            None,
            *single_process(NUMERALS.with_name("cldf"), "--help"),
        )
    ]
    with tempfile.TemporaryDirectory() as folder:
        for name, size in write_inputs(data, Path(folder)).items():
            path, runs = Path(folder, name), 3 if (size or 0) < 5000 else 1
            status = 2 if name.startswith("refused") else 0
            words = "check", path, "--format", "tsv"
            usage = single_process(NUMERALS, *words, repeats=runs, status=status)
            rows.append((path.stem, path.suffix[1:], size, *usage))
    table = Table(("input", "kind", "rows", "CPU seconds", "MB"), rows, notes=[machine() + "."])
    write_block("size", render(table, "markdown"))


if __name__ == "__main__":
    main()
