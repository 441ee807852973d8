import random
import re

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerals.checks import check, errors
from numerals.io.corpus import load
from numerals.learning import model
from numerals.learning.annotate import annotate
from numerals.publish.build import build

LAYERS = ("TOKENS", "MORPHEMES", "COGIDS")


def by_number(rows):
    return {int(row["NUMBER"]): row for row in rows}


def arithmetic(formula):
    return eval(formula.replace("[", "").replace("]", ""))


@pytest.fixture
def draft(table, regular):
    return by_number(annotate(table({n: regular[n] for n in range(1, 41)})))


@pytest.fixture
def rerun(table):
    def run(rows):
        result = annotate(table(list(rows.values()), "edited.tsv"))
        assert not errors(check(table(list(result), "result.tsv")))
        return by_number(result)

    return run


def test_a_bare_list_becomes_a_valid_draft(cli, table, regular, read, tmp_path):
    rows = [{"CONCEPT": "twenty three", "FORM": regular[23], "Speaker": '=A "B"'}]
    rows += [{"NUMBER": number, "FORM": regular[number]} for number in range(22, 0, -1)]
    status, _, message = cli("numerals", "annotate", table(rows), "--out", tmp_path / "draft.tsv")
    found = read(tmp_path / "draft.tsv")
    assert status == 0 and "23 machine-made" in message
    assert [int(row["NUMBER"]) for row in found] == list(range(23, 0, -1))
    assert found[0]["TOKENS"] == "d u r a l + f a s i + j a + s i v"
    assert (found[0]["FORMULA"], found[0]["Speaker"]) == ("2*10+3", '=A "B"')
    assert all(0 <= float(row["CONFIDENCE"]) < 1 for row in found)
    assert not errors(check(tmp_path / "draft.tsv"))


def test_a_second_run_changes_nothing(draft, rerun):
    assert rerun(draft) == draft


def test_order_of_rows_and_jobs_do_not_matter(table, regular):
    rows = [
        {"DOCULECT": name, "NUMBER": n, "FORM": regular[n]} for name in "AB" for n in range(1, 25)
    ]

    def layers(draft):
        return sorted([row[c] for c in ("DOCULECT", *LAYERS, "CONFIDENCE")] for row in draft)

    expected = layers(annotate(table(rows)))
    random.Random(0).shuffle(rows)
    assert layers(annotate(table(rows), jobs=2)) == expected


def test_three_corrected_rows_lead_their_series(draft, rerun):
    for number in (11, 12, 13):
        draft[number]["TOKENS"] = draft[number]["TOKENS"].replace("j a", "j + a")
    result = rerun(draft)
    assert result[17]["TOKENS"] == "f a s i + j + a + t a b i n"
    assert result[12]["TOKENS"] == "f a s i + j + a + d u r a l"
    assert [result[n]["PROVENANCE"] for n in (13, 14)] == ["corrected", "machine-made"]
    assert result[11]["COGIDS"].split()[:3] == result[17]["COGIDS"].split()[:3]
    assert rerun(result) == result


def test_a_moved_boundary_keeps_the_labels_of_its_row(draft, rerun):
    draft[11]["TOKENS"] = "f a s + i j a + m e k"
    draft[12]["TOKENS"] = "f a + s i j a + d u r a l"
    result = rerun(draft)
    assert [result[11][layer] for layer in LAYERS] == [draft[11][layer] for layer in LAYERS]
    assert result[12]["TOKENS"] == draft[12]["TOKENS"]


def test_an_added_boundary_settles_in_one_run(draft, rerun):
    draft[20]["TOKENS"] = "d u r a l + f a s + i"
    result = rerun(draft)
    assert rerun(result) == result


def test_an_unfilled_row_of_a_draft_is_not_built(table, tmp_path):
    assert build(table(list(annotate(table({1: "mek", 2: ""})))), tmp_path / "cldf").forms == 1


