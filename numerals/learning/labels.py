"""Completing IDs and glosses where the user gave only some layers of a word."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from numerals.annotation import NO_COGNATE, NO_GLOSS, Annotation, Level, Sounds
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.numbers import english_name
from numerals.io.entries import RowEntry


def with_drafted_labels(readings: Sequence[RowEntry]) -> list[RowEntry]:
    """A corrected row keeps the IDs and glosses that the model gave it, while they still fit.

    They give way where they would contradict what the user wrote, here or in another row.
    """
    words = {
        index: (entry, entry.known, drafted)
        for index, reading in enumerate(readings)
        if (entry := reading.entry) and entry.known and (drafted := reading.numeral.annotation)
    }
    forms: dict[int, Hashable] = {}
    glosses: dict[int, Hashable] = {}
    for _, known, _ in words.values():
        _agrees(forms, known.cognates, known.pieces(Level.UNDERLYING))
        _agrees(glosses, known.cognates, known.glosses)

    def rank(index: int) -> tuple[bool, int, str]:
        entry, known, _ = words[index]
        return not known.glosses, entry.number, known.tokens

    revised = list(readings)
    for index in sorted(words, key=rank):
        entry, known, drafted = words[index]
        cognates = known.cognates
        if not cognates and _agrees(dict(glosses), drafted.cognates, known.glosses):
            fit = _agrees(forms, drafted.cognates, known.pieces(Level.UNDERLYING))
            cognates = drafted.cognates if fit else ()
        names = known.glosses or (drafted.glosses if cognates else ())
        names = names if _agrees(glosses, cognates, names) else known.glosses
        if (labelled := Annotation(known.morphs, cognates, names)) != known:
            revised[index] = replace(readings[index], entry=replace(entry, known=labelled))
    return revised


def _agrees(noted: dict[int, Hashable], cognates: Sequence[int], layer: Sequence[Hashable]) -> bool:
    """Note what each ID stands for in a word, unless that contradicts what is noted."""
    pairs = [(c, item) for c, item in zip(cognates, layer, strict=False) if c and item != NO_GLOSS]
    own = dict(pairs)
    if any(noted.get(cognate, own[cognate]) != item for cognate, item in pairs):
        return False
    noted.update(own)
    return True


def completed(entries: Sequence[Entry], analyses: Sequence[Analysis]) -> list[Analysis]:
    """Every word with both layers, and each ID with one underlying form and one gloss."""
    labels = _Labels()
    words = list(zip(entries, analyses, strict=True))
    for entry, analysis in words:
        if entry.known:
            labels.learn(entry.known, analysis.values, firm=True)
    for entry, analysis in words:
        if not entry.known:
            labels.learn(analysis.annotation, analysis.values, firm=False)
    annotations = [entry.known or analysis.annotation for entry, analysis in words]
    cognates = {}
    # A fixed order, so that new IDs do not depend on the order of the rows.
    for index in sorted(range(len(words)), key=lambda i: (entries[i].number, entries[i].sounds)):
        word = annotations[index]
        cognates[index] = word.cognates or labels.assign(word, analyses[index].values)
    results = []
    for index, (entry, analysis) in enumerate(words):
        given = entry.known.glosses if entry.known else ()
        glosses = given or tuple(map(labels.gloss, cognates[index], analysis.values))
        annotation = Annotation(annotations[index].morphs, cognates[index], glosses)
        results.append(replace(analysis, annotation=annotation))
    return results


class _Labels:
    """The IDs of a language. A firm gloss is the user's, and replaces the model's."""

    def __init__(self) -> None:
        self._cognates: dict[Sounds, dict[int, set[int | None]]] = {}
        self._firm: dict[int, str] = {}
        self._guessed: dict[int, str] = {NO_COGNATE: NO_GLOSS}
        self._last = 0

    def learn(self, word: Annotation, values: Sequence[int | None], firm: bool) -> None:
        glosses = word.glosses or (NO_GLOSS,) * len(values)
        layers = zip(word.morphs, word.cognates, glosses, values, strict=False)
        for morph, cognate, gloss, value in layers:
            if cognate != NO_COGNATE:
                self._note(morph.underlying, cognate, value)
                if gloss != NO_GLOSS:
                    (self._firm if firm else self._guessed).setdefault(cognate, gloss)

    def assign(self, word: Annotation, values: Sequence[int | None]) -> tuple[int, ...]:
        cognates = []
        glosses = word.glosses or (NO_GLOSS,) * len(values)
        for morph, gloss, value in zip(word.morphs, glosses, values, strict=True):
            fitting = (
                cognate
                for cognate, uses in sorted(self._cognates.get(morph.underlying, {}).items())
                if self._firm.get(cognate) == gloss
                or (value in uses and (gloss == NO_GLOSS or cognate not in self._firm))
            )
            cognate = next(fitting, self._last + 1)
            self._note(morph.underlying, cognate, value)
            if gloss != NO_GLOSS:
                self._firm[cognate] = gloss
            cognates.append(cognate)
        return tuple(cognates)

    def gloss(self, cognate: int, value: int | None) -> str:
        if cognate not in self._guessed:
            name = "LINK" if value is None else english_name(value).replace(" ", "_")
            self._guessed[cognate] = name
        return self._firm.get(cognate) or self._guessed[cognate]

    def _note(self, underlying: Sounds, cognate: int, value: int | None) -> None:
        self._cognates.setdefault(underlying, {}).setdefault(cognate, set()).add(value)
        self._last = max(self._last, cognate)
