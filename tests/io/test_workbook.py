import datetime
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from numerals import DataError, InputError, check, load


def raised(text):
    return TextBlock(InlineFont(vertAlign="superscript"), text)


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    book.active.append(["Number", "Form", "Note"])
    book.active.append([1, "mek"])
    return book


def saved(book, folder, replacements=()):
    book.save(folder / "first.xlsx")
    with (
        zipfile.ZipFile(folder / "first.xlsx") as old,
        zipfile.ZipFile(folder / "toy.xlsx", "w") as new,
    ):
        for name in old.namelist():
            content = old.read(name).decode()
            for before, after in replacements:
                content = content.replace(before, after)
            new.writestr(name, content)
    return folder / "toy.xlsx"


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        (CellRichText("k", raised("h"), "a", raised("w")), "kʰaʷ"),
        (CellRichText(raised("ŋ"), "ga", raised("35")), "ᵑga³⁵"),
        (CellRichText("ga", TextBlock(InlineFont(vertAlign="subscript"), "21")), "ga₂₁"),
        (CellRichText(TextBlock(InlineFont(strike=True), "siw "), "siv"), "siv"),
        ("one_x000D_\ntwo _x005F_x0041_", "one\r\ntwo _x0041_"),
        (datetime.date(2021, 3, 4), "2021-03-04"),
        (0.1 + 0.2, "0.3"),
        (1e18, "1000000000000000000"),
        (True, "TRUE"),
    ],
)
def test_a_cell_is_read_as_it_looks(book, tmp_path, cell, shown):
    book.active["C2"] = cell
    assert next(load(saved(book, tmp_path)).numerals()).row["NOTE"] == shown


def test_a_row_that_is_struck_out_is_gone(book, tmp_path):
    book.active.append([2, "dural"])
    for cell in book.active[2]:
        cell.font = Font(strike=True)
    assert [(n.row.line, n.form) for n in load(saved(book, tmp_path)).numerals()] == [(3, "dural")]


def test_a_word_that_became_a_date_is_damage(book, tmp_path):
    book.active.append([7, datetime.date(2021, 9, 1)])
    with pytest.raises(DataError, match=r":3: Form: .* turned this word into the date"):
        load(saved(book, tmp_path))


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_named_and_not_read(book, tmp_path, caplog, state):
    private = book.copy_worksheet(book.active)
    private.title, private.sheet_state = "Private", state
    path = saved(book, tmp_path)
    assert [system.language.id for system in load(path).systems] == ["toy"]
    assert "Private: is hidden" in caplog.text
    assert [found.code for found in check(path)] == ["unread-sheet"]


@pytest.mark.parametrize(("kind", "key", "line"), [("row", 2, 2), ("column", "C", 1)])
def test_hidden_rows_and_columns_are_read_and_named(book, tmp_path, kind, key, line):
    getattr(book.active, f"{kind}_dimensions")[key].hidden = True
    path = saved(book, tmp_path)
    assert [numeral.form for numeral in load(path).numerals()] == ["mek"]
    assert [(found.line, found.code) for found in check(path)] == [(line, "hidden-cells")]


def test_strict_ooxml_is_named(book, tmp_path):
    usual = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    path = saved(book, tmp_path, [(usual, "http://purl.oclc.org/ooxml/spreadsheetml/main")])
    with pytest.raises(InputError, match=r"Strict OOXML.*save it as"):
        load(path)


def test_merged_cells_are_found_behind_empty_rows(book, tmp_path):
    book.active.append([None, "mak"])
    book.active.merge_cells("A2:A3")
    empty = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(4, 9000))
    path = saved(book, tmp_path, [("</sheetData>", f"{empty}</sheetData>")])
    assert [(n.number, n.form) for n in load(path).numerals()] == [(1, "mek"), (1, "mak")]
