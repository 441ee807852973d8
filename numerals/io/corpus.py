"""Loading any PATH as a corpus. Cells that cannot be read are left for the checks to name."""

import json
import os
from collections.abc import Iterable
from dataclasses import fields, replace
from pathlib import Path

from numerals.annotation import Corpus, Language, Metadata, Row
from numerals.errors import DataError, Finding, InputError, Severity
from numerals.io.cldf_reader import read_wordlist
from numerals.io.columns import CONCEPTS, LANGUAGES, VALUES, WAIVERS
from numerals.io.damage import damaged_cells
from numerals.io.draft import Draft
from numerals.io.headers import Columns
from numerals.io.languages import completion, languages_in
from numerals.io.locate import SAMPLE, Files, locate, surroundings
from numerals.io.numbering import concepts_in, numbers_by_id
from numerals.io.systems import other_concepts, systems_of
from numerals.io.table import Notify, log, read_table
from numerals.io.text import read_text
from numerals.io.words import Pairs, pair_rows, read_words, rows_under
from numerals.text import first_few, loosely, names_in

Source = Corpus | Draft | Pairs | str | os.PathLike[str] | None
Languages = str | Iterable[str] | None


def load(source: Source = None, languages: Languages = None) -> Corpus:
    """Read a PATH, a draft, or `(number, word)` pairs; without any, the sample.

    `languages` keeps only those, given by ID or name as a list or as `A,B`.
    """
    corpus = load_damaged(source, languages)
    if not isinstance(source, Corpus):
        _accept(corpus, damaged_cells(corpus))
    return corpus


def load_numbered(source: Source = None, languages: Languages = None) -> Corpus:
    """As `load`, for work that needs numbers and passes over the rows without one."""
    corpus = load_damaged(source, languages)
    if not isinstance(source, Corpus):
        # A half that has become a date is only a row without a number.
        rows = (numeral.row for numeral in corpus.numerals() if numeral.number is None)
        odd = {(row.place, row.header.typed("NUMBER")) for row in rows}
        _accept(corpus, (c for c in damaged_cells(corpus) if (c.place, c.column) not in odd))
    if all(numeral.number is None for numeral in corpus.numerals()):
        header = next(corpus.numerals()).row.header
        problem = "no row names a number; add a column NUMBER (21) or CONCEPT (twenty one)"
        raise InputError(problem, header.file, header.line)
    return corpus


def load_damaged(source: Source = None, languages: Languages = None) -> Corpus:
    """As `load`, but with the cells that a spreadsheet has damaged, for the checks to list."""
    corpus = source if isinstance(source, Corpus) else _read(source)
    return corpus if languages is None else _only(corpus, names_in(languages))


def _accept(corpus: Corpus, damage: Iterable[Finding]) -> None:
    if errors := sorted(cell for cell in damage if cell.severity == Severity.ERROR):
        raise DataError("Correct these cells first.", errors)
    for notice in (*corpus.notices, *other_concepts(corpus)):
        log(notice)


def _read(source: Draft | Pairs | str | os.PathLike[str] | None) -> Corpus:
    notices: list[Finding] = []
    if source is None or isinstance(source, str | os.PathLike):
        files = locate(SAMPLE if source is None else Path(source))
        notices += files.unread
        rows = [row for path in files.tables for row in read_words(path, notices.append)]
    elif isinstance(source, Draft):
        # A draft still belongs to the dataset of its input.
        files = surroundings(min(source.inputs).parent) if source.inputs else Files()
        rows = rows_under("<draft>", source.columns, source.rows)
    else:
        files, rows = Files(), pair_rows(source)
    if files.cldf:
        corpus = read_wordlist(files.cldf, notices.append)
    else:
        corpus = _from_rows(rows, files, notices.append)
    if profiles := {loosely(name): path for name, path in files.orthographies().items()}:
        systems = (
            replace(one, orthography=profiles.get(loosely(one.language.id), profiles.get("")))
            for one in corpus.systems
        )
        corpus = replace(corpus, systems=tuple(systems))
    if not corpus.systems:
        raise InputError("has a header but no rows; add a row for each word", str(source))
    return replace(corpus, notices=tuple(notices))


def _only(corpus: Corpus, names: list[str]) -> Corpus:
    present = [system.language for system in corpus.systems]
    known = {loosely(one.name): one.id for one in present}
    known |= {loosely(one.id): one.id for one in present}
    listed = first_few([one.id for one in present], 50)
    if not names:
        raise InputError(f"no language is named; the data has {listed}")
    if unknown := [name for name in names if loosely(name) not in known]:
        raise InputError(f"no language '{unknown[0]}'; the data has {listed}")
    wanted = {known[loosely(name)] for name in names}
    return replace(corpus, systems=tuple(s for s in corpus.systems if s.language.id in wanted))


def _from_rows(rows: list[Row], files: Files, notify: Notify) -> Corpus:
    languages = concepts = None
    if path := files.side_table("languages"):
        languages = languages_in(read_table(path, LANGUAGES))
    if path := files.side_table("concepts"):
        concepts = {one.number: one for _, one in concepts_in(read_table(path, CONCEPTS))}
    named: dict[str, int | None] = {
        concept.name.casefold(): number for number, concept in (concepts or {}).items()
    }
    named |= numbers_by_id(_side_rows(files, "parameters", CONCEPTS))
    systems = systems_of(rows, languages, named, notify)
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
    names = dict.fromkeys(("", *language.aliases))
    return tuple(row for name in names for row in rows if loosely(row["DOCULECT"]) == name)


def _side_rows(files: Files, name: str, columns: Columns) -> tuple[Row, ...]:
    path = files.side_table(name)
    return tuple(read_table(path, columns)) if path else ()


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
