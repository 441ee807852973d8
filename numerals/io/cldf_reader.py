"""Reading a CLDF Wordlist into the rows that a table would give."""

import csv
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from numerals.annotation import Header, Metadata, Row
from numerals.annotation.system import MODEL_LABELLED
from numerals.errors import InputError
from numerals.io.columns import CONCEPTS, LANGUAGES, WORDS
from numerals.io.table import Columns, column_key
from numerals.io.text import read_text, refuse_if_large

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
}
_SPACED = ("SEGMENTS", "TOKENS", "MORPHEMES", "COGIDS", "COGNATES")


@dataclass(frozen=True)
class Wordlist:
    """A missing table is None. A form's CONCEPT is the ID of its parameter."""

    forms: list[Row]
    languages: list[Row] | None
    parameters: list[Row] | None
    bibliography: str | None
    metadata: Metadata


def read_wordlist(path: Path) -> Wordlist:
    import pycldf

    try:
        dataset = pycldf.Dataset.from_metadata(path)
        forms = _rows(dataset, "FormTable", WORDS)
        languages = _rows(dataset, "LanguageTable", LANGUAGES)
        parameters = _rows(dataset, "ParameterTable", CONCEPTS)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", error.filename or path) from None
    except (ValueError, KeyError, TypeError, AttributeError, csv.Error) as error:
        problem = f"is no readable CLDF dataset ({error}); `cldf validate` tells more"
        raise InputError(problem, path) from None
    if forms is None:
        raise InputError("has no FormTable; give the metadata file of a CLDF Wordlist", path)
    bibliography = read_text(dataset.bibpath) if dataset.bibpath.is_file() else None
    return Wordlist(forms, languages, parameters, bibliography, _metadata(dataset.properties))


def _rows(dataset: Any, component: str, columns: Columns) -> list[Row] | None:
    table = dataset.get(component)
    if table is None:
        return None
    path = Path(table.url.resolve(dataset.directory))
    if path.is_file():
        refuse_if_large(path, path.stat().st_size)
    schema = [column for column in table.tableSchema.columns if not column.virtual]
    keys = _keys(schema)
    for column, key in zip(schema, keys, strict=True):
        separator = " " if key in _SPACED else column.inherit("separator")
        column.read = _as_text(column.read, column.inherit("datatype"), separator)
    with warnings.catch_warnings(action="ignore"):  # csvw warns of undeclared columns
        records = list(table.iterdicts(with_metadata=True, _Row=dict))
    declared = [column.header for column in table.tableSchema.columns]
    undeclared = [name for name in (records[0][2] if records else ()) if name not in declared]
    keys += [f"RAW_{key}" if key in keys else key for key in map(column_key, undeclared)]
    names = (*(column.header for column in schema), *undeclared)
    header = Header(str(path), 1, names, columns.positions(keys))
    return [
        Row(header, line, tuple([record.get(name) or "" for name in names]))
        for _, line, record in records
    ]


def _keys(schema: Sequence[Any]) -> list[str]:
    """A column with a CLDF property keeps its meaning, even beside one that is named like it."""
    by_property = [_STANDARD_NAMES.get(str(c.propertyUrl).rpartition("#")[2]) for c in schema]
    by_name = (column_key(column.header) for column in schema)
    return [
        standard or (f"RAW_{key}" if key in by_property else key)
        for standard, key in zip(by_property, by_name, strict=True)
    ]


def _as_text(read: Callable[..., Any], datatype: Any, separator: str | None) -> Callable[..., str]:
    """Checks a cell against its column, and gives it as a table would; most cells recur."""

    @lru_cache(2**12)
    def text(cell: str, **options: Any) -> str:
        value = read(cell, **options)
        items = (
            item for item in (value if isinstance(value, list) else [value]) if item is not None
        )
        return (separator or " ").join(map(datatype.formatted if datatype else str, items))

    return text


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
