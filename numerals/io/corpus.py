"""Loading any PATH as a corpus. Cells that cannot be read are left for the checks to name."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

from numerals.annotation import (
    Annotation,
    Corpus,
    Language,
    Metadata,
    NotationError,
    Numeral,
    Row,
    System,
    parse_cognates,
    parse_glosses,
    parse_tokens,
)
from numerals.annotation.numbers import read_number
from numerals.errors import DataError, InputError, Severity
from numerals.io.cldf_reader import read_wordlist
from numerals.io.columns import LANGUAGES, VALUES, WAIVERS, WORDS
from numerals.io.concepts import concepts_in, read_concepts
from numerals.io.damage import damaged_cells
from numerals.io.languages import completion, holds_more_than_a_label, languages_in, with_languages
from numerals.io.locate import SAMPLE, Files, locate
from numerals.io.table import Columns, read_table
from numerals.io.text import read_text
from numerals.text import loosely, nfc

Source = Corpus | str | os.PathLike[str] | None


def load(source: Source = None) -> Corpus:
    """Read a table, a folder of tables, a dataset folder or a CLDF Wordlist; else the sample."""
    if isinstance(source, Corpus):
        return source
    corpus = load_damaged(source)
    if damage := [cell for cell in damaged_cells(corpus) if cell.severity == Severity.ERROR]:
        raise DataError("Correct these cells first.", sorted(damage))
    return corpus


def load_damaged(source: Source = None) -> Corpus:
    """As `load`, but with the cells that a spreadsheet has damaged, for the checks to list."""
    if isinstance(source, Corpus):
        return source
    files = locate(SAMPLE if source is None else Path(source))
    corpus = _from_cldf(files.cldf) if files.cldf else _from_tables(files)
    if not corpus.systems:
        raise InputError("has a header but no rows; add a row for each word", str(source))
    return corpus


def _from_tables(files: Files) -> Corpus:
    rows = [row for path in files.tables for row in read_table(path, WORDS)]
    languages = concepts = None
    if path := files.side_table("languages"):
        languages = languages_in(read_table(path, LANGUAGES))
    if path := files.side_table("concepts"):
        concepts = read_concepts(path)
    named = {concept.name.casefold(): number for number, concept in (concepts or {}).items()}
    systems = _systems(rows, languages, named)
    if files.root and (compiled := files.root / "cldf" / "languages.csv").is_file():
        complete = completion(languages_in(read_table(compiled, LANGUAGES)))
        languages = languages and tuple(map(complete, languages))
        systems = tuple(replace(system, language=complete(system.language)) for system in systems)
    return Corpus(
        systems,
        _metadata(files.root / "metadata.json") if files.root else Metadata(),
        languages,
        concepts,
        read_text(files.bibliography) if files.bibliography else None,
        files.root,
        waivers=_side_rows(files, "waivers", WAIVERS),
        values=_side_rows(files, "values", VALUES),
        bibliography_file=files.bibliography,
    )


def _side_rows(files: Files, name: str, columns: Columns) -> tuple[Row, ...]:
    path = files.side_table(name)
    return tuple(read_table(path, columns)) if path else ()


def _from_cldf(path: Path) -> Corpus:
    wordlist = read_wordlist(path)
    languages = None if wordlist.languages is None else languages_in(wordlist.languages)
    parameters = concepts_in(wordlist.parameters or [])
    named = {row["ID"].casefold(): concept.number for row, concept in parameters}
    return Corpus(
        _systems(wordlist.forms, languages, named, names_suffice=wordlist.parameters is None),
        wordlist.metadata,
        languages,
        {concept.number: concept for _, concept in parameters} or None,
        wordlist.bibliography,
    )


def _systems(
    rows: Iterable[Row],
    languages: tuple[Language, ...] | None,
    named: Mapping[str, int],
    names_suffice: bool = True,
) -> tuple[System, ...]:
    """Group rows by language. `named` gives the number of each declared concept."""
    declared = {language.id: language for language in languages or ()}
    aliases = {
        loosely(alias): language.id
        for column in ("FILENAME", "NAME", "ID")
        for language in declared.values()
        if (alias := language[column])
    }
    identified = {name: name for name in declared}
    grouped = defaultdict(list)
    for name, row in with_languages(rows):
        if not (row["NUMBER"] or row["CONCEPT"] or holds_more_than_a_label(row)):
            continue
        if name not in identified:
            identified[name] = aliases.setdefault(loosely(name), nfc(name))
        concept = row["CONCEPT"].casefold()
        if row["NUMBER"]:
            number = read_number(row["NUMBER"])
        else:
            # The ID of a CLDF parameter may be a number, and need not be its own.
            number = named.get(concept, read_number(concept) if names_suffice else None)
        form = row["FORM"] or row["VALUE"]
        grouped[identified[name]].append(Numeral(number, form, _annotation(row), row))
    return tuple(
        System(declared.get(name) or Language(name), tuple(grouped[name]))
        for name in sorted(grouped)
    )


def _annotation(row: Row) -> Annotation | None:
    if not (tokens := row["TOKENS"]):
        return None
    try:
        morphs = parse_tokens(tokens)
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


def _metadata(path: Path) -> Metadata:
    if not path.is_file():
        return Metadata()
    try:
        given = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(f"is not JSON: {error.msg}", path, error.lineno) from None
    if not isinstance(given, dict):
        raise InputError('must hold an object such as {"title": "My numerals"}', path, 1)
    return Metadata(
        **{
            field.name: given[field.name]
            for field in fields(Metadata)
            if isinstance(given.get(field.name), type(field.default))
        }
    )
