import re
import unicodedata
from pathlib import Path

import openpyxl
import pytest

from numerals.checks import check, codes
from numerals.phonology.spelling import spell


@pytest.mark.parametrize(
    ("tokens", "code", "severity"),
    [
        ("k/a/b e + t a", "double-slash", "error"),
        ("k e -/- + t a", "double-gap", "error"),
        ("k e a/ + t a", "empty-side", "error"),
        ("+ k e + t a", "empty-morpheme", "error"),
        ("k e + t a +", "empty-morpheme", "error"),
        ("k e + + t a", "empty-morpheme", "error"),
        ("k e+ t a", "glued-boundary", "error"),
        ("k e _ t a", "underscore-boundary", "error"),
        ("a " * 300, "word-too-long", "error"),
        ("k e - + t a", "bare-gap", "warning"),
        ("#NAME?", "spreadsheet-damage", "error"),
    ],
)
def test_notation(toy, tokens, code, severity):
    assert toy.rows[11]["TOKENS"] == "k e + t a"
    toy.rows[11]["TOKENS"] = tokens
    [finding] = toy.findings()
    assert (finding.line, finding.column) == (12, "TOKENS")
    assert (finding.code, finding.severity) == (code, severity)


@pytest.mark.parametrize(
    ("cells", "column", "code"),
    [
        ({"COGIDS": "10"}, "COGIDS", "count-mismatch"),
        ({"MORPHEMES": "ten one more"}, "MORPHEMES", "count-mismatch"),
        ({"TOKENS": ""}, "TOKENS", "count-mismatch"),
        ({"COGIDS": "10 x"}, "COGIDS", "bad-cognate-id"),
        ({"COGIDS": "10-Jan"}, "COGIDS", "spreadsheet-damage"),
        ({"COGIDS": "10.1"}, "COGIDS", "spreadsheet-damage"),
        ({"TOKENS": "k e + t o"}, "TOKENS", "underlying-conflict"),
        ({"MORPHEMES": "ten uno"}, "MORPHEMES", "gloss-conflict"),
        ({"COGIDS": "10 77"}, "COGIDS", "gloss-split"),
        ({"COGIDS": "10 77", "MORPHEMES": "ten uno"}, "COGIDS", "form-split"),
        ({"TOKENS": "k e t a", "COGIDS": "", "MORPHEMES": ""}, "TOKENS", "not-annotated"),
        ({"TOKENS": "", "COGIDS": "", "MORPHEMES": ""}, "FORM", "no-word"),
        ({"ALIGNMENT": "k e + t o"}, "ALIGNMENT", "stale-alignment"),
        ({"ID": "10"}, "ID", "repeated-id"),
        ({"NUMBER": "elven"}, "NUMBER", "unknown-concept"),
        ({"DOCULECT": "toy"}, "DOCULECT", "merged-language"),
        ({"CONCEPT": "twelve"}, "CONCEPT", "number-conflict"),
        ({"CONCEPT": "elven"}, "CONCEPT", "number-conflict"),
    ],
)
def test_one_bad_cell_gives_one_finding_in_its_place(toy, cells, column, code):
    toy.rows[11].update(cells)
    found = [f for f in toy.findings() if f.code != "never-surfaces"]
    assert [(f.line, f.column, f.code) for f in found] == [(12, column, code)]


@pytest.mark.parametrize(
    "cells",
    [
        {"ALIGNMENT": "k - e + ( t a )"},
        {"CONCEPT": "eleven (feminine)"},
        {"COGIDS": "10 0", "MORPHEMES": "ten ?"},
        {"TOKENS": "k á/e + tʃˤː/t ai/a ⁵⁵/-"},
    ],
)
def test_what_is_fine_is_not_reported(toy, cells):
    toy.rows[11].update(cells)
    assert toy.found() == []


def test_the_first_row_is_blamed_where_it_contradicts_many(toy):
    toy.rows[1]["MORPHEMES"] = "uno"
    assert toy.found() == [(2, "gloss-conflict")]


def test_both_rows_are_named_where_one_contradicts_one(toy):
    toy.speak(toy.decimal, 19)
    toy.rows[9]["MORPHEMES"] = "nueve"
    assert toy.found() == [(10, "gloss-conflict"), (20, "gloss-conflict")]


def test_an_underlying_form_that_never_surfaces_is_reported_once(toy):
    for number in (9, 19, 29, 39):
        toy.rows[number]["TOKENS"] += " -/n"
    assert toy.found() == [(10, "never-surfaces")]


def test_nfc_and_nfd_are_one_sound(toy):
    for number, form in ((9, "NFD"), (19, "NFC"), (29, "NFC"), (39, "NFD")):
        toy.rows[number]["TOKENS"] += unicodedata.normalize(form, " ã")
    assert toy.found() == []


@pytest.mark.parametrize(
    ("sound", "code", "likely"),
    [
        ("ǝ", "lookalike", "'ə'"),
        ("u:", "lookalike", "'uː'"),
        ("\N{CYRILLIC SMALL LETTER A}", "lookalike", "'a'"),
        ("sk", "unknown-sound", "'s k'"),
        ("55", "unknown-sound", "'⁵⁵'"),
        ("?", "unknown-sound", "UTF-8"),
    ],
)
def test_a_strange_sound_is_reported_once_with_the_likely_one(toy, sound, code, likely):
    for number in (9, 19, 29, 39):
        toy.rows[number]["TOKENS"] += f" {sound}"
    [finding] = toy.findings()
    assert (finding.line, finding.code) == (10, code)
    assert likely in finding.message