def test_a_failure_of_the_model_stops_the_run_and_writes_nothing(cli, table, draft, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    path = table(list(draft.values()), "draft.tsv")
    before = path.read_bytes()
    monkeypatch.setattr(model, "analyse", exhausted)
    status, _, message = cli("numerals", "annotate", path, "--out", path, "--force")
    assert status != 0 and "memory" in message
    assert path.read_bytes() == before


def test_morphemes_keep_their_ids(draft, rerun):
    draft[3]["TOKENS"] = "s i + v"
    result = rerun(draft)
    assert [result[n]["COGIDS"] for n in (4, 9, 24)] == [draft[n]["COGIDS"] for n in (4, 9, 24)]


def test_notes_around_the_rows_stay(cli, table, draft):
    path = table(list(draft.values()))
    assert cli("numerals", "annotate", path, "--out", path, "--force")[0] == 0
    assert not list(path.parent.glob("*.bak"))
    noted = path.read_bytes() + b"# ask about 5\n"
    path.write_bytes(noted)
    assert cli("numerals", "annotate", path, "--out", path, "--force")[0] == 0
    assert path.read_bytes() == noted


def test_a_gloss_changed_once_is_changed_everywhere(draft, rerun):
    draft[11]["MORPHEMES"] = "ten and one"
    result = rerun(draft)
    assert result[34]["MORPHEMES"] == "three ten and four"
    assert rerun(result) == result


def test_an_approved_row_and_a_stated_formula_stay(draft, rerun):
    draft[20]["CONFIDENCE"] = "1.0"
    draft[30]["FORMULA"] = "10+10+10"
    result = rerun(rerun(draft))
    assert (result[20]["PROVENANCE"], result[20]["CONFIDENCE"]) == ("corrected", "1")
    assert result[30]["FORMULA"] == "10+10+10"


def test_a_corrected_form_is_read_anew_and_an_emptied_row_is_handed_back(draft, rerun):
    draft[5]["FORM"] = "pelo"
    draft[20]["TOKENS"] = "d u r a l f a s i"
    result = rerun(draft)
    assert (result[5]["TOKENS"], result[20]["FORMULA"]) == ("p e l o", "20")
    result[20] |= dict.fromkeys(LAYERS, "")
    result = rerun(result)
    assert (result[20]["PROVENANCE"], result[20]["FORMULA"]) == ("machine-made", "2*10")
    assert rerun(result) == result


def test_tokens_that_a_corrected_form_leaves_behind_are_named(draft, table):
    draft[5] |= {"FORM": "pelo", "MORPHEMES": "hand"}
    draft[6] |= {"FORM": f"{draft[6]['FORM']} (rare)", "CONFIDENCE": "1"}
    problems = annotate(table(list(draft.values()), "edited.tsv")).problems
    assert [(problem.line, problem.code) for problem in problems] == [(6, "stale-tokens")]


def test_letters_that_the_user_joins_are_joined_elsewhere(draft, rerun):
    draft[6]["TOKENS"] = "r o sh"
    assert rerun(draft)[26]["TOKENS"].endswith("+ r o sh")


def test_annotated_rows_stay_as_they_are(table):
    sample = [dict(zip(n.row.header.names, n.row.cells, strict=True)) for n in load().numerals()]
    rows = [row for row in sample if row["DOCULECT"] == "English"]
    for row in rows[15:]:
        row |= {"TOKENS": surface(row["TOKENS"]), "MORPHEMES": "", "COGIDS": ""}
    result = list(annotate(table(rows)))
    assert all(row.items() <= found.items() for row, found in zip(rows[:15], result, strict=False))
    assert [surface(row["TOKENS"]) for row in result[15:]] == [r["TOKENS"] for r in rows[15:]]
    assert result[15]["COGIDS"].split() == [rows[5]["COGIDS"], rows[13]["COGIDS"].split()[1]]
    assert not errors(check(table(result)))


def surface(tokens):
    sounds = (token.split("/")[0] for token in tokens.split())
    return " ".join(sound for sound in sounds if sound not in "+-")


def test_the_formulas_of_an_annotation_follow_its_morphemes():
    rows = list(annotate())
    formulas = {(row["DOCULECT"], int(row["NUMBER"])): row["FORMULA"] for row in rows}
    assert all(arithmetic(row["FORMULA"]) == int(row["NUMBER"]) for row in rows)
    expected = {
        ("English", 71): "7*10+1",
        ("Georgian", 20): "20",
        ("Classical_Nahuatl", 21): "1*20+1",
        ("Khmer", 30): "3*10",
        ("Yoruba", 50): "-10+20*3",
    }
    assert {key: formulas[key] for key in expected} == expected


def test_cells_that_make_way_are_kept(table):
    rows = [{"NUMBER": 1, "FORM": "mek", "CONFIDENCE": "unsure", "PROVENANCE": "tape 3"}]
    (row,) = annotate(table(rows))
    assert (row["INPUT_CONFIDENCE"], row["PROVENANCE"]) == ("unsure", "tape 3; machine-made")


def test_odd_rows_are_kept_and_reported(cli, table, regular, read, tmp_path, caplog):
    forms = {**{n: regular[n] for n in range(1, 13)}, 13: "la" * 90, 14: "?", 15: "", "1/2": "x"}
    status, _, message = cli("numerals", "annotate", table(forms), "--out", tmp_path / "d.tsv")
    rows = read(tmp_path / "d.tsv")
    assert status == 0
    assert [(row["TOKENS"], row["FORMULA"]) for row in rows[12:15]] == [
        ("", str(n)) for n in (13, 14, 15)
    ]
    assert [row["FORM"] for row in rows[13:]] == ["?", "", "x"]
    assert [line for line in range(2, 18) if f"list.tsv:{line}:" in message] == [14]
    assert "list.tsv:17:" in caplog.text


def test_no_file_and_no_correction_is_lost(cli, table, draft):
    draft[11]["MORPHEMES"] = "ten and one"
    source, out = table({1: "mek"}), table(list(draft.values()), "draft.tsv")
    corrected = out.read_bytes()
    status, _, message = cli("numerals", "annotate", source, "--out", out)
    assert (status, out.read_bytes()) == (2, corrected) and "--force" in message
    assert cli("numerals", "annotate", source, "--out", out, "--force")[0] == 0
    assert out.with_name("draft.tsv.1.bak").read_bytes() == corrected != out.read_bytes()


def test_a_workbook_holds_text_and_reads_back(table, tmp_path):
    draft = annotate(table([{"NUMBER": 1, "FORM": "=mek", "NOTE": "#N/A"}]))
    draft.write(tmp_path / "draft.xlsx")
    cells = list(openpyxl.load_workbook(tmp_path / "draft.xlsx").active.rows)[1]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert annotate(tmp_path / "draft.xlsx").rows == draft.rows


def test_a_lexibank_wordlist(regular, table, tmp_path):
    from pycldf import Wordlist

    dataset = Wordlist.in_dir(tmp_path / "cldf")
    dataset.add_component("ParameterTable")
    numbers = range(1, 25)
    forms = [
        {
            "ID": f"x-{n}",
            "Language_ID": "x",
            "Parameter_ID": str(n + 500),
            "Form": regular[n],
            "Segments": list(regular[n].replace(" ", "+_"[n % 2])),
        }
        for n in numbers
    ]
    parameters = [{"ID": str(n + 500), "Name": str(n)} for n in numbers]
    dataset.write(FormTable=forms, ParameterTable=parameters)
    rows = by_number(annotate(tmp_path / "cldf"))
    assert rows[21]["CONCEPT"] == "twenty one"
    assert [rows[n]["FORMULA"] for n in (21, 22)] == ["2*10+1", "2*10+2"]
    assert rows[22]["TOKENS"] == "d u r a l + f a s i + j a + d u r a l"
    assert not errors(check(table(list(rows.values()))))


def test_a_profile_renews_the_sounds_of_a_draft_for_good(table, draft):
    letters = {letter for row in draft.values() for letter in row["FORM"]} - {" "}
    mapping = [{"Grapheme": letter, "IPA": letter} for letter in letters]
    profile = table([*mapping, {"Grapheme": "sh", "IPA": "ʃ"}], "profile.tsv")
    renewed = annotate(table(list(draft.values())), profile=profile)
    assert by_number(renewed)[6]["TOKENS"] == "r o ʃ"
    edited = [*renewed, {"DOCULECT": "list", "NUMBER": 46, "FORM": "rosh"}]
    assert [problem.code for problem in annotate(table(edited)).problems] == ["no-profile"]
    assert by_number(annotate(table(list(renewed))))[6]["TOKENS"] == "r o ʃ"


EDITS = {
    "TOKENS": lambda cell, other: (
        cell.replace(" +", "", 1) if len(other) % 2 else re.sub(r"(\S+) \+", r"+ \1", cell, count=1)
    ),
    "MORPHEMES": lambda cell, other: " ".join(f"my_{gloss}" for gloss in cell.split()),
    "FORMULA": lambda cell, other: f"{cell}+0",
    "CONFIDENCE": lambda cell, other: "1",
    "FORM": lambda cell, other: other,
}


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.integers(1, 40), st.sampled_from(list(EDITS))), max_size=6, unique=True)
)
def test_edits_survive_two_runs_and_the_draft_stays_valid(draft, rerun, edits):
    rows = {number: dict(row) for number, row in draft.items()}
    for number, column in edits:
        if column != "MORPHEMES" or (number, "TOKENS") not in edits:
            rows[number][column] = EDITS[column](rows[number][column], rows[41 - number]["FORM"])
    result = rerun(rerun(rows))
    for number, column in edits:
        if rows[number][column] != draft[number][column]:
            assert result[number][column] == rows[number][column]


