"""From rows to the numerals of each language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from numerals.annotation import (
    Annotation,
    Corpus,
    Language,
    NotationError,
    Numeral,
    Row,
    System,
    parse_cognates,
    parse_glosses,
    parse_tokens,
)
from numerals.annotation.numbers import labelled_number
from numerals.annotation.tokens import without_graphemes
from numerals.errors import Finding
from numerals.io.languages import holds_more_than_a_label, with_languages
from numerals.io.numbering import with_other_concepts
from numerals.io.table import Notify
from numerals.phonology.remarks import placeholders
from numerals.text import counted, first_few, loosely, nfc


def systems_of(
    rows: Iterable[Row],
    languages: Sequence[Language] | None,
    named: Mapping[str, int | None],
    notify: Notify,
) -> tuple[System, ...]:
    """`named` gives the number of each declared concept."""
    declared = {language.id: language for language in languages or ()}
    aliases = {
        loosely(alias): language.id
        for column in ("FILENAME", "NAME", "ID")
        for language in declared.values()
        if (alias := language[column])
    }
    identified = {name: name for name in declared}
    grouped: dict[str, list[Row]] = defaultdict(list)
    for name, row in with_languages(rows):
        if not (row["NUMBER"] or holds_more_than_a_label(row)):
            continue
        if name not in identified:
            known = identified[name] = aliases.setdefault(loosely(name), nfc(name))
            if known != nfc(name) and known not in declared:
                message = (
                    f"'{name}' is read as the language '{known}'; "
                    "write one spelling, or names that differ in more than case and spaces"
                )
                notify(row.warning("DOCULECT", "merged-language", message))
        grouped[identified[name]].append(row)
    return tuple(
        System(declared.get(name) or Language(name), _numerals(grouped[name], named))
        for name in sorted(grouped)
    )


def other_concepts(corpus: Corpus) -> Iterator[Finding]:
    """One finding for all the rows that stand for no number."""
    if rows := [numeral.row for numeral in corpus.numerals() if numeral.other_concept]:
        labels = list(dict.fromkeys(row.label[:40] for row in rows))
        shown = first_few([f"'{label}'" for label in labels], 3)
        message = (
            f"{counted(len(rows), 'row')} for other concepts than numbers ({shown}): kept, but not "
            "analysed; if a number is meant, write it as 21 or 'twenty one'"
        )
        yield rows[0].warning(rows[0].number_column, "other-concept", message)


def _numerals(rows: Sequence[Row], named: Mapping[str, int | None]) -> tuple[Numeral, ...]:
    numbers = [
        labelled_number(number) if (number := row["NUMBER"]) else _number_of(row["CONCEPT"], named)
        for row in rows
    ]
    forms = [row["FORM"] or row["VALUE"] or row["IPA"] for row in rows]
    if empty := placeholders(zip(numbers, forms, strict=True)):
        # Where the spelling is not known, the sounds may be.
        forms = [
            row["IPA"] if form in empty else form for row, form in zip(rows, forms, strict=True)
        ]
        empty = placeholders(zip(numbers, forms, strict=True))
        forms = ["" if form in empty else form for form in forms]
    headers = {row.header for row in rows}
    segmented = {one for one in headers if one.typed("TOKENS").upper() == "SEGMENTS" or one.cldf}
    segmented -= {one for one in headers if one.typed("TOKENS").upper() == "TOKENS"}
    if segmented and any(row["TOKENS"] and (row["COGIDS"] or row["MORPHEMES"]) for row in rows):
        # With IDs or glosses they are an annotation, and no longer Lexibank's bare Segments.
        segmented = set()
    has_tokens = any("TOKENS" in header.positions for header in headers)
    return with_other_concepts(
        [
            Numeral(number, form, annotation_in(row, bare := row.header in segmented), row, bare)
            if has_tokens
            else Numeral(number, form, None, row)
            for row, number, form in zip(rows, numbers, forms, strict=True)
        ],
        named,
    )


def _number_of(concept: str, named: Mapping[str, int | None]) -> int | None:
    concept = concept.casefold()
    return named[concept] if concept in named else labelled_number(concept)


def annotation_in(row: Row, transcribed: bool = False) -> Annotation | None:
    if not (tokens := row["TOKENS"]):
        return None
    try:
        morphs = parse_tokens(without_graphemes(tokens) if transcribed else tokens)
    except NotationError:
        return None
    cognates: tuple[int, ...] = ()
    if row["COGIDS"]:
        with suppress(ValueError):
            cognates = parse_cognates(row["COGIDS"])
    glosses = parse_glosses(row["MORPHEMES"])
    return Annotation(
        morphs,
        cognates if len(cognates) == len(morphs) else (),
        glosses if len(glosses) == len(morphs) else (),
    )
