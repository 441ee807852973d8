import shutil

import openpyxl
import pytest

import numerals
from numerals.errors import InputError


def on_disk(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


@pytest.mark.parametrize(
    ("column", "text", "old", "new"),
    [
        ("TOKENS", "b A + p e/i", "bape\tb a", "bape\tb A"),
        ("TOKENS", "b a+", "bape\tb a + p e/i", "bape\tb a+"),
        ("FORM", "ba pe", "bape", "ba pe"),
        ("NOTE", 'a\t"b"', "e/i\t\r\n", 'e/i\t"a\t""b"""\r\n'),
    ],
)
def test_one_cell_changes_and_no_other_byte(seat, annotated, column, text, old, new):
    before, page = annotated.read_bytes(), seat(annotated)
    assert page.overview()["unsaved"] == 0
    page.type(page.key(ID="3"), column, text)
    assert annotated.read_bytes() == before.replace(old.encode(), new.encode())


def test_a_bare_list_stays_bare_until_its_draft_is_saved(seat, table, words, read):
    page = seat(path := table(words))
    assert page.overview()["unsaved"] == len(words)
    page.type(page.key(NUMBER="2"), "FORM", "dura")
    assert read(path)[1] == {"NUMBER": "2", "FORM": "dura"}
    page.save()
    assert (read(path)[1]["TOKENS"], page.overview()["unsaved"]) == ("d u r a", 0)
    page.type(page.key(NUMBER="2"), "FORM", "dural")
    assert read(path)[1]["TOKENS"] == "d u r a l"


def test_rows_are_added_and_deleted_and_all_is_undone(seat, annotated):
    before, page = annotated.read_bytes(), seat(annotated)
    page.type(page.add(page.key(ID="2"))["key"], "FORM", "bo")
    page.delete(key := page.key(ID="4"), page.rows()[key])
    after = annotated.read_bytes()
    assert after.splitlines()[2:4] == [before.splitlines()[3], b"5\tX\ttwo\tbo\t\t\t\t\t"]
    undone = [page.undo()["message"].removeprefix("Undone: ") for _ in range(3)]
    assert undone == ["deletion of 1", "FORM of 2", "variant of 2"]
    assert annotated.read_bytes() == before
    for _ in range(3):
        page.redo()
    assert annotated.read_bytes() == after
    assert [backup.read_bytes() for backup in annotated.parent.glob("*.bak")] == [before]


def test_changes_on_disk_are_merged_by_cell(seat, annotated):
    page = seat(annotated)
    key = page.key(ID="3")
    page.type(key, "NOTE", "mine")
    on_disk(annotated, "bape", "bapé")
    on_disk(annotated, "2\tX\ttwo", "9\tX\tfour\tbaba\r\n2\tX\ttwo")
    theirs = annotated.read_bytes()
    page.document.refresh()
    with pytest.raises(InputError, match="has become 'bapé'"):
        page.cell(key, "FORM", "bape", "bapo")
    with pytest.raises(InputError, match="nothing to undo"):
        page.undo()
    page.cell(key, "NOTE", "mine", "ours")
    assert annotated.read_bytes() == theirs.replace(b"mine", b"ours")
    assert theirs in [backup.read_bytes() for backup in annotated.parent.glob("*.bak")]


def test_a_row_that_changed_on_disk_is_not_deleted(seat, annotated):
    page = seat(annotated)
    seen = page.rows()[key := page.key(ID="2")]
    on_disk(annotated, "two\t2\r\n", "two\t2\t\tnew\r\n")
    page.document.refresh()
    with pytest.raises(InputError, match="changed meanwhile"):
        page.delete(key, seen)


def test_an_edit_does_not_land_on_the_twin_of_a_deleted_row(seat, table):
    page = seat(path := table([{"NUMBER": n, "FORM": "pa"} for n in (1, 2, 2)]))
    key = page.key(NUMBER="2")
    on_disk(path, "2\tpa\n2\tpa\n", "2\tpa\n")
    page.document.refresh()
    with pytest.raises(InputError, match="deleted or replaced"):
        page.cell(key, "FORM", "pa", "po")


def test_rows_keep_a_language_that_is_named_only_above_them(seat, table):
    names = ["A", "", "B", ""]
    rows = [{"DOCULECT": name, "NUMBER": n, "FORM": "pa" * n} for n, name in enumerate(names, 1)]
    page = seat(path := table(rows))
    page.delete(key := page.key(NUMBER="3"), page.rows()[key])
    assert [[n.number for n in s.numerals] for s in numerals.load(path).systems] == [[1, 2], [4]]


def test_a_workbook_keeps_its_other_sheets_and_takes_text_as_text(seat, table, words):
    book = openpyxl.load_workbook(path := table(words, "list.xlsx"))
    book.create_sheet("diary")["A1"] = "rain"
    book.save(path)
    page = seat(path)
    page.type(page.add(page.key(NUMBER="2"))["key"], "FORM", "=1+1")
    book = openpyxl.load_workbook(path)
    cell = book.worksheets[0].cell(len(words) + 2, 2)
    assert (cell.value, cell.data_type, book["diary"]["A1"].value) == ("=1+1", "s", "rain")


def test_findings_stand_on_their_cell_and_the_newest_come_first(seat, annotated):
    page = seat(annotated)
    page.type(first := page.key(ID="4"), "COGIDS", "1 1")
    assert (page.findings()[0]["key"], page.findings()[0]["column"]) == (first, "COGIDS")
    page.type(second := page.key(ID="3"), "ALIGNMENT", "x")
    assert (page.findings()[0]["key"], page.findings()[0]["column"]) == (second, "ALIGNMENT")


def test_every_published_file_takes_one_edit(seat, shared_data, tmp_path):
    for source in (shared_data / "cosinus-99" / "raw" / "done").glob("*.tsv"):
        page = seat(path := shutil.copyfile(source, tmp_path / source.name))
        page.type(key := min(page.rows()), "MORPHEMES", "EDITED")
        assert page.question(key)["others"] is not None
        lines = zip(source.read_bytes().splitlines(), path.read_bytes().splitlines(), strict=True)
        assert [b"EDITED" in new for old, new in lines if old != new] == [True], source.name
