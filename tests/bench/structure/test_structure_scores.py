import json
import random
from dataclasses import replace
from statistics import fmean

import pytest

from numerals.bench.structure import scores
from numerals.io.corpus import load


def accuracies(found):
    models = dict.fromkeys(score.model for score in found)
    return [fmean(score.accuracy for score in found if score.model == model) for model in models]


@pytest.fixture(scope="module")
def numeralbank(shared_data):
    corpus = load(shared_data / "numeralbank" / "glosses.tsv")
    return replace(corpus, systems=tuple(random.Random(0).sample(corpus.systems, 600)))


def test_parts_of_the_model_and_the_baseline(numeralbank):
    assert accuracies(scores.parts_accuracy(numeralbank)) == pytest.approx([0.880, 0.696], abs=1e-3)


def test_bases_of_the_model_and_the_baseline(numeralbank):
    assert accuracies(scores.base_accuracy(numeralbank)) == pytest.approx([0.902, 0.737], abs=1e-3)


def test_parts_are_compared_as_multisets_below_100(cli, tmp_path):
    rows = ["NUMBER\tFORM\tPARTS", "1\tmek\t1", "2\tdural\t1 1", "3\tsiv\t", "100\tzon\t10 10"]
    (tmp_path / "glosses.tsv").write_text("\n".join(rows))
    found = json.loads(cli("numerals-bench", "parts", tmp_path, "--format", "json")[1])
    assert [(record["cases"], record["accuracy"]) for record in found] == [(2, 0.5)] * 2


def test_a_scored_model_is_given_no_annotation():
    readings = scores.unannotated(load().systems[0])
    assert readings and not any(reading.entry.known or reading.kept for reading in readings)


def test_data_without_labels_is_refused(cli):
    status, _, message = cli("numerals-bench", "base")
    assert status == 2 and "no language has one of decimal" in message


@pytest.mark.parametrize("format", ["table", "tsv"])
def test_scores_on_the_sample_are_marked(cli, format):
    assert "model-labelled" in cli("numerals-bench", "prediction", "--format", format)[1]