def test_either_g_is_fine_but_not_both(toy):
    toy.rows[5]["TOKENS"] += " ɡ/-"
    toy.rows[6]["TOKENS"] += " ɡ/-"
    toy.rows[15]["TOKENS"] += " ɡ/-"
    assert "lookalike" not in dict(toy.found()).values()
    toy.rows[7]["TOKENS"] += " g/-"
    assert toy.found() == [(8, "lookalike")]


def test_alignments_that_lack_only_underlying_sounds_are_one_finding(toy):
    for number in (11, 12, 13):
        row = toy.rows[number]
        row["ALIGNMENT"] = row["TOKENS"].replace("k e", "k i")
        row["TOKENS"] = row["TOKENS"].replace("k e", "k i/e")
    assert toy.found() == [(12, "stale-alignment")]


def test_repeats_and_gaps(toy):
    toy.rows["again"] = toy.rows[5] | {"ID": "99"}
    toy.rows["variant"] = toy.rows[6] | {"ID": "98", "NOTE": "another speaker"}
    del toy.rows[17]
    assert toy.found() == [(18, "gap"), (41, "repeated-row")]


def test_round_numbers_after_a_run_leave_no_gap(toy):
    for number in (50, 60, 61, 70):
        toy.say(number, toy.decimal(number))
    assert toy.found() == []


def test_one_form_for_two_numbers_in_a_list_without_annotation(tmp_path):
    (tmp_path / "list.csv").write_text("number,form\n1,an\n2,tan\n3,tan\n")
    found = [(finding.line, finding.column, finding.code) for finding in check(tmp_path)]
    assert found == [(3, "form", "same-form"), (4, "form", "same-form")]


def test_sources(toy):
    toy.rows[1]["SOURCE"], toy.rows[2]["SOURCE"] = "Doe2020[4] Roe1999", "Doe2020;"
    toy.rows[3]["SOURCE"] = toy.rows[4]["SOURCE"] = "doe2020"
    assert toy.found() == []
    toy.etc("sources.bib", "@book{Doe2020, title={A}}\n@book{Roe1999, title={B}}\n")
    [finding] = toy.findings()
    assert (finding.line, finding.code) == (4, "unknown-source")
    assert "did you mean 'Doe2020'" in finding.message


def test_a_mistyped_concept_gets_a_suggestion(tmp_path):
    (tmp_path / "list.csv").write_text("concept,form\none,an\nfourty,tan\n")
    [finding] = check(tmp_path / "list.csv")
    assert "did you mean 'forty'" in finding.message


def test_languages(toy):
    toy.rows[40]["DOCULECT"] = "Toyy"
    assert toy.found() == [(41, "stray-language")]
    toy.etc("languages.csv", "ID,Glottocode,Latitude,Longitude\nToy,toy,91,−3.5\n")
    assert toy.found() == [(2, "bad-glottocode"), (2, "bad-coordinate"), (41, "unknown-language")]


def test_the_command_prints_records_and_fails_on_errors_only(toy, cli):
    toy.rows[11]["TOKENS"] = "k e - + t a"
    status, out, _ = cli("numerals", "check", toy.save(), "--format", "tsv")
    assert status == 0
    assert out.splitlines()[0] == "file\tline\tcolumn\tcode\tseverity\tmessage"
    toy.rows[11]["COGIDS"] = "2-Jan"
    assert cli("numerals", "check", toy.save())[0] == 1


def test_every_code_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "checks.md").read_text("utf-8")
    documented = re.findall(r"`([a-z-]+)`", page.split("\n## ")[1])
    assert sorted(documented) == sorted(codes.UNUSABLE + codes.WAIVABLE)


def test_damage_on_one_sheet_hides_nothing_on_another(tmp_path):
    book = openpyxl.Workbook()
    for title, tokens in (("A", "#NAME?"), ("B", "a/b/c")):
        sheet = book.create_sheet(title)
        sheet.append(["NUMBER", "TOKENS"])
        sheet.append([1, tokens])
    book.save(tmp_path / "book.xlsx")
    found = {(finding.sheet, finding.code) for finding in check(tmp_path / "book.xlsx")}
    assert found >= {("A", "spreadsheet-damage"), ("B", "double-slash")}


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ({1: "dreißig", 2: "ka'i"}, []),
        ({1: "один", 2: "два", 3: "четыре"}, []),
        ({1: "dreißig", 2: "ʃiːp"}, ["unknown-sound"]),
        ({1: "dreizig", 2: "zw\u0435i"}, ["lookalike"]),
    ],
)
def test_a_spelling_is_not_checked_as_ipa(table, words, found):
    rows = [{"NUMBER": n, "FORM": w, "TOKENS": " ".join(spell(w).sounds)} for n, w in words.items()]
    assert [finding.code for finding in check(table(rows))] == found
