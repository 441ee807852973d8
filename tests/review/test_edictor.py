"""Our drafts open in EDICTOR, and what it saves reads back."""

from pathlib import Path

import pytest

import numerals


def layers(rows):
    columns = ("NUMBER", "TOKENS", "MORPHEMES", "COGIDS", "FORMULA", "PROVENANCE")
    return {row["ID"]: [row[column] for column in columns] for row in rows}


def test_a_draft_goes_through_edictor(page, expect, table, words, tmp_path):
    app = Path(pytest.importorskip("edictor").__file__).with_name("app")
    draft = numerals.annotate(table({number: words[number] for number in (1, 2, 10, 11, 12, 21)}))
    draft.write(tmp_path / "draft.tsv")
    page.goto((app / "edictor.html").as_uri())
    page.set_input_files("#file", tmp_path / "draft.tsv")
    page.click("#fake .okbutton")
    page.click("#view")
    page.click("#L_1 td.TOKENS", position={"x": 2, "y": 2})
    expect(page.locator("td.CONCEPT")).to_have_count(len(draft))
    page.fill("input.cellinput", "m e + k")
    page.keyboard.press("Enter")
    expect(page.locator("input.cellinput")).to_have_count(0)
    page.keyboard.press("Control+s")
    with page.expect_download() as download:
        page.keyboard.press("Control+e")
    download.value.save_as(saved := tmp_path / "saved.tsv")

    expected = layers(draft)
    expected["1"][1] = "m e + k"
    assert layers(numeral.row for numeral in numerals.load(saved).numerals()) == expected
    corrected = [row["ID"] for row in numerals.annotate(saved) if row["PROVENANCE"] == "corrected"]
    assert corrected == ["1"]


def test_a_stale_alignment_never_overrides_tokens(seat, tmp_path):
    (path := tmp_path / "saved.tsv").write_text(
        "ID\tDOCULECT\tCONCEPT\tTOKENS\tALIGNMENT\tMORPHEMES\tCOGIDS\n#\n"
        "1\tX\tone\tp i\tp i\tone\t1\n#\n"
        "2\tX\ttwo\tp i + p e/i\tp i p + - e\tone one\t1 1\n"
        "#@highlight=TOKENS|ALIGNMENT\n#@sampa=IPA|TOKENS\n"
    )
    tokens = ["p i", "p i + p e/i"]
    assert [numeral.annotation.tokens for numeral in numerals.load(path).numerals()] == tokens
    assert [row["TOKENS"] for row in numerals.annotate(path)] == tokens
    assert seat(path).question(2)["word"]["tokens"] == tokens[1]
    assert [f.line for f in numerals.check(path) if f.code == "stale-alignment"] == [5]
    numerals.fix(path)
    assert [numeral.row["TOKENS"] for numeral in numerals.load(path).numerals()] == tokens
