"""Writing a CLDF dataset whose bytes depend on the data alone."""

import json
import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from numerals.annotation import Metadata
from numerals.annotation.system import MODEL_LABELLED
from numerals.errors import DataError
from numerals.io.folder import OutputFolder
from numerals.io.locate import GENERATOR
from numerals.io.output import delimited_text
from numerals.text import only_ascii

METADATA_NAME = "cldf-metadata.json"
_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_OWN_NAME = re.compile(r"\w+\.(csv|md)|cldf-metadata\.json|sources\.bib|LICENSE|\.zenodo\.json")

Record = dict[str, Any]


class Component(NamedTuple):
    """A table: columns beyond the standard's, and rows. Any other name in a row is a text column.

    A column that the standard has keeps all but its description. pycldf takes longer to read a
    row than the model to analyse it, so a `specimen` of the rows may be validated for all.
    """

    columns: Sequence[Mapping[str, str]]
    records: Sequence[Record]
    specimen: Sequence[Record] | None = None


def column(name: str, description: str, term: str = "", **more: str) -> dict[str, str]:
    """`term` is a property of CLDF's ontology, and `more` are csvw's, such as `separator`."""
    described = {"name": name, "dc:description": description, "datatype": "string", **more}
    return {**described, "propertyUrl": _TERMS + term} if term else described


def ascii_ids(names: Sequence[str]) -> list[str]:
    """CLDF wants IDs in ASCII; a name that qualifies stays as it is."""
    taken = set(names)
    identifiers = []
    for name in names:
        identifier = stem = re.sub(r"[^\w-]+", "_", only_ascii(name)) or "language"
        count = 1
        while identifier != name and identifier in taken:
            count += 1
            identifier = f"{stem}_{count}"
        taken.add(identifier)
        identifiers.append(identifier)
    return identifiers


def cldf_folder(path: Path, kind: str = "build") -> OutputFolder:
    return OutputFolder(path, kind, _OWN_NAME.fullmatch)


def cldf_files(
    module: str,
    components: Mapping[str, Component],
    metadata: Metadata,
    bibliography: str | None = None,
    provenance: str = "",
) -> dict[str, bytes]:
    """The files of a Wordlist, a StructureDataset or the like, once pycldf has validated them."""
    import pycldf

    with TemporaryDirectory() as name:
        folder = Path(name)
        dataset = getattr(pycldf, module).in_dir(folder, empty_tables=True)
        dataset.properties.update(_properties(metadata, provenance))
        dataset.add_provenance(wasGeneratedBy=[GENERATOR])
        tables = [_add_table(dataset, *item) for item in components.items()]
        described = dataset.tablegroup.asdict(omit_defaults=True)
        files = {
            METADATA_NAME: (json.dumps(described, indent=4, ensure_ascii=False) + "\n").encode(),
            # Copied as text, since a round trip through a BibTeX parser loses comments and markup.
            "sources.bib": (bibliography or "").encode(),
        }
        specimens = {}
        for table, (_, records, specimen) in zip(tables, components.values(), strict=True):
            files[str(table.url)] = _csv(table, records)
            if specimen is not None:
                specimens[str(table.url)] = _csv(table, specimen)
        for file, content in (files | specimens).items():
            (folder / file).write_bytes(content)
        _validate(folder / METADATA_NAME)
    return files


def _properties(metadata: Metadata, provenance: str) -> dict[str, Any]:
    from clldutils import licenses

    known_license = licenses.find(metadata.license) if metadata.license else None
    properties = {
        "rdf:ID": metadata.id,
        "dc:title": metadata.title,
        "dc:description": metadata.description,
        "dc:bibliographicCitation": metadata.citation,
        "dc:identifier": metadata.url,
        "dc:license": known_license.url if known_license else metadata.license,
        "dc:provenance": MODEL_LABELLED if metadata.model_labelled else provenance,
        "dc:source": "sources.bib",
    }
    return {name: value for name, value in properties.items() if value}


def _add_table(dataset: Any, name: str, component: Component) -> Any:
    table = dataset.add_component(name)
    standard = {each.name: each for each in table.tableSchema.columns}
    for added in component.columns:
        if added["name"] in standard:
            standard[added["name"]].common_props["dc:description"] = added["dc:description"]
        else:
            dataset.add_columns(name, dict(added))
    known = {each.name for each in table.tableSchema.columns}
    shapes = dict.fromkeys(map(tuple, component.records))
    dataset.add_columns(name, *dict.fromkeys(k for keys in shapes for k in keys if k not in known))
    if "Form" in standard:
        # A row may hold only a note, such as "not attested".
        standard["Form"].required = all(record["Form"] for record in component.records)
    table.common_props["dc:extent"] = len(component.records)
    return table


def _csv(table: Any, records: Sequence[Record]) -> bytes:
    columns = table.tableSchema.columns
    cells = [map(_formatter(each), _cells(each.name, records)) for each in columns]
    rows = zip(*cells, strict=True)
    return delimited_text([each.name for each in columns], rows, ",", "\r\n").encode()


def _cells(name: str, records: Iterable[Record]) -> list[Any]:
    return [record.get(name) for record in records]


def _formatter(described: Any) -> Callable[[Any], object]:
    if separator := described.separator:
        return lambda items: separator.join(map(str, items)) if items else ""
    if described.datatype and described.datatype.base == "decimal":
        return lambda number: "" if number is None else f"{Decimal(str(number)):f}"
    return lambda cell: cell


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
    # A row with a bad cell is logged and passed over, and does not make the result false.
    if not dataset.validate(log=log) or heard.buffer:
        problems = dict.fromkeys(record.getMessage() for record in heard.buffer[:10])
        text = "\n".join([*problems, "The result is not valid CLDF. Nothing was written."])
        raise DataError(text.replace(f"{metadata_path.parent}/", ""))