def test_the_sheets_of_a_workbook_keep_their_order(tmp_path):
    book = openpyxl.Workbook()
    for title in ("Zulu", "Akan"):
        sheet = book.create_sheet(title)
        sheet.append(["NUMBER", "FORM"])
        sheet.append([1, "pa"])
    book.save(tmp_path / "book.xlsx")
    assert [row["DOCULECT"] for row in annotate(tmp_path / "book.xlsx")] == ["Zulu", "Akan"]


@pytest.mark.parametrize("gone", ["", "?"])
def test_a_word_deleted_from_a_draft_takes_its_annotation_along(regular, table, gone):
    rows = list(annotate(table(regular)))
    rows[16] |= {"FORM": gone}
    row = list(annotate(table(rows, "edited.tsv")))[16]
    assert [row[column] for column in ("TOKENS", "MORPHEMES", "COGIDS")] == ["", "", ""]


def test_ids_survive_the_joining_of_two_sounds(regular, table):
    rows = list(annotate(table(regular)))
    before = [row["COGIDS"] for row in rows]
    rows[25] |= {"TOKENS": rows[25]["TOKENS"].replace("s h", "sh")}
    after = list(annotate(table(rows, "edited.tsv")))
    assert after[5]["TOKENS"] == "r o sh" and [row["COGIDS"] for row in after] == before
