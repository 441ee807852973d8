import csv
import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerals.edit.document import BACKUPS, Document
from numerals.errors import InputError
from numerals.io.corpus import load

MESSY = (
    "\ufeffMy numerals\r\n"
    "# a comment\r\n"
    "Id\tDoculect\tConcept\tNumber\tForm\tTokens\tMorphemes\tCogids\tNotes\r\n"
    '7\tX\ttwo\t2\t"ba"\tb  a \ttwo\t2\t"two\r\nlines, a\ttab"\r\n'
    "\r\n"
    '3\tX\tone\t1\tpi\tp i\tone\t1\t"bare quote <b>&amp;\r\n'
    "# another\r\n"
    "5\tX\tthree\t3\tbapi\tb a p i"
)


class Page:
    """Stands in for EDICTOR: holds a copy, and saves its rows in another order."""

    def __init__(self, document):
        self.document = document
        lines = document.working_copy().split("\n")[:-1]
        self.settings = [line for line in lines if line.startswith("#")]
        self.names, *rows = [line.split("\t") for line in lines if not line.startswith("#")]
        self.rows = {int(row[0]): dict(zip(self.names, row, strict=True)) for row in rows}

    def save(self):
        rows = [[row.get(name, "") for name in self.names] for row in self.rows.values()]
        lines = ["\t".join(cells) for cells in [self.names, *reversed(rows)]]
        return self.document.save("\n".join(lines + self.settings))


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "x.tsv").write_bytes(MESSY.encode())
    return path


def text(path):
    return path.read_bytes().decode()


def test_saving_without_an_edit_touches_nothing(file):
    before = file.stat()
    assert Page(Document(file)).save().complete
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    ("key", "name", "cell", "old", "new"),
    [
        (7, "MORPHEMES", "pair", '\ttwo\t2\t"two', '\tpair\t2\t"two'),
        (5, "COGIDS", "2", "b a p i", "b a p i\t\t2"),
        (3, "NOTE", "＂so＂ ＜i＞", '"bare quote <b>&amp;', '"""so"" <i>"'),
        (7, "NOTE", "", '"two\r\nlines, a\ttab"', ""),
    ],
)
def test_one_cell_changes_and_no_other_byte(file, key, name, cell, old, new):
    page = Page(Document(file))
    page.rows[key][name] = cell
    assert page.save().complete
    assert text(file) == MESSY.replace(old, new)


def test_rows_are_added_beside_their_concept_and_deleted(file):
    page = Page(Document(file))
    page.rows[8] = {"ID": "8", "DOCULECT": "X", "CONCEPT": "two", "FORM": "bo"}
    del page.rows[3]
    assert "1 row added, 1 row deleted" in page.save().message
    page.rows[8]["TOKENS"] = "b o"
    assert page.save().complete
    expected = MESSY.replace('tab"\r\n', 'tab"\r\n8\tX\ttwo\t2\tbo\tb o\t\t\t\r\n')
    assert text(file) == expected.replace(
        '3\tX\tone\t1\tpi\tp i\tone\t1\t"bare quote <b>&amp;\r\n', ""
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_bare_list_gains_only_the_column_that_is_filled(tmp_path, encoding):
    (file := tmp_path / "list.csv").write_text("number;word\n1;pi\n2;ba\n", encoding)
    page = Page(Document(file))
    page.rows[2]["TOKENS"] = "b a"
    assert page.save().complete
    assert file.read_bytes() == "number;word;TOKENS\n1;pi\n2;ba;b a\n".encode(encoding)


def test_ids_that_edictor_cannot_use_are_kept(tmp_path):
    content = "ID\tNUMBER\tFORM\na-1\t1\tpi\n2\t2\tba\n2\t2\tba\n"
    (file := tmp_path / "x.tsv").write_text(content)
    page = Page(Document(file))
    page.rows[3]["FORM"] = "bo"
    assert page.save().complete
    assert text(file) == content[:-2] + "o\n"


def test_each_save_keeps_a_backup_that_is_not_data(file):
    file.chmod(0o640)
    page, versions = Page(Document(file)), []
    for form in ("a", "b"):
        versions.append(file.read_bytes())
        page.rows[5]["FORM"] = form
        page.save()
    backups = sorted((file.parent / BACKUPS).iterdir())
    assert [path.read_bytes() for path in backups] == versions
    assert {path.stat().st_mode & 0o777 for path in [file, *backups]} == {0o640}
    assert len(list(load(file.parent).numerals())) == 3
    with pytest.raises(InputError, match="holds no table"):
        load(file.parent / BACKUPS)


def test_changes_on_disk_survive_and_a_clash_is_set_aside(file):
    page = Page(Document(file))
    on_disk = MESSY.replace("# a comment", "# new\r\n# lines").replace("\tpi\t", "\tpii\t")
    file.write_bytes(on_disk.encode())
    page.rows[3]["FORM"] = "mine"
    page.rows[5]["FORM"] = "bapu"
    outcome = page.save()
    assert not outcome.complete and "Not saved: ID 3" in outcome.message
    assert text(file) == on_disk.replace("bapi", "bapu")
    (rescued,) = (file.parent / BACKUPS).glob("*.unsaved")
    assert "\tmine\t" in text(rescued)


def test_a_stale_page_does_not_undo_another(file):
    document = Document(file)
    first, second = Page(document), Page(document)
    first.rows[5]["FORM"] = "bapu"
    second.rows[7]["COGIDS"] = "9"
    assert first.save().complete and second.save().complete
    assert text(file) == MESSY.replace("bapi", "bapu").replace('\t2\t"two', '\t9\t"two')


def test_a_save_that_cannot_be_done_leaves_the_file(file):
    page = Page(Document(file))
    page.rows.clear()
    for outcome in (page.save(), page.document.save("ID\tFORM\n1\tother table")):
        assert not outcome.complete and "Nothing is saved" in outcome.message
    assert text(file) == MESSY


def test_findings_are_those_of_the_saved_file(file):
    page = Page(Document(file))
    page.rows[7]["TOKENS"] = "b a +"
    assert (4, "empty-morpheme") in [(f.line, f.code) for f in page.save().findings]


CELLS = st.text(" \t\n\",;#'<&\\aə＜", max_size=6)


@settings(max_examples=60)
@given(st.lists(CELLS, min_size=6, max_size=6), st.sampled_from("\t,;"), st.integers(1, 3), CELLS)
def test_csv_reads_the_edit_and_nothing_else(cells, delimiter, key, typed):
    typed = " ".join(typed.replace("＜", "").split()) + "x"
    cells[2 * key - 2] = cells[2 * key - 2].strip()
    rows = [
        ["ID", "FORM", "A", "B"],
        *([str(n), "a", *cells[2 * n - 2 : 2 * n]] for n in (1, 2, 3)),
    ]
    rows = [[*row, "more", "x", "y", "z"] for row in rows]

    def written():
        stream = io.StringIO()
        csv.writer(stream, delimiter=delimiter).writerows(rows)
        return stream.getvalue().encode()

    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "x.csv")).write_bytes(written())
        page = Page(Document(file))
        page.rows[key]["A"] = rows[key][2] = typed
        assert page.save().complete
        assert file.read_bytes() == written()


