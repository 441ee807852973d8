import csv
import datetime
import io
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from numerals.errors import DataError, InputError
from numerals.io import text
from numerals.io.columns import WORDS
from numerals.io.corpus import load
from numerals.io.patch import Patch, patched
from numerals.io.table import read_table

ROWS = [
    ["DOCULECT", "NUMBER", "TOKENS", "COGIDS", "NOTE"],
    ["Toy", "1", "a n", "1", 'a "bare", note; here'],
    ["Toy", "2", "-/ə + t a", "2 3", ""],
    ["Zed", "1", "ʃ i", "1", ""],
]
CLEAN = "".join("\t".join(row) + "\n" for row in ROWS)


def words(path):
    return [
        (system.language.id, n.number, n.annotation.tokens, n.annotation.cognates, n.row["NOTE"])
        for system in load(path).systems
        for n in system.numerals
    ]


def delimited(rows, delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    return stream.getvalue()


def workbook(path, rows, merged=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if merged:
        book.active.merge_cells(merged)
    book.save(path)
    return path


EXPECTED = [
    ("Toy", 1, "a n", (1,), 'a "bare", note; here'),
    ("Toy", 2, "-/ə + t a", (2, 3), ""),
    ("Zed", 1, "ʃ i", (1,), ""),
]
SAVED = {
    "clean": CLEAN.encode(),
    "commas": delimited(ROWS, ",").encode(),
    "semicolons": ("sep=;\n" + delimited(ROWS, ";")).encode("utf-8-sig"),
    "unicode text": delimited(ROWS, "\t").encode("utf-16"),
    "old line ends": CLEAN.replace("\n", "\r").encode(),
    "another order": delimited([row[::-1] for row in ROWS], "\t").encode(),
    "synonyms": delimited(
        [["Language", "number ", "Segments", "Cognates", "Notes"], *ROWS[1:]], ","
    ).encode(),
    "title": f"Number words, form by form\n\n{CLEAN}".encode(),
    "comments": f"#@basics=DOCULECT|TOKENS\n# ID,NUMBER,FORM,TOKENS\n{CLEAN}#@a=b\n".encode(),
    "header in a comment": f"# {CLEAN}".encode(),
    "blank and short rows": CLEAN.replace("\t\n", "\n\t\t\n\n").encode(),
    "language named once": CLEAN.replace("Toy\t2", "\t2").encode(),
    "labels without words": f"{CLEAN}Zed\nZed\t\t\n".encode(),
    "index column": delimited([[n or "", *row] for n, row in enumerate(ROWS)], ",").encode(),
    "joined files": (
        delimited(ROWS[:3], "\t") + delimited([ROWS[0][::-1], ROWS[3][::-1]], "\t")
    ).encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_text_as_people_save_it(tmp_path, name):
    (tmp_path / "list.csv").write_bytes(SAVED[name])
    assert words(tmp_path / "list.csv") == EXPECTED


def test_a_workbook_with_a_title_typed_numbers_and_merged_cells(tmp_path):
    rows = [["Title"], [], ROWS[0], ["Toy", 1.0, "a n", 1, ROWS[1][4]], ROWS[2], ROWS[3]]
    path = workbook(tmp_path / "list.xlsx", rows, merged="A4:A5")
    assert words(path) == EXPECTED
    assert [row.line for row in read_table(path, WORDS)] == [4, 5, 6]


def test_a_number_merged_over_its_two_words(tmp_path):
    rows = [["Number", "Form"], [1, "an"], [None, "en"], [2, "ta"]]
    corpus = load(workbook(tmp_path / "list.xlsx", rows, merged="A2:A3"))
    assert [numeral.number for numeral in corpus.numerals()] == [1, 1, 2]


def test_sheets_name_their_languages_only_where_there_are_several(tmp_path):
    path = workbook(tmp_path / "list.xlsx", [["Number", "Form"], [1, "an"]])
    book = openpyxl.load_workbook(path)
    book.create_sheet("notes").append(["Form", "the word as spelled"])
    book.save(path)
    assert [system.language.id for system in load(path).systems] == ["list"]
    book.copy_worksheet(book.active).title = "Zed"
    book.save(path)
    assert [system.language.id for system in load(path).systems] == ["Sheet", "Zed"]


def test_a_formula_without_a_result_is_not_an_empty_cell(tmp_path):
    path = workbook(tmp_path / "list.xlsx", [["Number", "Form"], [1, "an"], [2, "=B2&B2"]])
    with pytest.raises(InputError, match=r"list\.xlsx:3: cell B3 .* no result"):
        load(path)


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        (2, "#NAME?", "formula"),
        (2, "#¿NOMBRE?", "formula"),
        (3, datetime.datetime(2027, 2, 3), "date"),
        (3, "02. Mär", "date"),
        (3, 2.3, "decimal"),
        (3, "2.0", "decimal"),
    ],
)
def test_no_command_reads_a_spreadsheets_damage_as_data(tmp_path, cli, column, cell, cause):
    rows = [list(row) for row in ROWS]
    rows[2][column] = cell
    path = workbook(tmp_path / "list.xlsx", rows)
    with pytest.raises(DataError, match=rf"list\.xlsx:3: .*a spreadsheet has .*{cause}"):
        load(path)
    status, _, messages = cli("numerals", "stats", path)
    assert status == 1
    assert cause in messages


def test_a_column_without_a_header_is_kept_and_reported(tmp_path, cli):
    path = workbook(tmp_path / "list.xlsx", [["Number", "Form"], [1, "an", None, "rare"]])
    assert read_table(path, WORDS)[0]["COLUMN_4"] == "rare"
    assert "unnamed-column" in cli("numerals", "check", path)[1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "NUMBER\tFORM\n1\tan\n2\tzwö\n".encode("cp1252"), "a.tsv:3: is not UTF-8"),
        ("a.tsv", "NUMBER\tFORM\n".encode("utf-16-le"), "a.tsv:1: holds zero bytes"),
        ("a.csv", b"NUMBER,FORM\n1,an, en\n", "a.csv:2: .* has no header"),
        ("a.csv", b'NUMBER,FORM\n1,"an\n2,ta\n', "a.csv:2: a quote"),
        ("a.csv", b"NUMBER,FORM,form\n", "two columns"),
        ("a.csv", b"1,an\n", "no header"),
        ("a.csv", b"NUMBER,FORM\n", "no rows"),
        ("a.csv", b"LANGUAGE,FORM\nA,a\nA,e\n,i\nB,o\n", "a.csv:4: LANGUAGE is empty"),
        ("a.csv", b"FORM" + b",x" * 600, "more than 500 columns"),
        ("a.xlsx", b"NUMBER,FORM\n", "no readable workbook"),
        ("a.ods", b"", "save it as xlsx"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load(tmp_path / name)


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_FILE_BYTES"])
def test_limits(tmp_path, monkeypatch, limit):
    (tmp_path / "list.tsv").write_text(CLEAN, "utf-8")
    workbook(tmp_path / "list.xlsx", ROWS)
    monkeypatch.setattr(text, limit, 2)
    for name in ("list.tsv", "list.xlsx"):
        with pytest.raises(InputError, match=r"more than .* split it"):
            load(tmp_path / name)


CELLS = st.text('aə "\n,;', max_size=6)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4), st.sampled_from("\t,;"), CELLS)
def test_cells_that_csv_wrote_are_read_and_replaced(tmp_path_factory, cells, delimiter, new):
    # A cell with a line break and as many separators as a row is taken for a stray quote.
    rows = [
        [str(n), *(c.replace(delimiter, "") if "\n" in c else c for c in pair)]
        for n, pair in enumerate(cells)
    ]
    content = delimited([["NUMBER", "FORM", "NOTE"], *rows], delimiter)
    path = tmp_path_factory.mktemp("cells") / "list.csv"
    path.write_bytes(content.encode())
    read = read_table(path, WORDS)
    assert [[row["FORM"], row["NOTE"]] for row in read] == [
        [c.strip() for c in r[1:]] for r in rows
    ]
    rows[-1][2] = new
    replaced = patched(content, Patch({read[-1]: {"NOTE": new}}))
    again = list(csv.reader(io.StringIO(replaced, newline=""), delimiter=delimiter))[1:]
    assert [[c.strip() for c in row] for row in again] == [[c.strip() for c in row] for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        "NUMBER,FORM\n1,pa\nNOTE,FORM,NUMBER,SOURCE\n,ti,2,\n",
        "\ufeffFORM,NUMBER\npa,1\n\ufeffFORM,NUMBER\nti,2\n",
        'NUMBER,"Speaker\r\nname",FORM\r\n1,x,pa\r\n2,y,ti\r\n',
        'NUMBER\tFORM\t"NOTE\n1\tpa\t\n2\tti\t\n',
        "Number, form and so on\nNumber, Form\nNUMBER\tFORM\tNOTE\n1\tpa\n2\tti\n",
    ],
)
def test_joined_files_and_wrapped_names(tmp_path, text):
    (path := tmp_path / "list.csv").write_bytes(text.encode())
    rows = read_table(path, WORDS)
    assert [(row["NUMBER"], row["FORM"]) for row in rows] == [("1", "pa"), ("2", "ti")]


def test_a_sheet_that_nearly_has_a_header_is_named(tmp_path, caplog):
    book = openpyxl.Workbook()
    sheets = ("A Number Form", "B Count Form", "C Number Wrods", "About Who When")
    for title, *names in map(str.split, sheets):
        sheet = book.create_sheet(title)
        sheet.append(names)
        sheet.append([1, "pa"])
    book.save(tmp_path / "book.xlsx")
    assert len(read_table(tmp_path / "book.xlsx", WORDS)) == 1
    assert re.findall(r"sheet (\w+): is not read", caplog.text) == ["B", "C"]
