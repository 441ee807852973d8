import json

import pytest

from numerals.bench.inflection.studies import run_studies


@pytest.fixture(scope="module")
def smaller(shared_data, tmp_path_factory):
    """The published data, with every twentieth word of the lexicons."""
    folder = tmp_path_factory.mktemp("inflection")
    for path in (shared_data / "inflection").iterdir():
        lines = path.read_bytes().splitlines(keepends=True)
        (folder / path.name).write_bytes(b"".join(lines[:: 1 if "wugs" in path.name else 20]))
    return folder


def test_the_command_reports_and_draws(cli, smaller, tmp_path):
    words = "--studies", "accuracy,german,dutch,forgetting", "--jobs", 1, "--format", "json"
    status, output, _ = cli("numerals-bench", "inflection", smaller, "--out", tmp_path, *words)
    assert status == 0
    assert len(list(tmp_path.glob("*.png"))) == 10
    value = {(r["study"], r["condition"], r["measure"]): r["value"] for r in json.loads(output)}
    assert value["accuracy", "Dutch classes, longer endings", "accuracy"] > 85
    assert value["german-rhymes", "non-rhyme", "errors"] > value["german-rhymes", "rhyme", "errors"]
    assert value["german-novel", "speakers, rhyme", "e"] == pytest.approx(53.7, abs=0.1)
    forgetful, whole = (value["forgetting-german", n, "least typical"] for n in ("50", "0"))
    assert forgetful < whole - 10


def test_english_ratings_reach_those_of_albright_and_hayes(shared_data):
    (result,) = run_studies(shared_data, ["english"])
    ours, *_, rules, _ = result.table.rows
    assert rules[1] == pytest.approx(0.71, abs=0.005)
    assert ours[1] > rules[1]
    assert min(ours[1:]) > 0.5


def test_missing_data_and_unknown_studies_are_named(cli, tmp_path):
    assert "has no file nld7.train" in cli("numerals-bench", "inflection", tmp_path)[2]
    assert "unknown study 'x'" in cli("numerals-bench", "inflection", tmp_path, "--studies", "x")[2]
