import csv
import io
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font

from numerals.errors import InputError
from numerals.io.corpus import load
from numerals.io.draft import Draft
from numerals.io.output import write_table
from numerals.io.patch import Patch
from numerals.io.replace import ChangedOnDisk, Original
from numerals.io.workbook_writer import with_cells

LIST = "NUMBER\tFORM\n1\tmek\n2\tdural\n3\tsiv\n"


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "list.tsv").write_text(LIST)
    return path


@pytest.fixture
def workbook(tmp_path):
    book = Workbook()
    sheet = book.active
    for row in [["Words of the coast"], [], ["Number", "Word", "Speaker"]]:
        sheet.append(row)
    for number, form in enumerate(["mek", "dural", "siv"], 1):
        sheet.append([number, form, "A"])
    sheet["B4"].comment, sheet["B5"].font = Comment("ask again", "me"), Font(bold=True)
    chart = BarChart()
    chart.add_data(Reference(sheet, 1, 4, 1, 6))
    book.create_sheet("diary").add_chart(chart)
    book["diary"]["A1"] = "It rained."
    book.save(path := tmp_path / "list.xlsx")
    return path


def drafted(path):
    """A draft that cuts each word into its letters."""
    corpus = load(path)
    sources = tuple(numeral.row for numeral in corpus.numerals())
    rows = tuple((row["NUMBER"], row["FORM"], " ".join(row["FORM"]), "") for row in sources)
    return Draft(("NUMBER", "FORM", "TOKENS", "PROVENANCE"), rows, (), corpus.files(), sources)


def everything(original):
    one, two, _ = original.rows
    return Patch(
        changed={one: {"FORM": "mɛk", "TOKENS": "m ɛ k"}},
        deleted={two},
        added=[(one, {"NUMBER": "4", "FORM": "kanto"})],
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("delimiter", "newline"), [("\t", "\n"), (";", "\r\n"), (",", "\r")])
def test_a_patch_changes_nothing_else_in_text(file, encoding, delimiter, newline):
    def saved(text):
        return text.replace("|", delimiter).replace("\n", newline).encode(encoding)

    before = saved('Coast\nNumber|Speaker|Word\n1|A|mek\n# later\n2|B|dural\n3|A|"siv"')
    file.write_bytes(before)
    file.chmod(0o440)
    original = Original.read(file)
    backup = original.save(everything(original))
    after = 'Coast\nNumber|Speaker|Word|TOKENS\n1|A|mɛk|m ɛ k\n4||kanto|\n# later\n3|A|"siv"|'
    assert file.read_bytes() == saved(after)
    assert (backup.name, backup.read_bytes()) == ("list.tsv.1.bak", before)
    assert {path.stat().st_mode & 0o777 for path in file.parent.iterdir()} == {0o440}


def test_a_patch_moves_nothing_in_a_workbook(workbook):
    original = Original.read(workbook)
    original.save(everything(original))
    sheet = load_workbook(workbook).active
    assert list(sheet.values)[2:] == [
        ("Number", "Word", "Speaker", "TOKENS"),
        (1, "mɛk", "A", "m ɛ k"),
        (None, None, None, None),
        (3, "siv", "A", None),
        ("4", "kanto", None, None),
    ]
    assert sheet["D4"].number_format == "@"


def test_a_workbook_drafted_in_place_keeps_all_that_it_had(workbook):
    backup = drafted(workbook).write(workbook, force=True)
    sheet = load_workbook(workbook).active
    assert [sheet[cell].value for cell in ("A1", "B3", "D3", "D4", "E3")] == [
        *("Words of the coast", "Word", "TOKENS", "m e k", "PROVENANCE")
    ]
    assert sheet["B4"].comment.text == "ask again" and sheet["B5"].font.b
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(workbook) as new:
        changed = {name for name in old.namelist() if old.read(name) != new.read(name)}
    assert changed == {"xl/worksheets/sheet1.xml", "xl/styles.xml"}
    assert drafted(workbook).write(workbook, force=True) is None


def test_a_formula_is_never_overwritten(workbook):
    book = load_workbook(workbook)
    book.active["C4"] = '="A"'
    book.save(workbook)
    with pytest.raises(InputError, match="C4 is a formula"):
        with_cells(workbook, workbook.read_bytes(), {"xl/worksheets/sheet1.xml": {4: {2: "B"}}})


def test_a_text_file_drafted_in_place_keeps_its_dialect_and_remarks(file):
    file.write_bytes("\ufeffform;number\r\nmek;1\r\n".encode())
    drafted(file).write(file, force=True)
    assert file.read_bytes().decode() == "\ufeffNUMBER;FORM;TOKENS;PROVENANCE\r\n1;mek;m e k;\r\n"
    file.write_text("# dry season\nform,number\nmek,1\n")
    drafted(file).write(file, force=True)
    assert file.read_text() == "# dry season\nform,number,TOKENS,PROVENANCE\nmek,1,m e k,\n"


