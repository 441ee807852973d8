"""The published tables of Rubehn et al. (2025), from their data."""

import csv
import io
import random
from statistics import fmean

import morfessor
import pytest

import numerals
from numerals.bench.run import BASELINES
from numerals.segment.base import boundaries

pytestmark = pytest.mark.slow

AVERAGES = {
    "morfessor": (0.74, 0.87),
    "lspe": (0.72, 0.83),
    "affix": (0.72, 0.88),
    "bpe": (0.51, 0.61),
    "wordpiece": (0.36, 0.35),
    "unigram-paper": (0.32, 0.32),
}
STATISTICS = [
    "morphs",
    "morphemes",
    "expressivity_surface",
    "expressivity_underlying",
    "opacity",
    "length",
]


def records(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def rounded(cell):
    return f"{float(cell):.2f}"


@pytest.fixture(scope="module")
def paper(shared_data):
    return shared_data / "cosinus-paper"


@pytest.fixture(scope="module")
def published(paper):
    return {r["language"]: r for r in records((paper / "published.tsv").read_text("utf-8"))}


def test_the_default_run_gives_tables_4_5_and_6(cli, paper, published):
    status, out, _ = cli("numerals-bench", "run", paper, "--format", "tsv")
    rows = records(out)
    assert status == 0
    cells = {
        (r["language"], r["level"], r["model"]): rounded(r["f1"])
        == published[r["language"]][f"{r['model']}_{r['level']}"]
        for r in rows
        if r["model"] in ("lspe", "affix")
    }
    assert len(cells) == 100
    assert sum(cells.values()) == 96
    differing = {cell[:2] for cell, same in cells.items() if not same}
    assert differing == {("Irish", "surface"), ("Sanskrit", "underlying")}
    for model, averages in AVERAGES.items():
        for level, average in zip(("surface", "underlying"), averages, strict=True):
            ours = fmean(float(r["f1"]) for r in rows if (r["model"], r["level"]) == (model, level))
            assert ours == pytest.approx(average, abs=0.015), (model, level)


def test_stats_gives_23_of_the_25_rows(cli, paper, published):
    rows = records(cli("numerals", "stats", paper, "--format", "tsv")[1])
    differing = {
        row["language"]
        for row in rows
        if any(
            rounded(row[name]) != rounded(published[row["language"]][name]) for name in STATISTICS
        )
    }
    assert len(rows) == 25
    assert differing == {"Scottish_Gaelic", "Lamjung_Yolmo"}


def test_stats_gives_table_3(cli, paper):
    lines = {" ".join(line.split()) for line in cli("numerals", "stats", paper)[1].splitlines()}
    assert "morphs 21.80 / 13.52 48 / 20 10 / 7" in lines
    assert "opacity 1.60 3.18 1.00" in lines
    assert "length 2.53 3.83 1.68" in lines


def test_raw_tables_and_the_authors_cldf_agree(paper):
    raw, cldf = (numerals.benchmark(path, BASELINES) for path in (paper, paper / "cldf"))
    assert raw.scores == cldf.scores
    assert raw.signature == cldf.signature
    assert numerals.stats(paper) == numerals.stats(paper / "cldf" / "cldf-metadata.json")


@pytest.mark.parametrize(
    ("size", "unigram", "bpe"), [(4000, 0.4438, 0.3279), (30000, 0.5272, 0.3425)]
)
def test_subword_models_score_on_czech_as_tokenizers_does(
    shared_data, tmp_path, size, unigram, bpe
):
    """Version 0.23 has 0.443 and 0.522 for Unigram, and 0.332 and 0.338 for BPE."""
    lines = (shared_data / "czech-words" / "words.tsv").read_bytes().splitlines(keepends=True)
    (tmp_path / "words.tsv").write_bytes(b"".join(lines[: size + 1]))
    results = numerals.benchmark(tmp_path, "unigram,bpe", level="surface", vocabulary_size=2000)
    assert [score.f1 for score in results.scores] == pytest.approx([unigram, bpe], abs=1e-4)


def test_morfessor_cuts_as_its_package_does(paper, monkeypatch):
    """But for two lists, where rounding settles a tie."""
    monkeypatch.setattr(morfessor.utils, "show_progress_bar", False)
    same = 0
    for task, outcome in numerals.benchmark(paper, "morfessor").trials:
        package = morfessor.BaselineModel()
        package.load_data((1, sounds) for sounds in dict.fromkeys(w.sounds for w in task.gold))
        random.seed(0)
        package.train_batch()
        same += outcome.cuts == [boundaries(package.segment(w.sounds)) for w in task.gold]
    assert same == 48
