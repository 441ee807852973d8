"""The scores on published data."""

from statistics import fmean

import pytest

from numerals.bench.run import benchmark
from numerals.bench.structure.scores import MODEL


@pytest.mark.parametrize(
    ("name", "surface", "underlying", "cognates"),
    [("cosinus-paper", 0.90, 0.96, 0.91), ("cosinus-99", 0.93, 0.955, 0.91)],
)
def test_segmentation(shared_data, name, surface, underlying, cognates):
    results = benchmark(shared_data / name, [MODEL])
    assert results.f1(MODEL, "surface") >= surface
    assert results.f1(MODEL, "underlying") >= underlying
    assert fmean(score.bcubed for score in results.scores_of(MODEL, "surface")) >= cognates
