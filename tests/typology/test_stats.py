import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import entropy, pearsonr, spearmanr

import numerals
from numerals.typology.correlation import correlate


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "Toy.tsv"
    rows = [
        "one\ta\t1",
        "two\tb\t2",
        "two\tx/a + a\t1 1",
        "three\tb + -/a\t2 1",
        "four\t\t",
        "five\tc\t",
    ]
    path.write_text("\n".join(["CONCEPT\tTOKENS\tCOGIDS", *rows]))
    return path


def test_statistics_by_hand(table):
    [toy] = numerals.stats(table)
    assert (toy.language, toy.forms, toy.morphs, toy.morphemes) == ("Toy", 4, 4, 2)
    # The two forms of 2 weigh a half each: 1 + (1 + 2) / 2 + 2 uses.
    assert (toy.expressivity_surface, toy.expressivity_underlying) == (4.5 / 4, 4.5 / 2)
    assert (toy.opacity, toy.length, toy.ttr_surface, toy.ttr_underlying) == (2, 1.5, 4 / 6, 2 / 6)
    assert toy.entropy_surface == pytest.approx(entropy([2, 2, 1, 1], base=2))
    assert toy.entropy_underlying == pytest.approx(entropy([4, 2], base=2))


def test_numbers_restrict_the_list(cli, table):
    assert numerals.stats(table, numbers="1,3")[0].forms == 2
    for numbers, complaint in (
        ("9-3", "no range"),
        ("70-80", "no annotated word"),
        ("1..4", "1-40"),
    ):
        status, _, message = cli("numerals", "stats", table, "--numbers", numbers)
        assert status == 2
        assert complaint in message


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 30)), min_size=8, max_size=20))
def test_correlations_agree_with_scipy(points):
    xs, ys = zip(*points, strict=True)
    assume(len(set(xs)) > 1 and len(set(ys)) > 1)
    ours = correlate("x", xs, "y", ys)
    assert (ours.pearson, ours.pearson_p) == pytest.approx(pearsonr(xs, ys), abs=1e-6)
    assert (ours.spearman, ours.spearman_p) == pytest.approx(spearmanr(xs, ys), abs=1e-6)


def test_a_constant_has_no_correlation():
    assert math.isnan(correlate("x", [1, 1, 1], "y", [1, 2, 3]).pearson)


def test_three_languages_are_never_significant_by_rank():
    assert correlate("x", [1, 2, 3], "y", [2, 5, 9]).spearman_p == pytest.approx(2 / 6)


def test_predicted_rows_are_left_out_and_drafts_are_marked(cli, tmp_path):
    rows = ["NUMBER\tTOKENS\tPROVENANCE", "1\te + a\tmachine-made", "2\ta + a\tpredicted"]
    (tmp_path / "Toy.tsv").write_text("\n".join(rows))
    assert numerals.stats(tmp_path)[0].forms == 1
    assert "machine-made" in cli("numerals", "stats", tmp_path, "--languages", "toy")[1]
    assert "machine-made" in cli("numerals-bench", "run", tmp_path, "--models", "affix")[1]


@pytest.mark.parametrize(
    ("words", "status"),
    [([], 1), (["--numbers", "2"], 1), (["--numbers", "1"], 0), (["--languages", "B"], 0)],
)
def test_an_unreadable_row_counts_only_if_it_is_asked_for(cli, tmp_path, words, status):
    (path := tmp_path / "a.csv").write_text("DOCULECT,NUMBER,TOKENS\nA,1,p a\nA,2,t + + i\nB,2,k u")
    assert cli("numerals", "stats", path, *words)[0] == status


def test_a_number_that_cannot_be_read_may_be_one_of_those_asked_for(tmp_path):
    (path := tmp_path / "a.csv").write_text("DOCULECT,NUMBER,TOKENS\nA,2,p a\nB,1,t i\nB,2x,k u")
    with pytest.raises(numerals.DataError, match="2x"):
        numerals.stats(path, numbers="2")
    assert [record.language for record in numerals.stats(path, languages=["A"])] == ["A"]


def test_a_list_whose_numbers_are_all_unreadable_is_not_measured(cli, tmp_path):
    (path := tmp_path / "a.csv").write_text("NUMBER,TOKENS\n1x,p a\n2y,t i")
    status, out, messages = cli("numerals", "stats", path)
    assert (status, out) == (1, "") and "'2y' names no number" in messages
