import csv
import json

import pytest

from numerals.annotation.formula_text import read_formula
from numerals.io.corpus import load
from numerals.publish.build import build
from numerals.typology.declared import disagreement
from numerals.typology.describe import describe

ATOMS = [
    "mek",
    "dural",
    "siv",
    "kanto",
    "pelu",
    "rosh",
    "tabin",
    "gwel",
    "nuzo",
    "fasi",
    "ichor",
    "bemba",
]


def counting_in(base, highest):
    def word(number):
        factor, rest = divmod(number, base)
        head = [ATOMS[factor - 1]] * (factor > 1) + [ATOMS[base - 1]] * (factor > 0)
        return " ".join(head + ["ja"] * bool(head and rest) + [ATOMS[rest - 1]] * (rest > 0))

    return {number: word(number) for number in range(1, highest + 1)}


@pytest.mark.parametrize(
    ("base", "highest", "name"),
    [
        (2, 5, "binary"),
        (4, 15, "quaternary"),
        (5, 24, "quinary"),
        (6, 35, "senary"),
        (8, 40, "octal"),
        (10, 40, "decimal"),
        (12, 60, "duodecimal"),
    ],
)
def test_the_base_is_inferred(table, base, highest, name):
    (found,) = describe(table(counting_in(base, highest)))
    assert (found.base, found.bases, found.linkers) == (name, (base,), ("ja",))


def test_a_few_simple_words_are_a_restricted_system(table):
    (found,) = describe(table(counting_in(10, 4)))
    assert (found.base, found.bases, found.operations) == ("restricted", (), ())


def test_features_of_a_bare_list(cli, table, regular):
    words = regular | {n: f"{regular[n - 10]}fasi" for n in range(13, 19)} | {11: "olvo"}
    words |= {n: f"mek de {regular[n + 1]}" for n in (19, 29, 39)}
    path = table(
        {number: words[number] for number in range(1, 41) if number != 12}
        | {20: "hoge"}
        | {n: words[n].replace("duralfasi", "hoge") for n in range(19, 29)}
    )
    (found,) = json.loads(cli("numerals", "typology", path, "--format", "json")[1])
    assert found["subtraction"] == [19, 29, 39]
    assert found["order_ranges"] == ["13-18 unit-ten", "21-38 ten-unit"]
    assert (found["order_switches"], found["irregular"]) == ([21], [11, 20])
    assert found["linkers"] == ["ja", "de"]
    assert "list" in cli("numerals", "typology", path, "--subtracts", 19)[1]
    assert cli("numerals", "typology", path, "--subtracts", 18, "--format", "json")[1] == "[]\n"


def test_the_users_annotation_and_formula_count(table, regular):
    rows = [{"NUMBER": number, "FORM": regular[number]} for number in range(1, 31)]
    rows[29] |= {"TOKENS": " ".join(regular[30]), "MORPHEMES": "thirty"}
    rows[8] |= {"FORMULA": "[10]-1"}
    (found,) = describe(table(rows))
    assert (found.irregular, found.subtraction, found.annotated) == ((30,), (9,), 1)


def test_the_sample_agrees_with_its_declared_bases():
    found = {features.language: features for features in describe()}
    assert not any(features.disagreement for features in found.values())
    names = [found[name].base for name in ("English", "Basque", "Wolof", "Welsh")]
    assert names == ["decimal", "vigesimal", "quinary", "mixed"]


@pytest.mark.parametrize(
    ("declared", "differs"),
    [
        ("", False),
        ("10;20", False),
        ("Vigesimal", False),
        ("10", True),
        ("5; 20", True),
        ("decimal", True),
    ],
)
def test_a_declared_base_is_compared(declared, differs):
    assert bool(disagreement(declared, "vigesimal", (10, 20))) == differs


@pytest.mark.parametrize("text", ["7", "1+3*10", "-1+20", "4*[10]", "(5+2)*10+1", "10*3-1"])
def test_a_formula_reads_back(text):
    assert str(read_formula(text)) == text


@pytest.mark.parametrize("text", ["", "100/2", "2**99", "1+", "print(1)", "(" * 99])
def test_other_text_is_no_formula(text):
    assert read_formula(text) is None


def test_the_build_carries_formulas_and_features(tmp_path):
    build(load().restricted_to(range(1, 22)), tmp_path / "first")
    build(tmp_path / "first", tmp_path / "second")

    def rows(build, name):
        with (tmp_path / build / name).open(encoding="utf-8") as stream:
            return {row["ID"]: row for row in csv.DictReader(stream)}

    assert rows("first", "forms.csv")["English-13-1"]["Formula"] == "3+10"
    assert rows("first", "languages.csv")["Wolof"]["Inferred_Base"] == "quinary"
    assert rows("second", "languages.csv") == rows("first", "languages.csv")


def test_a_half_is_only_a_row_without_a_number(cli, table, regular, caplog):
    status, out, _ = cli("numerals", "typology", table(regular | {"1/2": "halu"}))
    assert status == 0 and "decimal" in out and "not analysed" in caplog.text


def test_an_endless_formula_is_passed_over(table):
    path = table([{"NUMBER": 5, "FORM": "pelu", "FORMULA": "5" + "*1" * 249}])
    assert next(iter(describe(path))).words == 1
