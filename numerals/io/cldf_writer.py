"""Writing a CLDF Wordlist whose bytes depend on the data alone."""

import logging
from collections.abc import Iterator
from functools import lru_cache
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from numerals.annotation import Corpus, Metadata
from numerals.annotation.system import MODEL_LABELLED
from numerals.errors import DataError
from numerals.io.cldf_tables import Tables

METADATA_NAME = "cldf-metadata.json"
GENERATOR = {"dc:title": "numerals"}
_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"


def _column(name: str, description: str, term: str = "", **more: str) -> dict[str, str]:
    column = {"name": name, "dc:description": description, "datatype": "string", **more}
    return {**column, "propertyUrl": _TERMS + term} if term else column


def _numbers(name: str, description: str) -> dict[str, str]:
    return _column(name, description, separator=";", datatype="integer")


_ADDED_COLUMNS = {
    "LanguageTable": [
        _column("Family", "The top-level family"),
        _column("Base", "The bases that the data declares, separated by semicolons"),
        _column("Source", "Sources for the language", "source", separator=";"),
        _column("Inferred_Base", "The kind of system, in Numeralbank's terms"),
        _column("Inferred_Base_Confidence", "The chance that this is right", datatype="decimal"),
        _numbers("Inferred_Bases", "The numbers that serve as bases"),
        _column("Inferred_Operations", "The arithmetic in use", separator=";"),
        _numbers("Inferred_Subtraction", "The numbers whose words subtract"),
        _column("Inferred_Order", "ten-unit, unit-ten, both or switches"),
        _column("Inferred_Order_Ranges", "The order in each stretch of numbers", separator=";"),
        _column("Inferred_Multiplier_Order", "multiplier-base, base-multiplier or both"),
        _column("Inferred_Linkers", "Underlying forms of the linkers", separator=" "),
        _numbers("Inferred_Irregular", "The numbers with an opaque or suppletive word"),
    ],
    "ParameterTable": [
        _column("Concepticon_ID", "The concept set", "concepticonReference"),
        _column("Concepticon_Gloss", "The name of the concept set"),
        _column("Number", "The value", datatype="integer"),
    ],
    "FormTable": [
        _column("Local_ID", "The ID of the raw row"),
        _column("Value", "The word as its source spells it", "value"),
        _column("Surface_Form", "Surface sounds, with + between morphs"),
        _column("Underlying_Form", "Underlying sounds, with + between morphemes"),
        _column("Tokens", "Both levels, aligned as surface/underlying; - is a gap"),
        _column("Morphemes", "A gloss for each morpheme in Tokens; ? is none", separator=" "),
        _column(
            "Cognates",
            "A language-internal cognate ID for each morpheme in Tokens; 0 is none",
            separator=" ",
            datatype="integer",
        ),
        _column("Formula", "The arithmetic, as given or else inferred; [n] is not pronounced"),
    ],
    "CognateTable": [
        _column("Morpheme_Index", "Which morpheme in Tokens, from 1", datatype="integer"),
    ],
    "CognatesetTable": [
        _column("Language_ID", "Cognates count within one language", "languageReference"),
        _column("Underlying_Form", "The underlying sounds of the morpheme"),
    ],
}


def write_wordlist(corpus: Corpus, tables: Tables, folder: Path) -> None:
    """Write into an empty folder, and validate what was written."""
    import pycldf

    dataset = pycldf.Wordlist.in_dir(folder)
    dataset.properties.update(_properties(corpus.metadata))
    dataset.add_provenance(wasGeneratedBy=[GENERATOR])
    records = {
        "LanguageTable": tables.languages,
        "ParameterTable": tables.parameters,
        "FormTable": tables.forms,
        "CognatesetTable": tables.cognate_sets,
        "CognateTable": tables.cognates,
    }
    for component, rows in records.items():
        if component != "FormTable":
            dataset.add_component(component)
        dataset.add_columns(component, *map(dict, _ADDED_COLUMNS[component]))
        known = {column.name for column in dataset[component].tableSchema.columns}
        names = dict.fromkeys(name for row in rows for name in row if name not in known)
        dataset.add_columns(component, *names)
    # A row may hold only a note, such as "not attested".
    dataset["FormTable", "Form"].required = all(form["Form"] for form in tables.forms)
    dataset.write(folder / METADATA_NAME, **records)
    # Copied as text, since a round trip through a BibTeX parser loses comments and markup.
    (folder / "sources.bib").write_bytes((corpus.bibliography or "").encode())
    _validate(folder / METADATA_NAME)


def _properties(metadata: Metadata) -> dict[str, Any]:
    from clldutils import licenses

    known_license = licenses.find(metadata.license) if metadata.license else None
    properties = {
        "rdf:ID": metadata.id,
        "dc:title": metadata.title,
        "dc:description": metadata.description,
        "dc:bibliographicCitation": metadata.citation,
        "dc:identifier": metadata.url,
        "dc:license": known_license.url if known_license else metadata.license,
        "dc:provenance": MODEL_LABELLED if metadata.model_labelled else "",
        "dc:source": "sources.bib",
    }
    return {name: value for name, value in properties.items() if value}


def _validate(metadata_path: Path) -> None:
    import pycldf
    from simplepybtex.exceptions import PybtexError

    log, heard = logging.Logger("cldf", logging.WARNING), BufferingHandler(2**31)
    log.addHandler(heard)
    dataset = pycldf.Dataset.from_metadata(metadata_path)
    try:
        len(dataset.sources)
    except (PybtexError, ValueError) as error:
        raise DataError(f"sources.bib: {error}; correct that entry. Nothing was written.") from None
    for table in dataset.tables:
        _read_only_once(table, log)
    # A row with a bad cell is logged and passed over, and does not make the result false.
    if not dataset.validate(log=log) or heard.buffer:
        problems = [record.getMessage() for record in heard.buffer[:10]]
        text = "\n".join([*problems, "The result is not valid CLDF. Nothing was written."])
        raise DataError(text.replace(f"{metadata_path.parent}/", ""))


def _read_only_once(table: Any, log: logging.Logger) -> None:
    """pycldf would parse a table again for each key, and a cell again for each row."""
    for column in table.tableSchema.columns:
        column.read = lru_cache(2**12)(column.read)
    rows = list(table.iterdicts(log=log, with_metadata=True, _Row=dict))

    def iterdicts(with_metadata: bool = False, **_: Any) -> Iterator[Any]:
        return iter(rows) if with_metadata else (row for *_, row in rows)

    table.iterdicts = iterdicts
