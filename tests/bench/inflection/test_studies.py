import json

import pytest


@pytest.fixture(scope="module")
def smaller(shared_data, tmp_path_factory):
    """The published data, with every twentieth word of the lexicons."""
    folder = tmp_path_factory.mktemp("inflection")
    for path in (shared_data / "inflection").iterdir():
        lines = path.read_bytes().splitlines(keepends=True)
        (folder / path.name).write_bytes(b"".join(lines[:: 1 if "wugs" in path.name else 20]))
    return folder


@pytest.mark.slow
def test_the_command_reports_and_draws(cli, smaller, tmp_path):
    words = "--studies", "accuracy,german,dutch,forgetting", "--jobs", 1, "--format", "json"
    status, output, _ = cli("numerals-bench", "inflection", smaller, "--out", tmp_path, *words)
    assert status == 0
    assert len(list(tmp_path.glob("*.png"))) == 10
    value = {(r["study"], r["condition"], r["measure"]): r["value"] for r in json.loads(output)}
    measured = {
        ("accuracy", "Dutch classes, longer endings", "accuracy"): 96.0,
        ("german-rhymes", "non-rhyme", "errors"): 49.0,
        ("german-rhymes", "rhyme", "errors"): 7.5,
        ("german-novel", "speakers, rhyme", "e"): 53.7,
        ("forgetting-german", "0", "least typical"): 90.0,
        ("forgetting-german", "50", "least typical"): 53.8,
    }
    assert {key: round(value[key], 1) for key in measured} == measured


def test_missing_data_and_unknown_studies_are_named(cli, tmp_path):
    assert "has no file nld7.train" in cli("numerals-bench", "inflection", tmp_path)[2]
    assert "unknown study 'x'" in cli("numerals-bench", "inflection", tmp_path, "--studies", "x")[2]
