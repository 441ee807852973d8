import random
from pathlib import Path

import pytest

ITEMS = "a,x,A\na,y,A\nb,y,B\nb,z,B\n"
OUTPUT = "a,x,A,A\na,y,A,A\nb,y,B,B\nb,z,B,B\n"


@pytest.fixture
def mbl(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("train", "test"):
        Path(name).write_text(ITEMS)
    return lambda flags: cli("numerals", "mbl", *flags.split())


def test_writes_timbls_output_under_timbls_name(mbl):
    status, report, _ = mbl("-f train -t test +v db+di")
    assert status == 0
    assert "overall accuracy:        1.000000  (4/4)" in report
    first = Path("test.IB1.O.gr.k1.out").read_text().splitlines()[0]
    assert first == "a,x,A,A { A 1.00000 }        0.0000000000000"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + ITEMS.replace("\n", "\r\n"),
        "\n \n" + ITEMS.replace("\n", "\n,,\n").rstrip(),
        ITEMS.replace(",", ", ").replace("\n", ". \n"),
        "% a note\n@RELATION r\n@attribute a {a,b}\n@DATA\n% more\n" + ITEMS,
    ],
)
def test_files_as_people_save_them(mbl, text):
    Path("train").write_bytes(text.encode())
    assert mbl("-f train -t train -o out")[0] == 0
    assert Path("out").read_text() == OUTPUT


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-q 2", "go together"),
        ("-I tree", "-I is not supported"),
        ("-N 1", "the items have 2 features"),
        ("-T 4", "the class cannot be field 4"),
        ("--timbl-leak", "goes with -t leave_one_out"),
        ("-a4 -t leave_one_out", "needs the algorithm IB1"),
        ("--Beam=2", "--Beam=2 is not supported"),
        ("-a3", "-a 3 is not supported"),
        ("-mC", "-m C is not supported"),
        ("-mO:E1", "-m E is not supported"),
        ("-w5", "-w 5 is not supported"),
        ("-F Sparse", "-F Sparse is not supported"),
        ("+v db+md", "+v md is not supported"),
        ("-G7", "-G 7 is not supported"),
        ("-mO:N3", "not within the features 1-2"),
        ("-k", "-k needs a value"),
        ("-k0", "whole number"),
        ("-s", "train:1: the line must end in a space and a number"),
        ("-a1 +vn", "IGTree has no neighbours"),
        ("-o train", "is an input of this run"),
        ("-W test", "is an input of this run"),
        ("-t missing", "missing: cannot be read"),
        ("-t cross_validate", "must list two fold files"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(mbl, flags, message):
    status, _, error = mbl(f"-f train -t test {flags}")
    assert status == 2
    assert message in error
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "train": ITEMS,
        "test": ITEMS,
    }


def test_a_broken_line_stops_training_but_is_skipped_in_a_test(mbl, caplog):
    Path("broken").write_text(ITEMS + "a,A\n")
    assert "broken:5: has 2 fields" in mbl("-f broken -t test")[2]
    assert mbl("-f train -t broken -o out")[0] == 0
    assert "skipped line 5" in caplog.text
    assert Path("out").read_text() == OUTPUT


def test_a_separator_at_the_end_is_not_taken_for_a_class(mbl):
    Path("train").write_text(ITEMS.replace("\n", ",\n"))
    assert "train:1: the class is empty" in mbl("-f train -t leave_one_out")[2]


@pytest.mark.parametrize(
    ("flags", "right"),
    [
        ("-mO", 204),
        ("-mM", 187),
        ("-mS -k5", 188),
        ("-mJ", 183),
        ("-mJ --timbl-leak", 222),
        ("-mM --sloppy", 317),
    ],
)
def test_leaving_one_out_of_random_labels_gives_chance_unless_told_to_leak(mbl, flags, right):
    draw = random.Random(0).randrange
    lines = [f"{draw(150)},{draw(150)},{draw(150)},{'AB'[draw(2)]}\n" for _ in range(400)]
    Path("train").write_text("".join(lines))
    assert f"({right}/400)" in mbl(f"-f train -t leave_one_out {flags}")[1]


def test_random_ties_repeat_with_their_seed(mbl):
    Path("test").write_text("c,w,A\n" * 30)
    outputs = []
    for seed in (1, 1, 2):
        mbl(f"-f train -t test -o out -R {seed}")
        outputs.append(Path("out").read_text())
    assert outputs[0] == outputs[1] != outputs[2]
    assert set(outputs[0].split()) == {"c,w,A,A", "c,w,A,B"}


def test_a_weighting_in_a_file_of_options_applies(mbl):
    Path("lines").write_text("-t test -w0 -o out\n")
    assert "Feature 2\t : 1.000" in mbl("-f train -t @lines")[1]


@pytest.mark.parametrize(
    "flags",
    [
        "-f train -t test -w weights:ig -o weights",
        "-f train -t test -w weights:ig -W weights",
        "-f folds -t cross_validate -w weights -W weights",
    ],
)
def test_a_weights_file_that_is_read_is_not_overwritten(mbl, flags):
    Path("weights").write_text("1 0.5\n2 0.25\n")
    Path("folds").write_text("train\ntest\n")
    status, _, error = mbl(flags)
    assert (status, Path("weights").read_text()) == (2, "1 0.5\n2 0.25\n")
    assert "is an input" in error


def test_predictions_do_not_replace_the_weights_just_written(mbl):
    assert "both the weights and the predictions" in mbl("-f train -t test -W out -o out")[2]


def test_igtree_ignores_exemplar_weights_as_timbl_does(mbl):
    Path("train").write_text(ITEMS.replace("\n", " 0.5\n"))
    assert mbl("-f train -t train -a1 -s -o out")[0] == 0
    assert Path("out").read_text() == OUTPUT
