import json

import pytest


def test_the_hidden_words_are_scored(cli, regular, table):
    path = table(regular | {57: "bolo", 58: "kulu"})
    ours, baseline = json.loads(cli("numerals-bench", "prediction", path, "--format", "json")[1])
    assert (ours["cases"], baseline["model"]) == (63, "swap the tens")
    assert ours["accuracy"] == ours["read"] == pytest.approx(61 / 63)


def test_a_folder_may_name_its_given_and_test_words(cli, regular, table):
    language = {"DOCULECT": "Mek"}
    table([language | {"NUMBER": n, "FORM": regular[n]} for n in range(1, 41)], "given.tsv")
    test = table([language | {"NUMBER": n, "FORM": regular[57]} for n in (57, 58)], "test.tsv")
    [ours] = json.loads(cli("numerals-bench", "prediction", test.parent, "--format", "json")[1])
    assert (ours["cases"], ours["accuracy"]) == (2, 0.5)


def test_the_curve_rises_once_a_change_of_pattern_is_asked_for(cli, regular, table):
    path = table({n: w.replace(" ja ", " u ") if n > 30 else w for n, w in regular.items()})
    points = json.loads(cli("numerals-bench", "prediction", path, "--curve", "--format", "json")[1])
    assert [point["as suggested"] for point in points] == [0, 1, 1, 1]
