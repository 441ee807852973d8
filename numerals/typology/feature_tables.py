"""The features of some languages, laid out for people."""

from collections.abc import Iterator, Sequence

from numerals.tables import Table
from numerals.typology.features import Features

_MOST_LISTED = 6


def feature_tables(languages: Sequence[Features], notes: list[str]) -> Iterator[Table]:
    yield Table(
        ["language", "base", "confidence", "bases", "order of unit and ten", "linkers"],
        [
            [
                f.language,
                f.base,
                f.confidence,
                _some(f.bases),
                ", ".join(f.order_ranges),
                _some(f.linkers),
            ]
            for f in languages
        ],
        "Bases and orders",
        [f"{f.language}: {f.disagreement}." for f in languages if f.disagreement],
    )
    inferred = sum(f.words - f.annotated for f in languages)
    total = sum(f.words for f in languages)
    source = f"The model segmented {inferred} of {total} words, and inferred the arithmetic."
    yield Table(
        ["language", "operations", "subtraction", "irregular"],
        [
            [f.language, ", ".join(f.operations), _some(f.subtraction), _some(f.irregular)]
            for f in languages
        ],
        "Operations and irregular numbers",
        [*notes, source, "--format tsv gives every feature in full."],
    )


def _some(items: Sequence[object]) -> str:
    more = len(items) - _MOST_LISTED
    return " ".join(map(str, items[:_MOST_LISTED])) + (f" and {more} more" if more > 0 else "")