def test_every_published_file_takes_one_edit(shared_data, tmp_path):
    paths = sorted(shared_data.glob("cosinus-*/**/*.tsv"))
    for source in (path for path in paths if path.name != "published.tsv"):
        (file := tmp_path / source.name).write_bytes(source.read_bytes())
        page = Page(Document(file))
        next(iter(page.rows.values()))["FORM"] = "EDITED"
        assert page.save().complete
        pairs = zip(text(source).split("\t"), text(file).split("\t"), strict=True)
        assert [new for old, new in pairs if old != new] == ["EDITED"], source


def test_a_row_that_gained_a_cell_on_disk_is_not_deleted(file):
    file.write_text("ID\tNUMBER\tFORM\n1\t1\tpa\n2\t2\tti\n")
    page = Page(Document(file))
    on_disk = "ID\tNUMBER\tFORM\tNOTE\n1\t1\tpa\tchecked\n2\t2\tti\n"
    file.write_text(on_disk)
    del page.rows[1]
    assert "Not saved: ID 1" in page.save().message
    assert file.read_text() == on_disk


def test_an_edit_does_not_land_on_the_twin_of_a_row_that_changed_on_disk(file):
    file.write_text("NUMBER\tFORM\n1\tpa\n2\tti\n1\tpa\n")
    page = Page(Document(file))
    on_disk = "NUMBER\tFORM\n1\tpo\n2\tti\n1\tpa\n"
    file.write_text(on_disk)
    page.rows[1]["FORM"] = "pu"
    assert not page.save().complete
    assert file.read_text() == on_disk


def test_a_damaged_cell_is_a_finding_of_the_save(file):
    page = Page(Document(file))
    page.rows[7]["COGIDS"] = "2-Jan"
    assert (4, "spreadsheet-damage") in [(f.line, f.code) for f in page.save().findings]


def test_rows_keep_a_language_that_is_named_only_above_them(file):
    def forms():
        return {s.language.id: [n.form for n in s.numerals] for s in load(file).systems}

    file.write_text("DOCULECT\tNUMBER\tFORM\nA\t1\tpa\n\t2\tti\nB\t1\tku\n\t2\tmo\n")
    page = Page(Document(file))
    page.rows[4]["FORM"] = "mu"
    assert page.save().complete and text(file).endswith("\n\t2\tmu\n")
    del page.rows[3]
    page.rows[5] = page.rows[2] | {"ID": "5", "FORM": "to"}
    assert page.save().complete
    page.rows[4]["FORM"] = "mi"
    assert page.save().complete
    assert forms() == {"A": ["pa", "ti", "to"], "B": ["mi"]}


def test_a_new_column_goes_into_its_own_part_of_a_joined_file(file):
    file.write_text('NUMBER\tFORM\n1\tpa\nFORM\tNUMBER\t"said\nby"\nti\t2\tme\n')
    page = Page(Document(file))
    page.rows[2]["TOKENS"] = "t i"
    assert page.save().complete
    assert text(file) == 'NUMBER\tFORM\n1\tpa\nFORM\tNUMBER\t"said\nby"\tTOKENS\nti\t2\tme\tt i\n'
