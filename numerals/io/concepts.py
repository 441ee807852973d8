"""The concepts that a dataset declares."""

from collections.abc import Sequence
from pathlib import Path

from numerals.annotation import Concept, Row
from numerals.annotation.numbers import english_name, labelled_number
from numerals.io.columns import CONCEPTS
from numerals.io.numbering import only_counts_rows
from numerals.io.table import read_table


def read_concepts(path: Path) -> dict[int, Concept]:
    return {concept.number: concept for _, concept in concepts_in(read_table(path, CONCEPTS))}


def concepts_in(rows: Sequence[Row]) -> list[tuple[Row, Concept]]:
    """The rows that name a number. In a general list of concepts, NUMBER only counts the rows."""
    names = [(row["NUMBER"], row["CONCEPTICON_GLOSS"] or row["GLOSS"]) for row in rows]
    is_running = only_counts_rows(names)
    concepts = []
    for row in rows:
        labels = [row["CONCEPTICON_GLOSS"], row["GLOSS"]]
        if not row["CONCEPTICON_ID"] and not is_running:
            labels.append(row["NUMBER"])
        if not any(labels) and not row["ID"].isdigit():
            labels.append(row["ID"])
        number = next((n for n in map(labelled_number, labels) if n is not None), None)
        if number is not None:
            name = row["GLOSS"] or english_name(number)
            concept = Concept(
                number, name, row["CONCEPTICON_ID"].removesuffix(".0"), row["CONCEPTICON_GLOSS"]
            )
            concepts.append((row, concept))
    return concepts
