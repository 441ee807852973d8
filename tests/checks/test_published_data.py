import shutil
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from numerals.checks import check, errors
from numerals.checks.repairs import fix
from numerals.io.corpus import load

DATASETS = ("cosinus-paper", "cosinus-99")


@pytest.mark.parametrize("name", DATASETS)
def test_the_checks_are_quiet_about_published_data(shared_data, name):
    corpus = load(shared_data / name)
    findings = check(corpus)
    assert errors(findings) == []
    assert len({(f.file, f.line) for f in findings}) < 0.1 * len(list(corpus.numerals()))
    assert [f for f in findings if f.code in ("wrong-sum", "series-break")] == []


def test_the_mistakes_in_the_drafts_are_found(shared_data):
    found = {(Path(f.file).stem, f.line, f.code) for f in check(shared_data / "cosinus-drafts")}
    assert {place for place in found if place[0] == "lamj1247"} == {("lamj1247", 21, "wrong-sum")}
    assert {("mong1332", line, "count-mismatch") for line in range(26, 36)} <= found
    assert {("mong1332", line, "underlying-conflict") for line in (6, 22, 46)} <= found


def test_fix_leaves_only_what_needs_judgement(shared_data, tmp_path):
    for path in (shared_data / "cosinus-99" / "raw" / "done").iterdir():
        shutil.copyfile(path, tmp_path / path.name)
    assert len(fix(tmp_path)) > 200
    assert {finding.code for finding in check(tmp_path)} == {"never-surfaces"}


def test_planted_faults_are_reported_on_their_own_line(shared_data, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    faults = import_module("faults")
    planted, found = Counter(), Counter()
    for name in DATASETS:
        for fault, _, reported in faults.trials(shared_data / name, 8, seed=7):
            planted[fault] += 1
            found[fault] += reported
    assert found.total() >= 0.98 * planted.total()
    assert [fault for fault in faults.FAULTS if found[fault] < 0.8 * planted[fault]] == []
