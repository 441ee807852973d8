"""What the page shows, as values that JSON can hold."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from numerals.annotation import NO_COGNATE, Level, Morph, Row
from numerals.annotation.analysis import Analysis
from numerals.annotation.formula import Value
from numerals.checks import check
from numerals.errors import Finding, Severity
from numerals.io.marks import signatures
from numerals.learning.alternatives import other_cuts
from numerals.review.answers import recut
from numerals.review.document import Document
from numerals.review.drafting import Drafted
from numerals.review.rows import READ_ONLY
from numerals.review.sheet import Spot

View = dict[str, Any]

OTHER_ANALYSES = 6
_UP_NEXT = 8
_MOST_WORDS = 200


def overview(document: Document, language: str) -> View:
    draft = document.draft(language)
    return {
        "version": document.version,
        "file": document.path.name,
        "backup": document.backup and document.backup.name,
        "language": language,
        "languages": {name: s.language.name for name, s in document.sheet.systems.items()},
        "words": len(draft.words),
        "open": len(draft.queue),
        "doubt": sum(1 - draft.words[place].confidence for place in draft.queue),
        "problems": [problem.message for problem in draft.analysed.problems[:1]],
        "unsaved": len(document.unsaved(draft)),
        "undo": document.past[-1].label if document.past else None,
        "redo": document.future[-1].label if document.future else None,
    }


def question(
    document: Document, draft: Drafted, skipped: Container[int], asked: int | None = None
) -> View | None:
    """A word, its likeliest other analyses, and the model's words that share a morph with it.

    Unless a row is `asked` for, it is the first of the queue; those `skipped` wait at its end.
    """
    language, keys = draft.system.language.id, document.sheet.keys
    queue = sorted(draft.queue, key=lambda place: keys[Spot(language, place)] in skipped)
    if asked is None and (asked := next(iter(queue), None)) is None:
        return None
    queue = [place for place in queue if place != asked]
    row_entry, analysis = draft.analysed.rows[asked]
    assert row_entry.entry and analysis
    others = other_cuts(draft.grammar, row_entry.entry, analysis, OTHER_ANALYSES)
    morphs = set(analysis.annotation.pieces(Level.SURFACE))
    shared = {
        place: len(morphs.intersection(draft.words[place].annotation.pieces(Level.SURFACE)))
        for place in queue
    }
    related = sorted(filter(shared.get, shared), key=lambda place: (-shared[place], place))
    listed = [word(document, draft, place) for place in related[:_MOST_WORDS]]
    return {
        "language": language,
        "queue": [_label(document, draft, place) for place in queue[:_UP_NEXT]],
        "word": word(document, draft, asked),
        "others": [sketch(draft, recut(draft, asked, cuts)) for cuts in others],
        "related": {"count": len(related), "items": listed},
    }


def word(document: Document, draft: Drafted, place: int) -> View:
    analysis = draft.words[place]
    return _label(document, draft, place) | {
        "tokens": analysis.annotation.tokens,
        "morphs": morphs_of(analysis),
        "formula": str(analysis.formula),
        "yours": draft.is_users(place),
    }


def morphs_of(analysis: Analysis) -> list[View]:
    word = analysis.annotation
    return list(map(_morph, word.morphs, word.glosses, analysis.values))


def sketch(draft: Drafted, morphs: Sequence[Morph]) -> View:
    """An analysis that the model has not seen, with the labels of the morphemes that it knows."""
    known = {m.underlying: (m.gloss, m.value) for m in reversed(draft.grammar.morphemes)}
    return {"morphs": [_morph(m, *known.get(m.underlying, (None, None))) for m in morphs]}


def changes(document: Document, before: Drafted, after: Drafted, but: int | None = None) -> View:
    """The words that differ between two drafts of the same rows; new boundaries come first."""

    def layers(draft: Drafted, place: int) -> object:
        analysis = draft.words[place]
        return analysis.annotation.morphs, analysis.annotation.glosses, str(analysis.formula)

    def pieces(draft: Drafted, place: int) -> object:
        return draft.words[place].annotation.pieces(Level.SURFACE)

    places = [p for p in after.words if p != but and p in before.words]
    changed = [place for place in places if layers(before, place) != layers(after, place)]
    changed.sort(key=lambda place: pieces(before, place) == pieces(after, place))
    pairs = [
        {"before": word(document, before, place), "after": word(document, after, place)}
        for place in changed[:_MOST_WORDS]
    ]
    return {"count": len(changed), "items": pairs}


def morphemes(document: Document, language: str) -> list[View]:
    return [
        {
            "id": morpheme.cognate,
            "gloss": morpheme.gloss,
            "value": _digits(morpheme.value),
            "underlying": " ".join(morpheme.underlying),
            "allomorphs": [
                {"sounds": sounds, "count": len(used), "numbers": list(map(str, used[:8]))}
                for sounds, used in morpheme.allomorphs.items()
            ],
        }
        for morpheme in document.draft(language).grammar.morphemes
        if morpheme.cognate != NO_COGNATE
    ]


def table(document: Document) -> View:
    shown = {language: document.shown(language).numerals for language in document.sheet.systems}
    rows = {key: shown[name][place].row for (name, place), key in document.sheet.keys.items()}
    headers = dict.fromkeys(row.header for row in rows.values())
    names = {key: header.typed(key) for header in headers for key in header.positions}
    names = {key: name for key, name in names.items() if key != "CHECKSUM"}
    return {
        "columns": [
            {"key": key, "name": name, "fixed": key in READ_ONLY} for key, name in names.items()
        ],
        "rows": [
            {"key": key, "cells": [row[name] for name in names], "yours": _is_users(row)}
            for key, row in rows.items()
        ],
    }


def findings(document: Document) -> list[View]:
    """Those of the table as it is shown. One that stands on no row has no key."""
    sheet = document.sheet
    systems = {language: document.shown(language) for language in sheet.systems}
    numerals = {key: systems[name].numerals[place] for (name, place), key in sheet.keys.items()}
    keys = {numeral.row.place: key for key, numeral in numerals.items()}

    def view(finding: Finding) -> View:
        numeral = numerals.get(key := keys.get(finding.place, 0))
        header = numeral.row.header if numeral else None
        columns = {header.typed(name): name for name in header.positions} if header else {}
        return {
            "key": key or None,
            "word": f"{_digits(numeral.number) or ''} {numeral.form}".strip() if numeral else "",
            "column": columns.get(finding.column, finding.column),
            "code": finding.code,
            "error": finding.severity == Severity.ERROR,
            "message": finding.message,
        }

    found = check(replace(sheet.corpus, systems=tuple(systems.values())))
    files = {file for file, _, _ in keys}
    return [view(finding) for finding in found if finding.file in files]


def _is_users(row: Row) -> bool:
    """Also of a language that has not been drafted yet."""
    return bool(row["COGIDS"] or "+" in row["TOKENS"]) and not signatures(row).get("TOKENS")


def _label(document: Document, draft: Drafted, place: int) -> View:
    numeral, analysis = draft.system.numerals[place], draft.words[place]
    return {
        "key": document.sheet.keys.get(Spot(draft.system.language.id, place)),
        "number": _digits(numeral.number),
        "form": numeral.form or "".join(analysis.annotation.sounds(Level.SURFACE)),
        "confidence": analysis.confidence,
    }


def _morph(morph: Morph, gloss: str | None, value: Value | None) -> View:
    sounds = [[sound.surface, sound.underlying] for sound in morph.sounds]
    return {"sounds": sounds, "gloss": gloss, "value": _digits(value)}


def _digits(number: Value | None) -> str | None:
    """JavaScript would round a large number."""
    return None if number is None else str(number)
