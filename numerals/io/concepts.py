"""The concepts that a dataset declares."""

from collections.abc import Iterable
from pathlib import Path

from numerals.annotation import Concept, Row
from numerals.annotation.numbers import english_name, read_number
from numerals.io.columns import CONCEPTS
from numerals.io.table import read_table


def read_concepts(path: Path) -> dict[int, Concept]:
    return {concept.number: concept for _, concept in concepts_in(read_table(path, CONCEPTS))}


def concepts_in(rows: Iterable[Row]) -> list[tuple[Row, Concept]]:
    """The rows that name a number."""
    concepts = []
    for row in rows:
        # In a general concept list NUMBER only counts the rows, so the names come first.
        names = (
            row["CONCEPTICON_GLOSS"],
            row["GLOSS"],
            "" if row["CONCEPTICON_ID"] else row["NUMBER"],
        )
        number = next((n for n in map(read_number, names) if n is not None), None)
        if number is not None:
            name = row["GLOSS"] or english_name(number)
            concept = Concept(number, name, row["CONCEPTICON_ID"], row["CONCEPTICON_GLOSS"])
            concepts.append((row, concept))
    return concepts
