"""What a release wrote opens in every later one. The files in stored/ are never remade."""

import shutil
from pathlib import Path

import pytest

import numerals
from numerals.bench.inflection import sweep
from numerals.mbl import load
from numerals.mbl.inflection import Entry

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED / "0.1.0", tmp_path / "stored")


@pytest.mark.parametrize(
    ("name", "corrected"),
    [
        ("draft.tsv", []),
        ("corrected.tsv", ["13", "15"]),
        ("rerun.tsv", ["13", "15"]),
        ("rerun.xlsx", ["13", "15"]),
    ],
)
def test_a_draft_of_0_2_0_opens_whole_with_its_corrections(name, corrected):
    path = STORED / "0.2.0" / name
    before = {numeral.row["NUMBER"]: numeral.row for numeral in numerals.load(path).numerals()}
    after = {row["NUMBER"]: row for row in numerals.annotate(path)}
    assert len(after) == 24
    assert after["12"]["NOTE"] == "asked twice"
    assert [n for n, row in after.items() if row["PROVENANCE"] != "machine-made"] == corrected
    assert [after[n]["TOKENS"] for n in corrected] == [before[n]["TOKENS"] for n in corrected]


def test_words_that_0_2_0_predicted_stay_marked():
    rows = numerals.annotate(STORED / "0.2.0" / "predicted.tsv")
    assert {(row["NUMBER"], row["PROVENANCE"]) for row in rows} == {
        ("24", "predicted"),
        ("31", "predicted"),
    }


def test_a_draft_still_tells_corrections_from_the_models_cells(stored):
    draft = stored / "draft.tsv"
    draft.write_text(draft.read_text("utf-8").replace("six ten", "six teen"), "utf-8")
    kinds = [row["PROVENANCE"] for row in numerals.annotate(draft)]
    assert kinds == ["machine-made"] * 4 + ["corrected"]


def test_a_learner_gives_the_same_votes(stored):
    learner = load(stored / "learner.npz")
    assert (learner.k, learner.metric) == (3, "mvdm")
    assert learner.predict_proba([["a", "z"], ["b", "x"]])[:, 0] == pytest.approx(
        [0.7655, 0.0637], abs=1e-4
    )


def test_a_report_is_replaced_whole(stored):
    numerals.write_report(stored / "draft.tsv", stored / "site")
    assert [path.name for path in (stored / "site" / "languages").iterdir()] == ["english.html"]


def test_a_build_is_replaced_but_for_the_users_edits(tmp_path):
    out = shutil.copytree(STORED / "0.3.0" / "cldf", tmp_path / "cldf")
    numerals.build([(1, "uno"), (2, "dos")], out)
    assert "dos" in (out / "forms.csv").read_text("utf-8")
    edited = shutil.copytree(STORED / "0.3.0" / "cldf", tmp_path / "edited")
    (edited / "forms.csv").write_text("mine")
    with pytest.raises(numerals.InputError, match=r"forms\.csv"):
        numerals.build([(1, "uno"), (2, "dos")], edited)


def test_a_sweep_is_not_run_again(stored, monkeypatch):
    monkeypatch.setattr(sweep, "count_correct", lambda *_: pytest.fail("it was run again"))
    plurals = {"pak": "en", "tal": "s", "sok": "en", "pel": "s", "tik": "en", "sal": "s"}
    nouns = [Entry(word, word + s, label=s, pronunciation=word) for word, s in plurals.items()]
    split = sweep.Split.draw(nouns, 4, 2, 0)
    assert len(sweep.sweep(split, stored / "sweep", sweep.FEATURE_SETS[:1])) == 240
