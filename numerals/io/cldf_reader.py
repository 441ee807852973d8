"""Reading a CLDF Wordlist into the rows that a table would give."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from numerals.annotation import Header, Metadata, Row
from numerals.annotation.system import MODEL_LABELLED
from numerals.annotation.tokens import without_graphemes
from numerals.errors import InputError
from numerals.io.cldf_cognates import Cognates
from numerals.io.columns import CONCEPTS, LANGUAGES, WORDS
from numerals.io.delimited import Record, refuse_long_cells, too_long
from numerals.io.headers import Columns, column_key
from numerals.io.margins import without_margins
from numerals.io.text import read_text, refuse_if_long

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
_SPACED = (
    "SEGMENTS",
    "TOKENS",
    "MORPHEMES",
    "COGIDS",
    "COGNATES",
    "PARTIAL_COGNACY",
    "SEGMENT_SLICE",
)
_COGNATES = Columns({}, ())


@dataclass(frozen=True)
class Wordlist:
    """A missing table is None. A form's CONCEPT is the ID of its parameter."""

    forms: list[Row]
    languages: list[Row] | None
    parameters: list[Row] | None
    bibliography: str | None
    bibliography_file: Path
    metadata: Metadata


def read_wordlist(path: Path) -> Wordlist:
    import pycldf

    try:
        dataset = pycldf.Dataset.from_metadata(path)
        forms = _rows(dataset, "FormTable", WORDS)
        forms = forms and without_margins(forms)
        if forms and column_key(forms[0].header.typed("TOKENS")) != "TOKENS":
            forms = _with_tokens(forms, dataset)
        languages = _rows(dataset, "LanguageTable", LANGUAGES)
        parameters = _rows(dataset, "ParameterTable", CONCEPTS)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", error.filename or path) from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        problem = f"is no readable CLDF dataset ({error}); `cldf validate` tells more"
        raise InputError(problem, path) from None
    if forms is None:
        raise InputError("has no FormTable; give the metadata file of a CLDF Wordlist", path)
    file = Path(dataset.bibpath)
    bibliography = _text(file) if file.is_file() or _zipped(file).is_file() else None
    return Wordlist(forms, languages, parameters, bibliography, file, _metadata(dataset.properties))


def _zipped(path: Path) -> Path:
    return path.with_name(f"{path.name}.zip")


def _text(path: Path) -> str:
    """CLDF allows a large file to be zipped."""
    return read_text(_zipped(path) if _zipped(path).is_file() and not path.exists() else path)


def _with_tokens(forms: list[Row], dataset: Any) -> list[Row]:
    """Segments in our notation, with the judgements of the CognateTable beside them."""
    header = forms[0].header
    is_judged = "COGIDS" in header.positions
    cognates = Cognates([] if is_judged else _rows(dataset, "CognateTable", _COGNATES) or [])
    added = [column for column in cognates.columns if column not in header.positions]
    positions = {**header.positions, **{c: at for at, c in enumerate(added, len(header.names))}}
    header = replace(header, names=(*header.names, *added), positions=positions)
    rows = []
    for row in forms:
        judged = cognates.cells(row["ID"], row["TOKENS"])
        cells = [*row.cells, *(judged.get(column, "") for column in added)]
        if tokens := judged.get("TOKENS", row["TOKENS"]):
            cells[positions["TOKENS"]] = without_graphemes(tokens)
        rows.append(Row(header, row.line, tuple(cells)))
    return rows


def _rows(dataset: Any, component: str, columns: Columns) -> list[Row] | None:
    """Cells stay text, which csvw would take many times as long to parse and print again."""
    from csvw import Dialect

    table = dataset.get(component)
    if table is None:
        return None
    path = Path(table.url.resolve(dataset.directory))
    dialect = table.dialect or dataset.tablegroup.dialect or Dialect()
    declared = {column.header: column for column in table.tableSchema.columns if not column.virtual}
    records = _records(path, dialect)
    names = next(records, (1, []))[1] if dialect.header else list(declared)
    if lacking := [name for name, one in declared.items() if one.required and name not in names]:
        raise InputError(f"lacks the column {lacking[0]} that its metadata needs; add it", path, 1)
    keys = _keys(names, declared)
    header = Header(str(path), 1, tuple(names), columns.positions(keys), cldf=True)
    nulls, separators = [], []
    for at, (name, key) in enumerate(zip(names, keys, strict=True)):
        if name in declared:
            nulls += [(at, null) for null in declared[name].inherit("null") or () if null]
            if key in _SPACED and (separator := declared[name].inherit("separator") or " ") != " ":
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
    text = _text(path)
    refuse_if_long(path, text.count("\n"))
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=dialect.delimiter, quotechar=dialect.quoteChar)
    line = 1
    try:
        for cells in reader:
            refuse_long_cells(cells, str(path), line)
            if any(cells) and line > dialect.skipRows:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise too_long(str(path), line) from None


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
