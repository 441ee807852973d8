import codecs
import shutil
import zipfile

import openpyxl
import pytest

from numerals import InputError, load
from numerals.checks import check
from numerals.checks.repairs import fix, repairs

BROKEN = (
    "Numerals of Toy\r\n# a+b _ ǝ\r\nID;Number;Segments;Cognates;Alignment;Note\r\n"
    '1;1; k u+ t a ;1 2;;"a+b; ""ǝ""\r\nmore"\r\n\r\n'
    '2;2;"m ǝ _ n a\u0303";3 4;x\r\n'
    "3;3;+ p  a -/- + + l o: - +;5 6\r\n"
    "4;4;s e;7.0;s e"
)
MENDED = (
    "Numerals of Toy\r\n# a+b _ ǝ\r\nID;Number;Segments;Cognates;Alignment;Note\r\n"
    '1;1; k u + t a ;1 2;;"a+b; ""ǝ""\r\nmore"\r\n\r\n'
    '2;2;"m ə + n a\u0303";3 4;m ə + n a\u0303\r\n'
    "3;3;p  a + l oː;5 6\r\n"
    "4;4;s e;7;s e"
)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")],
)
def test_no_other_byte_changes(tmp_path, mark, encoding):
    path = tmp_path / "toy.csv"
    path.write_bytes(mark + BROKEN.encode(encoding))
    fix(path)
    assert path.read_bytes() == mark + MENDED.encode(encoding)
    assert check(path) == []
    assert fix(path) == []


def test_diff_shows_the_repairs_and_makes_none(toy, cli):
    toy.rows[11]["TOKENS"] = "k e+t a"
    toy.save()
    before = toy.file.read_bytes()
    _, out, _ = cli("numerals", "check", toy.root, "--diff")
    assert out.splitlines()[2:] == [
        "@@ -12 +12 @@",
        "-11\tToy\t11\tk e+t a\tten one\t10 1",
        "+11\tToy\t11\tk e + t a\tten one\t10 1",
    ]
    assert toy.file.read_bytes() == before
    status, _, messages = cli("numerals", "check", toy.root, "--fix")
    assert status == 0
    assert messages.endswith("toy.tsv.1.bak.\nrepaired 1 cell\n0 errors, 0 warnings\n")


@pytest.mark.parametrize(
    "cells",
    [
        {"TOKENS": "k e + + t a", "COGIDS": "10 3 1", "MORPHEMES": "ten three one"},
        {"TOKENS": "k/a/b e + t a"},
        {"TOKENS": "#NAME?", "ALIGNMENT": "k e + t a", "COGIDS": "", "MORPHEMES": ""},
        {"TOKENS": "k e", "ALIGNMENT": "k e + t a"},
        {"COGIDS": "10.0"},
    ],
)
def test_what_needs_judgement_is_left(toy, cells):
    toy.rows[11].update(cells)
    assert repairs(toy.save()) == []


def test_what_is_waived_is_left(toy):
    toy.rows[11]["TOKENS"] += " - ǝ/-"
    toy.etc("waivers.csv", "CODE,ITEM,REASON\nbare-gap,,Wanted\nlookalike,ǝ,Wanted\n")
    assert repairs(toy.save()) == []


def test_a_list_in_another_script_is_not_respelled(tmp_path):
    path = tmp_path / "list.tsv"
    path.write_text("NUMBER\tTOKENS\n1\tо д и н\n2\tд в а\n3\tт р и\n", "utf-8")
    assert repairs(path) == []
    assert [finding.code for finding in check(path)] == ["unknown-sound"]


def test_the_case_of_a_source_key(toy):
    toy.rows[1]["SOURCE"] = "doe2020[4, doe2020]; Doe2002"
    toy.etc("sources.bib", "@book{Doe2020, title={A}}\n")
    assert [repair.new for repair in repairs(toy.save())] == ["Doe2020[4, doe2020]; Doe2002"]


def test_a_workbook_keeps_all_but_the_repaired_cell(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "toy.xlsx"
    book.active.append(["NUMBER", "TOKENS", "NOTE"])
    book.active.append([1, " k u+t a", "k u+t a"])
    book.active["B2"].font = openpyxl.styles.Font(bold=True)
    book.create_sheet("other")["B2"] = "=1+1"
    book.save(path)
    shutil.copy(path, tmp_path / "before.zip")
    fix(path)
    sheet = openpyxl.load_workbook(path).active
    assert [cell.value for cell in sheet[2]] == [1, " k u + t a", "k u+t a"]
    assert sheet["B2"].font.bold
    with zipfile.ZipFile(tmp_path / "before.zip") as old, zipfile.ZipFile(path) as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml"]


def test_fix_needs_a_path(cli):
    assert cli("numerals", "check", "--fix")[0] == 2


def test_a_file_that_changed_since_it_was_read_is_left(toy):
    toy.rows[11]["TOKENS"] = "k e+t a"
    corpus = load(toy.save())
    del toy.rows[1]
    toy.save()
    before = toy.file.read_bytes()
    with pytest.raises(InputError, match="changed on disk"):
        fix(corpus)
    assert toy.file.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", 'NUMBER\tTOKENS\tNOTE\n1\tt "a+b\t"as heard\n'),
        ("a.csv", 'NUMBER,TOKENS\n1,p a+b i," "\n'),
        ("a.csv", 'NUMBER,TOKENS\n1,"a+b\n"\n'),
        ("a.csv", '"NUMBER","TOKENS"\n"1", " a+b "\n'),
    ],
)
def test_quotes_stay_as_they_are(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    fix(tmp_path / name)
    assert (tmp_path / name).read_text() == text.replace("a+b", "a + b")
