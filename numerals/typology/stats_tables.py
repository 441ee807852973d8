"""The statistics, laid out as in Tables 3 and 6 of Rubehn et al. (2025)."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

from numerals.annotation import Corpus
from numerals.selection import gold_notes
from numerals.tables import Table
from numerals.typology.correlation import Correlation
from numerals.typology.stats import Statistics, correlations

BOTH_LEVELS = "Two values are surface / underlying."
MEASURES = {
    "morphs": ("morphs", "morphemes"),
    "expressivity": ("expressivity_surface", "expressivity_underlying"),
    "opacity": ("opacity",),
    "length": ("length",),
    "type-token ratio": ("ttr_surface", "ttr_underlying"),
    "entropy": ("entropy_surface", "entropy_underlying"),
}


def side_by_side(values: Iterable[object]) -> str:
    return " / ".join(
        f"{value:.2f}" if isinstance(value, float) else str(value) for value in values
    )


def measure_cell(record: Statistics, measure: str) -> str:
    return side_by_side(getattr(record, name) for name in MEASURES[measure])


def statistics_tables(statistics: Sequence[Statistics], corpus: Corpus) -> list[Table]:
    notes = [BOTH_LEVELS, *gold_notes(corpus)]
    rows = [
        [record.language, record.forms, *(measure_cell(record, name) for name in MEASURES)]
        for record in statistics
    ]
    tables = [Table(["language", "forms", *MEASURES], rows, "Statistics by language", notes)]
    if len(statistics) > 1:
        tables.append(_summary(statistics))
    if len(statistics) > 2:
        tables.append(correlation_table(correlations(statistics), "Correlations across languages"))
    return tables


def p_value(p: float) -> str:
    return "" if math.isnan(p) else "<0.001" if p < 0.001 else f"{p:.3f}"


def correlation_table(results: Iterable[Correlation], title: str) -> Table:
    rows = [
        [c.x, c.y, c.pearson, p_value(c.pearson_p), c.spearman, p_value(c.spearman_p)]
        for c in results
    ]
    return Table(["x", "y", "Pearson", "p", "Spearman", "p"], rows, title)


def _summary(statistics: Sequence[Statistics]) -> Table:
    rows = []
    for measure, names in MEASURES.items():
        columns = [[getattr(record, name) for record in statistics] for name in names]
        rows.append([measure, *(side_by_side(map(of, columns)) for of in (fmean, max, min))])
    title = f"Summary of {len(statistics)} languages"
    return Table(["measure", "average", "highest", "lowest"], rows, title)
