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
from numerals.errors import DataError, Finding, InputError, Severity
from numerals.io.cldf_reader import read_wordlist
from numerals.io.columns import LANGUAGES, VALUES, WAIVERS, WORDS
from numerals.io.concepts import concepts_in, read_concepts
from numerals.io.damage import damaged_cells
from numerals.io.languages import completion, holds_more_than_a_label, languages_in, with_languages
from numerals.io.locate import SAMPLE, Files, locate, surroundings
from numerals.io.memory import Drafted, Pairs, draft_rows, pair_rows
from numerals.io.table import Columns, read_table
from numerals.io.text import read_text
from numerals.text import loosely, names_in, nfc

Source = Corpus | Drafted | Pairs | str | os.PathLike[str] | None
Languages = str | Iterable[str] | None

_MOST_NAMED = 50


def load(source: Source = None, languages: Languages = None) -> Corpus:
    """Read a PATH, a draft, or `(number, word)` pairs; without any, the sample.

    `languages` keeps only those, given by ID or name as a list or as `A,B`.
    """
    corpus = load_damaged(source, languages)
    if not isinstance(source, Corpus):
        _refuse(damaged_cells(corpus))
    return corpus


def load_numbered(source: Source = None, languages: Languages = None) -> Corpus:
    """As `load`, for work that needs numbers and passes over the rows without one."""
    corpus = load_damaged(source, languages)
    if not isinstance(source, Corpus):
        # "1/2" may be a half or a date. Either way it is only a row without a number.
        rows = (numeral.row for numeral in corpus.numerals() if numeral.number is None)
        odd = {(row.place, row.header.typed("NUMBER")) for row in rows}
        _refuse(cell for cell in damaged_cells(corpus) if (cell.place, cell.column) not in odd)
    if all(numeral.number is None for numeral in corpus.numerals()):
        header = next(corpus.numerals()).row.header
        problem = "no row names a number; add a column NUMBER (21) or CONCEPT (twenty one)"
        raise InputError(problem, header.file, header.line)
    return corpus


def load_damaged(source: Source = None, languages: Languages = None) -> Corpus:
    """As `load`, but with the cells that a spreadsheet has damaged, for the checks to list."""
    corpus = source if isinstance(source, Corpus) else _read(source)
    return corpus if languages is None else _only(corpus, names_in(languages))


def _refuse(damage: Iterable[Finding]) -> None:
    if errors := sorted(cell for cell in damage if cell.severity == Severity.ERROR):
        raise DataError("Correct these cells first.", errors)


def _read(source: Drafted | Pairs | str | os.PathLike[str] | None) -> Corpus:
    if source is None or isinstance(source, str | os.PathLike):
        files = locate(SAMPLE if source is None else Path(source))
        rows = [row for path in files.tables for row in read_table(path, WORDS)]
        corpus = _from_cldf(files.cldf) if files.cldf else _from_rows(rows, files)
    elif isinstance(source, Drafted):
        # A draft still belongs to the dataset of its input.
        files = surroundings(min(source.inputs).parent) if source.inputs else Files()
        corpus = _from_rows(draft_rows(source), files)
    else:
        corpus = _from_rows(pair_rows(source), Files())
    if not corpus.systems:
        raise InputError("has a header but no rows; add a row for each word", str(source))
    return corpus


def _only(corpus: Corpus, names: list[str]) -> Corpus:
    present = [system.language for system in corpus.systems]
    known = {loosely(one.name): one.id for one in present}
    known |= {loosely(one.id): one.id for one in present}
    listed = ", ".join(one.id for one in present[:_MOST_NAMED])
    listed += ", …" * (len(present) > _MOST_NAMED)
    if not names:
        raise InputError(f"no language is named; the data has {listed}")
    if unknown := [name for name in names if loosely(name) not in known]:
        raise InputError(f"no language '{unknown[0]}'; the data has {listed}")
    wanted = {known[loosely(name)] for name in names}
    return replace(corpus, systems=tuple(s for s in corpus.systems if s.language.id in wanted))


def _from_rows(rows: list[Row], files: Files) -> Corpus:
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
    if values := _side_rows(files, "values", VALUES):
        systems = tuple(replace(s, values=_concerning(s.language, values)) for s in systems)
    return Corpus(
        systems,
        _metadata(files.root / "metadata.json") if files.root else Metadata(),
        languages,
        concepts,
        read_text(files.bibliography) if files.bibliography else None,
        files.root,
        waivers=_side_rows(files, "waivers", WAIVERS),
        values=values,
        bibliography_file=files.bibliography,
    )


def _concerning(language: Language, rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """The rows for every language, then those that name this one."""
    names = dict.fromkeys(("", loosely(language.name), loosely(language.id)))
    return tuple(row for name in names for row in rows if loosely(row["DOCULECT"]) == name)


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