@pytest.mark.parametrize(
    "rows",
    [
        [["NUMBER", "Upper", "Lower"], [1, "mek", "mek"], [2, "dural", ""], [3, "siv", "sif"]],
        [[1, "mek"], [2, "dural"], [3, "siv"]],
    ],
)
def test_another_layout_is_rewritten_as_text_and_refused_as_a_workbook(file, workbook, rows):
    for path in (file, workbook):
        write_table(path, rows[0], rows[1:])
    before = workbook.read_bytes()
    with pytest.raises(InputError, match="annotate it into a new file"):
        drafted(workbook).write(workbook, force=True)
    assert workbook.read_bytes() == before
    assert drafted(file).write(file, force=True).is_file()
    assert file.read_text().startswith("NUMBER\tFORM\tTOKENS\tPROVENANCE\n1\tmek\tm e k\t\n")


@pytest.mark.parametrize("last", ["4\t\t\task again", "Elicited in May, by the river"])
def test_a_wide_table_is_not_rewritten_where_a_line_would_be_lost(file, last):
    text = f"NUMBER\tUpper\tLower\tNote\n1\tmek\tmak\n2\tdural\ttural\n3\tsiv\tsif\n{last}\n"
    file.write_text(text)
    with pytest.raises(InputError, match="annotate it into a new file"):
        drafted(file).write(file, force=True)
    assert file.read_text() == text


def test_rows_from_elsewhere_join_the_file_that_was_read(file):
    Draft(("NUMBER", "FORM"), (("4", "kanto"),), (), load(file).files()).write(file, force=True)
    assert file.read_text() == LIST + "4\tkanto\n"


def test_a_change_saved_meanwhile_is_never_lost(file):
    draft, original = drafted(file), Original.read(file)
    patch = everything(original)
    file.write_text(changed := LIST.replace("siv", "sif"))
    with pytest.raises(ChangedOnDisk):
        draft.write(file, force=True)
    with pytest.raises(ChangedOnDisk):
        original.save(patch)
    assert file.read_text() == changed and list(file.parent.iterdir()) == [file]
    file.write_text(LIST + "4\tkanto\n")
    draft.write(file, force=True)
    assert file.read_text().endswith("3\tsiv\ts i v\t\n4\tkanto\t\t\n")


def test_what_would_not_read_back_is_not_saved(file):
    original = Original.read(file)
    with pytest.raises(InputError, match="would not read back"):
        original.save(Patch({original.rows[-1]: {"NUMBER": "Total", "FORM": "3"}}))
    assert original.is_current()


CELLS = st.text('ab ,;"\t\n#é', max_size=6).map(lambda text: f"x{text}".strip())


@settings(max_examples=25)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=3), st.sampled_from(",\t"))
def test_a_patched_file_is_what_the_csv_module_reads(tmp_path_factory, pairs, delimiter):
    path = tmp_path_factory.mktemp("patch") / ("a.csv" if delimiter == "," else "a.tsv")
    write_table(path, ["NUMBER", "FORM", "NOTE", "X"], [["1", "a", old, ""] for old, _ in pairs])
    original = Original.read(path)
    changed = {row: {"NOTE": new} for row, (_, new) in zip(original.rows, pairs, strict=True)}
    original.save(Patch(changed))
    rows = csv.DictReader(io.StringIO(path.read_bytes().decode()), delimiter=delimiter)
    assert [row["NOTE"] for row in rows] == [new for _, new in pairs]


def test_no_cell_of_a_workbook_is_cut(tmp_path):
    write_table(path := tmp_path / "a.xlsx", ["NOTE"], [["x" * 32_767], ["=1+1"], [" a\nb"]])
    assert [*load_workbook(path).active.values][1:] == [("x" * 32_767,), ("=1+1",), (" a\nb",)]
    with pytest.raises(InputError, match=r"A2 does not fit.*32,767 characters"):
        write_table(path, ["NOTE"], [["x" * 32_768]])


@contextmanager
def disk_with(room):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        # A module that is first imported now would leave a truncated .pyc for other tests.
        with patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("kind", ["file", "workbook"])
def test_a_full_disk_changes_nothing(request, kind):
    path = request.getfixturevalue(kind)
    draft, before = drafted(path), path.read_bytes()
    with pytest.raises(OSError, match="stays as it was"), disk_with(len(before)):
        draft.write(path, force=True)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("room", [100, 600, 3000])
def test_a_full_disk_leaves_no_new_workbook(tmp_path, room):
    with pytest.raises(OSError), disk_with(room):
        write_table(tmp_path / "new.xlsx", list("ABCDEFGHIJKL"), [])
    assert not any(tmp_path.iterdir())


KILLED = """
import os, pathlib, sys
from numerals.io.output import atomic_file
with atomic_file(pathlib.Path(sys.argv[1])) as path:
    path.write_text("half")
    os._exit(9)
"""


def test_the_next_run_removes_what_a_killed_one_left(file):
    assert subprocess.run([sys.executable, "-c", KILLED, file], check=False).returncode == 9
    assert file.read_text() == LIST and len(list(file.parent.iterdir())) == 2
    assert len(list(load(file.parent).numerals())) == 3
    write_table(file, ["FORM"], [])
    assert list(file.parent.iterdir()) == [file]
