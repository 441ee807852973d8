import json
import random
from itertools import product

import pytest

from numerals.bench.inflection import data, sweep
from numerals.mbl import MemoryLearner

SMALL = ["--train", "120", "--test", "30", "--sample", "3", "--format", "json"]


@pytest.fixture
def lexicon(tmp_path):
    """Made-up nouns: -s after a sonorant, else -en, with exceptions."""
    draw, lines = random.Random(0), ["singular\tplural\tclass\tsingular_ipa\tfreq_singular"]
    for first, onset, vowel, coda in product(["", "be", "ko"], "pstd", "aeio", "klmt"):
        word = first + onset + vowel + coda
        suffix = "s" if (coda in "lm") != (draw.random() < 0.1) else "en"
        lines.append(f"{word}\t{word}{suffix}\t{suffix}\t{first}ˈ{word[-3:]}\t")
    (tmp_path / "nld_plural.tsv").write_text("\n".join(lines), "utf-8")
    return tmp_path


@pytest.fixture
def run(cli, lexicon):
    def run(*words, out="out"):
        status, output, error = cli(
            "numerals-bench", "sweep", lexicon, *SMALL, "--out", lexicon / out, *words
        )
        return json.loads(output) if status == 0 else error

    return run


def test_the_grid_is_that_of_the_slides():
    assert len(set(product(sweep.FEATURE_SETS, sweep.LEARNER_SETTINGS))) == 23_040


def test_a_sweep_equals_single_runs(lexicon):
    split = sweep.Split.draw(data.dutch_nouns(lexicon), 120, 30, seed=0)
    features = sweep.FEATURE_SETS[30]
    X, y = data.vectors(split.nouns, features), data.labels(split.nouns)
    # Here a class is its transformation, so both kinds must score alike.
    for s in sweep.sweep(split, lexicon, [features])[::7]:
        learner = MemoryLearner(s.k, s.metric, decay=s.decay, merge_types=s.type_merging)
        assert s.accuracy == pytest.approx(100 * learner.fit(X[30:], y[30:]).score(X[:30], y[:30]))


@pytest.mark.slow
def test_resumes_after_an_interruption(run, lexicon, monkeypatch):
    expected, count, calls = run(out="whole"), sweep.count_correct, []
    assert len(expected) == 3 * 240
    assert (lexicon / "whole" / "sweep-effects.png").exists()

    def interrupted_once(split, features):
        calls.append(features)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return count(split, features)

    monkeypatch.setattr(sweep, "count_correct", interrupted_once)
    assert "interrupted" in run()
    assert run() == expected
    assert len(calls) == 4

    damaged = next((lexicon / "out").glob("*/*.tsv"))
    damaged.write_text(damaged.read_text()[:-40])
    assert run() == expected
    assert len(calls) == 5
    run("--test", "31")
    assert len(calls) == 8


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same(run):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster:
        remote = run("--scheduler", cluster.scheduler_address, out="cluster")
        assert cluster.scheduler.n_tasks >= 3
    assert remote == run()


def test_too_few_nouns(run):
    assert "192 nouns are too few" in run("--train", "500")
