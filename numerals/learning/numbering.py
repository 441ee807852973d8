"""Keeping the cognate IDs of a draft the same from run to run."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from numerals.annotation import NO_COGNATE, Annotation, Sounds
from numerals.annotation.analysis import Analysis
from numerals.io.entries import RowEntry


def renumbered(readings: Sequence[RowEntry], analyses: Sequence[Analysis]) -> list[Analysis]:
    """A morpheme takes the user's ID for it, else its ID in the last draft, else a free one.

    `analyses` belong to the readings that have an entry.
    """
    if not any(reading.numeral.row["COGIDS"] or reading.kept for reading in readings):
        return list(analyses)
    entries = [reading.entry for reading in readings if reading.entry]
    taken = {NO_COGNATE, *(c for entry in entries if entry.known for c in entry.known.cognates)}
    users: dict[tuple[Sounds, int | None], tuple[int, str]] = {}
    ours: dict[int, tuple[Sounds, int | None, str]] = {}
    order = sorted(range(len(entries)), key=lambda i: (entries[i].number, entries[i].sounds))
    for index in order:
        word, values = analyses[index].annotation, analyses[index].values
        layers = zip(word.morphs, word.cognates, word.glosses, values, strict=True)
        for morph, cognate, gloss, value in layers:
            if cognate not in taken:
                ours.setdefault(cognate, (morph.underlying, value, gloss))
            elif cognate != NO_COGNATE:
                users.setdefault((morph.underlying, value), (cognate, gloss))

    earlier = _earlier(readings)
    cells = (reading.numeral.row["COGIDS"].split() for reading in readings)
    written = {item for cell in cells for item in cell}
    free = (number for number in count(1) if number not in taken and str(number) not in written)
    # Where the user wrote a gloss but no ID, the gloss has already chosen the ID.
    glossed = {
        cognate
        for entry, analysis in zip(entries, analyses, strict=True)
        if entry.known and entry.known.glosses
        for cognate in analysis.annotation.cognates
    }
    labels = {}
    for cognate, (underlying, value, gloss) in ours.items():
        if value is not None and (underlying, value) in users and cognate not in glossed:
            labels[cognate] = users[underlying, value]
            continue
        before = sorted((name != gloss, c) for c, name in earlier.get(underlying, ()))
        number = next((c for _, c in before if c not in taken), None) or next(free)
        taken.add(number)
        labels[cognate] = number, gloss

    def relabelled(word: Annotation) -> Annotation:
        pairs = [labels.get(c, (c, g)) for c, g in zip(word.cognates, word.glosses, strict=True)]
        return Annotation(word.morphs, tuple(c for c, _ in pairs), tuple(g for _, g in pairs))

    return [replace(analysis, annotation=relabelled(analysis.annotation)) for analysis in analyses]


def _earlier(readings: Sequence[RowEntry]) -> dict[Sounds, set[tuple[int, str]]]:
    """The IDs and glosses that each underlying form had in the input."""
    earlier: dict[Sounds, set[tuple[int, str]]] = {}
    for reading in readings:
        if word := reading.numeral.annotation:
            for morph, cognate, gloss in zip(
                word.morphs, word.cognates, word.glosses, strict=False
            ):
                earlier.setdefault(morph.underlying, set()).add((cognate, gloss))
    return earlier
