"""Reading a CLDF Wordlist into the rows that a table would give."""

import csv
from collections.abc import Callable, Mapping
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
    keys = [
        _STANDARD_NAMES.get(str(column.propertyUrl).rpartition("#")[2], column_key(column.header))
        for column in schema
    ]
    header = Header(str(path), 1, tuple(c.header for c in schema), columns.positions(keys))
    for column in schema:
        column.read = _as_text(column.read, column.write)
    return [
        Row(header, line, tuple([record.get(name) or "" for name in header.names]))
        for _, line, record in table.iterdicts(with_metadata=True)
    ]


def _as_text(read: Callable[..., Any], write: Callable[[Any], Any]) -> Callable[..., str]:
    """Checks a cell against its column and gives its usual spelling; most cells recur."""
    return lru_cache(2**12)(lambda cell, **options: str(write(read(cell, **options))))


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
