"""Reading a CLDF Wordlist into the corpus that a table of its forms would give."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from numerals.annotation import Corpus, Header, Metadata, Row
from numerals.annotation.system import MODEL_LABELLED
from numerals.errors import InputError
from numerals.io.cldf_cognates import with_cognates
from numerals.io.columns import CONCEPTS, LANGUAGES, WORDS
from numerals.io.delimited import Record
from numerals.io.headers import Columns, column_key
from numerals.io.languages import languages_in
from numerals.io.margins import without_margins
from numerals.io.numbering import concepts_in, numbers_by_id
from numerals.io.systems import systems_of
from numerals.io.table import Notify
from numerals.io.text import LONG_CELL, read_text, refuse_if_long, refuse_oversized

# CLDF fixes a column's meaning by its property, whatever its name.
_STANDARD_NAMES = {
    "id": "ID",
    "languageReference": "DOCULECT",
    "parameterReference": "PARAMETER_ID",
    "form": "FORM",
    "value": "VALUE",
    "segments": "SEGMENTS",
    "source": "SOURCE",
    "comment": "NOTE",
    "name": "NAME",
    "glottocode": "GLOTTOCODE",
    "macroarea": "MACROAREA",
    "latitude": "LATITUDE",
    "longitude": "LONGITUDE",
    "concepticonReference": "CONCEPTICON_ID",
    "formReference": "FORM_ID",
    "cognatesetReference": "COGNATESET_ID",
    "segmentSlice": "SEGMENT_SLICE",
}
_SPACED = ("TOKENS", "MORPHEMES", "COGIDS", "SEGMENT_SLICE")


def read_wordlist(path: Path, notify: Notify) -> Corpus:
    import pycldf

    try:
        dataset = pycldf.Dataset.from_metadata(path)
        if dataset.get("FormTable") is None:
            raise InputError("has no FormTable; give the metadata file of a CLDF Wordlist", path)
        forms = without_margins(_rows(dataset, "FormTable", WORDS))
        if forms and column_key(forms[0].header.typed("TOKENS")) != "TOKENS":
            is_judged = "COGIDS" in forms[0].header.positions
            judgements = [] if is_judged else _rows(dataset, "CognateTable", Columns({}, ()))
            forms = list(with_cognates(forms, judgements))
        languages = languages_in(_rows(dataset, "LanguageTable", LANGUAGES)) or None
        parameters = _rows(dataset, "ParameterTable", CONCEPTS)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", error.filename or path) from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        problem = f"is no readable CLDF dataset ({error}); `cldf validate` tells more"
        raise InputError(problem, path) from None
    numbers = numbers_by_id(parameters)
    # A concept that is no number is known by its name, since its ID may say nothing.
    names = {
        row["ID"]: name
        for row in parameters
        if numbers.get(row["ID"].casefold()) is None
        and (name := row["GLOSS"])
        and numbers.setdefault(name.casefold(), None) is None
    }
    forms = [_with_concept(row, names.get(row["CONCEPT"])) for row in forms]
    bibliography = Path(dataset.bibpath)
    return Corpus(
        systems_of(forms, languages, numbers, notify),
        _metadata(dataset.properties),
        languages,
        {concept.number: concept for _, concept in concepts_in(parameters)} or None,
        read_text(_stored(bibliography)) if _stored(bibliography).is_file() else None,
        bibliography_file=bibliography,
    )


def _with_concept(row: Row, name: str | None) -> Row:
    if name is None:
        return row
    at = row.header.positions["CONCEPT"]
    return replace(row, cells=(*row.cells[:at], name, *row.cells[at + 1 :]))


def _stored(path: Path) -> Path:
    """CLDF allows a large file to be zipped."""
    zipped = path.with_name(f"{path.name}.zip")
    return zipped if zipped.is_file() and not path.exists() else path


def _rows(dataset: Any, component: str, columns: Columns) -> list[Row]:
    """Cells stay text, which csvw would take many times as long to parse and print again."""
    from csvw import Dialect

    table = dataset.get(component)
    if table is None:
        return []
    path = Path(table.url.resolve(dataset.directory))
    dialect = table.dialect or dataset.tablegroup.dialect or Dialect()
    declared = {column.header: column for column in table.tableSchema.columns if not column.virtual}
    records = _records(path, dialect)
    names = next(records, (1, []))[1] if dialect.header else list(declared)
    if lacking := [name for name, one in declared.items() if one.required and name not in names]:
        raise InputError(f"lacks the column {lacking[0]} that its metadata needs; add it", path, 1)
    positions = columns.positions(_keys(names, declared))
    header = Header(str(path), 1, tuple(names), positions, cldf=True)
    nulls, separators = [], []
    for key, at in positions.items():
        if column := declared.get(names[at]):
            nulls += [(at, null) for null in column.inherit("null") or () if null]
            if key in _SPACED and (separator := column.inherit("separator") or " ") != " ":
                separators.append((at, separator))
    rows = []
    for line, cells in records:
        cells += [""] * (len(names) - len(cells))
        for at, null in nulls:
            cells[at] = "" if cells[at] == null else cells[at]
        for at, separator in separators:
            cells[at] = cells[at].replace(separator, " ")
        rows.append(Row(header, line, tuple(cells[: len(names)])))
    return rows


def _records(path: Path, dialect: Any) -> Iterator[Record]:
    text = read_text(_stored(path))
    refuse_if_long(path, text.count("\n"))
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=dialect.delimiter, quotechar=dialect.quoteChar)
    line = 1
    try:
        for cells in reader:
            refuse_oversized(cells, path, line)
            if any(cells) and line > dialect.skipRows:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(LONG_CELL, path, line) from None


def _keys(names: Sequence[str], declared: Mapping[str, Any]) -> list[str]:
    """A column with a CLDF property keeps its meaning, even beside one that is named like it."""
    properties = (str(declared[name].propertyUrl) if name in declared else "" for name in names)
    by_property = [_STANDARD_NAMES.get(url.rpartition("#")[2]) for url in properties]
    return [
        standard or (f"RAW_{key}" if key in by_property else key)
        for standard, key in zip(by_property, map(column_key, names), strict=True)
    ]


def _metadata(properties: Mapping[str, Any]) -> Metadata:
    def text(name: str) -> str:
        value = properties.get(name)
        return value if isinstance(value, str) else ""

    return Metadata(
        id=text("rdf:ID"),
        title=text("dc:title"),
        description=text("dc:description"),
        citation=text("dc:bibliographicCitation"),
        license=text("dc:license"),
        url=text("dc:identifier"),
        model_labelled=text("dc:provenance") == MODEL_LABELLED,
    )
