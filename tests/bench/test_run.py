import json

import pytest
from scipy.stats import ttest_rel

import numerals
from numerals import DataError, InputError, Segmenter
from numerals.bench.comparison import averages
from numerals.bench.scores import bcubed, boundary_scores
from numerals.segment import SupervisedSegmenter

TABLE = """DOCULECT\tNUMBER\tTOKENS\tCOGIDS
A\t1\tk a\t1
A\t2\tl u m\t2
A\t3\tl u n/m + -/e + k a\t2 3 1
A\t3\tl u n/m + -/e + k a\t2 3 1
A\t4\tl u m + l u m\t2 2
"""


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "a.tsv"
    path.write_text(TABLE)
    return path


class AfterThree(Segmenter):
    def fit(self, words):
        assert all(word.number is None for word in words)
        return self

    def cuts(self, word):
        return [3]


class Memoriser(SupervisedSegmenter):
    def fit(self, words):
        return self

    def learn(self, examples):
        self.known = {example.word: example.cuts for example in examples}
        return self

    def cuts(self, word):
        return self.known.get(word, ())


def test_scores_by_hand():
    assert boundary_scores([({1, 3}, {1}), ({2}, {1, 2, 3})]) == pytest.approx(
        (2 / 4, 2 / 3, 4 / 7)
    )
    assert boundary_scores([({1}, set())]) == (0, 0, 0)
    # Precision is (2/3 + 2/3 + 1/3 + 1) / 4, and recall (1 + 1 + 1/2 + 1/2) / 4.
    assert bcubed([(1, "x"), (1, "x"), (2, "x"), (2, "y"), (0, "y")]) == pytest.approx(12 / 17)


def test_a_plugged_in_segmenter_is_scored_with_duplicates_and_silent_morphs_once(table):
    surface, underlying = numerals.benchmark(table, [AfterThree()]).scores
    assert (surface.model, surface.precision, surface.recall) == ("AfterThree", 1, 1)
    assert (underlying.precision, underlying.recall) == (1, 2 / 3)


def test_a_supervised_model_never_sees_the_word_it_is_scored_on(table):
    [score] = numerals.benchmark(table, {"memory": Memoriser()}, level="surface").scores
    assert score.recall == 0
    assert "supervised" in score.given


def test_each_wrong_cut_is_shown(cli, table):
    out = cli(
        "numerals-bench",
        "run",
        table,
        "--models",
        "affix",
        "--show",
        "wrong-cuts",
        "--format",
        "json",
    )[1]
    assert json.loads(out) == []
    [wrong] = numerals.benchmark(table, [AfterThree()]).wrong_cuts()
    assert (wrong.number, wrong.kind, wrong.position) == (3, "missed", 4)
    assert (wrong.gold, wrong.predicted) == ("l u m + e + k a", "l u m + e k a")


def test_a_given_size_replaces_the_gold_one(cli):
    def run(*options):
        words = ["--models", "unigram", "--languages", "Maori", "--level", "surface", *options]
        _, out, signature = cli(
            "numerals-bench", "run", *words, "--show", "vocabulary", "--format", "json"
        )
        return json.loads(out)[-1], signature

    last, signature = run()
    assert last["size"] == last["gold_size"]
    assert "vocabulary:gold" in signature
    last, signature = run("--vocabulary-size", "40")
    assert last["size"] == 40
    assert "vocabulary:40" in signature


def test_the_interval_is_the_paired_one():
    results = numerals.benchmark(None, ["lspe", "bpe"], level="surface", numbers="1-40")
    _, bpe = averages(results)
    f1 = [[score.f1 for score in results.scores_of(model, "surface")] for model in ("bpe", "lspe")]
    assert bpe.best == "lspe"
    assert (bpe.against_best.low, bpe.against_best.high) == pytest.approx(
        ttest_rel(*f1).confidence_interval()
    )


@pytest.mark.slow
def test_seeds_give_a_range_and_jobs_change_nothing():
    options = {"models": ["morfessor", "affix"], "level": "surface", "numbers": "1-30", "seeds": 3}
    results = numerals.benchmark(**options)
    assert any(score.f1_min < score.f1 < score.f1_max for score in results.scores)
    assert len(results.f1_by_seed("morfessor", "surface")) == 3
    assert len(results.f1_by_seed("affix", "surface")) == 1
    assert numerals.benchmark(**options, jobs=2).scores == results.scores


def test_row_order_changes_nothing(tmp_path):
    header, *rows = (numerals.load().root / "raw" / "Welsh.tsv").read_text("utf-8").splitlines()
    results = []
    for order in (rows, rows[::-1]):
        (tmp_path / "w.tsv").write_text("\n".join([header, *order]), "utf-8")
        results.append(numerals.benchmark(tmp_path / "w.tsv", "morfessor,bpe,unigram-paper"))
    assert results[0].scores == results[1].scores
    assert results[0].signature == results[1].signature


@pytest.mark.parametrize("form", ["table", "tsv", "json", "markdown", "latex"])
def test_scores_on_the_sample_say_that_it_is_model_labelled(cli, form):
    status, out, _ = cli(
        "numerals-bench", "run", "--models", "affix,bpe", "--numbers", "1-25", "--format", form
    )
    assert status == 0
    assert "model-labelled" in out
    assert "gold size" in out


def test_an_unreadable_row_is_never_dropped_quietly(cli, table):
    table.write_text(TABLE + "A\t5\tk a+ k a\t1 1\nA\t1/2/3x\tk a\t1\n")
    status, out, messages = cli("numerals-bench", "run", table, "--models", "affix")
    assert status == 1
    assert "Average F1" in out
    assert "a.tsv:7: TOKENS" in messages
    assert "a.tsv:8: NUMBER" in messages
    with pytest.raises(DataError):
        numerals.benchmark(table, ["affix"])


def test_a_list_without_numbers_is_scored_without_the_model_that_needs_them(tmp_path):
    (tmp_path / "words.tsv").write_text("TOKENS\nw a l k\nw a l k + s\n")
    results = numerals.benchmark(tmp_path)
    assert "compositional" not in results.models
    assert results.f1("affix") == 1
    with pytest.raises(InputError, match="needs the number"):
        numerals.benchmark(tmp_path, ["compositional"])


@pytest.mark.parametrize("returned", [None, [False, True], [1.5], [("k", "a")]])
def test_what_is_no_list_of_cuts_is_refused(table, returned):
    class Confused(AfterThree):
        def cuts(self, word):
            return returned

    with pytest.raises(InputError, match="Confused on A: cuts"):
        numerals.benchmark(table, [Confused()])
