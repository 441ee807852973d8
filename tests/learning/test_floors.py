"""The scores on published data."""

from statistics import fmean

import pytest

from numerals.bench.run import benchmark
from numerals.bench.structure.scores import MODEL, parts_accuracy


@pytest.mark.parametrize(
    ("name", "surface", "underlying", "cognates"),
    [("cosinus-paper", 0.90, 0.96, 0.91), ("cosinus-99", 0.93, 0.955, 0.91)],
)
def test_segmentation(shared_data, name, surface, underlying, cognates):
    results = benchmark(shared_data / name, [MODEL])
    assert results.f1(MODEL, "surface") >= surface
    assert results.f1(MODEL, "underlying") >= underlying
    assert fmean(score.bcubed for score in results.scores_of(MODEL, "surface")) >= cognates


def test_parts_on_a_tenth_of_numeralbank(shared_data, tmp_path):
    header, *rows = (shared_data / "numeralbank/glosses.tsv").read_text("utf-8").splitlines()
    chosen = set(sorted({row.split("\t")[0] for row in rows})[::10])
    sample = tmp_path / "sample.tsv"
    lines = [header, *(row for row in rows if row.split("\t")[0] in chosen)]
    sample.write_text("\n".join(lines), "utf-8")
    assert fmean(s.accuracy for s in parts_accuracy(sample) if s.model == MODEL) >= 0.84
