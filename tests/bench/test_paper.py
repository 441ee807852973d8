"""The published tables of Rubehn et al. (2025), from their data."""

import csv
import io
from statistics import fmean

import pytest

import numerals
from numerals.bench.run import BASELINES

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
    assert sum(cells.values()) >= 96
    differing = {cell[:2] for cell, same in cells.items() if not same}
    assert differing == {("Irish", "surface"), ("Sanskrit", "underlying")}
    for model, averages in AVERAGES.items():
        for level, average in zip(("surface", "underlying"), averages, strict=True):
            ours = fmean(float(r["f1"]) for r in rows if (r["model"], r["level"]) == (model, level))
            assert ours == pytest.approx(average, abs=0.03), (model, level)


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
    assert raw.f1("unigram", "underlying") > raw.f1("unigram-paper", "underlying") + 0.25


def test_words_that_are_not_numerals(shared_data):
    results = numerals.benchmark(shared_data / "czech-words", ["lspe"])
    assert [score.language for score in results.scores] == ["Czech", "Czech"]
    assert 0.4 < results.f1("lspe") < 0.9
