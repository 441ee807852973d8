"""What a release wrote opens in every later one. The files in stored/ are never remade."""

import shutil
from pathlib import Path

import pytest

import numerals
from numerals.bench.inflection import sweep
from numerals.mbl import load
from numerals.mbl.inflection import Entry


@pytest.fixture(params=sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda p: p.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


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


def test_a_sweep_is_not_run_again(stored, monkeypatch):
    monkeypatch.setattr(sweep, "count_correct", lambda *_: pytest.fail("it was run again"))
    plurals = {"pak": "en", "tal": "s", "sok": "en", "pel": "s", "tik": "en", "sal": "s"}
    nouns = [Entry(word, word + s, label=s, pronunciation=word) for word, s in plurals.items()]
    split = sweep.Split.draw(nouns, 4, 2, 0)
    assert len(sweep.sweep(split, stored / "sweep", sweep.FEATURE_SETS[:1])) == 240
