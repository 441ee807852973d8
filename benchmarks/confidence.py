"""How often an answer is right, by the confidence that it was given."""

from statistics import fmean

BANDS = ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01))


def by_band(outcomes):
    """From pairs of a confidence and a hit: each band's name, its cases and their share of hits."""
    for low, high in BANDS:
        hits = [right for confidence, right in outcomes if low <= confidence < high]
        yield f"{low}-{min(high, 1)}", len(hits), fmean(hits) if hits else None
