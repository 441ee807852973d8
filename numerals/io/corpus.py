"""Loading any PATH as a corpus. Cells that cannot be read are left for the checks to name."""

import json
import os
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from itertools import groupby
from pathlib import Path

from numerals.annotation import (
    Annotation,
    Concept,
    Corpus,
    Language,
    Metadata,
    NotationError,
    Numeral,
    Row,
    System,
    nfc,
    parse_cognates,
    parse_glosses,
    parse_tokens,
)
from numerals.annotation.numbers import english_name, read_number
from numerals.errors import DataError, InputError, Severity
from numerals.io.cldf_reader import read_wordlist
from numerals.io.columns import CONCEPTS, LANGUAGES, VALUES, WAIVERS, WORDS
from numerals.io.damage import damaged_cells
from numerals.io.locate import SAMPLE, Files, locate
from numerals.io.table import Columns, read_table
from numerals.io.text import read_text

Source = Corpus | str | os.PathLike[str] | None

CATALOG_PROPERTIES = (
    "GLOTTOLOG_NAME",
    "ISO639P3CODE",
    "FAMILY",
    "MACROAREA",
    "LATITUDE",
    "LONGITUDE",
)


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


def read_concepts(path: Path) -> dict[int, Concept]:
    return {concept.number: concept for _, concept in _concepts(read_table(path, CONCEPTS))}


def _from_tables(files: Files) -> Corpus:
    rows = [row for path in files.tables for row in read_table(path, WORDS)]
    languages = concepts = None
    if path := files.side_table("languages"):
        languages = _languages(read_table(path, LANGUAGES))
    if path := files.side_table("concepts"):
        concepts = read_concepts(path)
    named = {concept.name.casefold(): number for number, concept in (concepts or {}).items()}
    systems = _systems(rows, languages, named)
    if files.root and (compiled := files.root / "cldf" / "languages.csv").is_file():
        complete = _completion(_languages(read_table(compiled, LANGUAGES)))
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
    languages = None if wordlist.languages is None else _languages(wordlist.languages)
    parameters = _concepts(wordlist.parameters or [])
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
    for name, row in _with_languages(rows):
        if not (row["NUMBER"] or row["CONCEPT"] or _holds_more_than_a_label(row)):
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


def _with_languages(rows: Iterable[Row]) -> Iterator[tuple[str, Row]]:
    """A table that names no language is called after its sheet or file."""
    for header, group in groupby(rows, lambda row: row.header):
        table = list(group)
        names = [row["DOCULECT"] for row in table]
        if not all(names):
            names = _filled_down(names, table, header.sheet or Path(header.file).stem)
        yield from zip(names, table, strict=True)


def _filled_down(names: list[str], rows: list[Row], default: str) -> list[str]:
    """People name a language once, at the top of its rows."""
    given = [name for name in names if name]
    if len(set(map(loosely, given))) < 2:
        return [given[0] if given else default] * len(names)
    headings = len(set(given)) == len(given)
    filled: list[str] = []
    for named, run in groupby(names, bool):
        cells = list(run)
        end = len(filled) + len(cells)
        if named:
            filled += cells
        elif filled and (headings or names[end : end + 1] in ([], filled[-1:])):
            filled += filled[-1:] * len(cells)
        elif row := next(filter(_holds_more_than_a_label, rows[len(filled) : end]), None):
            problem = f"{row.header.typed('DOCULECT')} is empty among several languages; name one"
            raise InputError(problem, row.header.file, row.line)
        else:
            filled += [default] * len(cells)
    return filled


def _holds_more_than_a_label(row: Row) -> bool:
    """Sheets are often numbered and labelled further down than they are filled in."""
    return any(row[key] for key in row.header.positions if key not in ("ID", "DOCULECT"))


def loosely(name: str) -> str:
    """A language's name, without the differences of case and spacing that do not count."""
    return "_".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".").split())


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


def _languages(rows: Iterable[Row]) -> tuple[Language, ...]:
    languages: dict[str, Language] = {}
    for row in rows:
        name = nfc(row["ID"])
        if not name or name in languages:
            problem = f"the language ID '{name}' is empty or repeated; give each row its own"
            raise InputError(problem, row.header.file, row.line)
        properties = {key: row[key] for key in row.header.positions}
        for key in properties.keys() & {"LATITUDE", "LONGITUDE"}:
            # Coordinates copied from a web page have a typographic minus.
            properties[key] = unicodedata.normalize("NFKC", row[key]).replace("−", "-")
        languages[name] = Language(name, properties, row)
    return tuple(languages.values())


def _completion(compiled: tuple[Language, ...]) -> Callable[[Language], Language]:
    """Fills empty properties from an earlier build, unless the Glottocode has changed since."""
    # A build spells an ID in ASCII, and keeps the original as its name or its Raw_ID.
    by_id = {built[column]: built for column in ("NAME", "RAW_ID", "ID") for built in compiled}
    by_code = {built["GLOTTOCODE"]: built for built in compiled}

    def completed(language: Language) -> Language:
        known, code = by_id.get(language.id, language), language["GLOTTOCODE"]
        if code and (known is language or known["GLOTTOCODE"] != code):
            known = by_code.get(code, language)
        filled = {key: language[key] or known[key] for key in CATALOG_PROPERTIES}
        return replace(language, properties={**language.properties, **filled})

    return completed


def _concepts(rows: Iterable[Row]) -> list[tuple[Row, Concept]]:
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
