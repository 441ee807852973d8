"""The typology as a CLDF StructureDataset."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from numerals.annotation import Metadata
from numerals.annotation.system import GLOTTOCODE
from numerals.errors import InputError
from numerals.io.cldf_writer import (
    METADATA_NAME,
    Component,
    Record,
    ascii_ids,
    cldf_files,
    cldf_folder,
    column,
)
from numerals.io.marks import Provenance
from numerals.typology.columns import PARAMETERS, values_in
from numerals.typology.features import Features

_LANGUAGE_COLUMNS = [column("Family", "The top-level family")]
_VALUE_COLUMNS = [
    column("Confidence", "How sure the model is, from 0 to 1", datatype="decimal"),
    column("Evidence", "Numbers with the words that show the value, or that lack it"),
]
_TABLES = (".csv", ".tsv", ".xlsx")


def write_structure_dataset(languages: Sequence[Features], metadata: Metadata, out: Path) -> Path:
    if not languages:
        raise InputError("no language is left to write; loosen the conditions")
    named = dict(zip(ascii_ids([found.language for found in languages]), languages, strict=True))
    values = [value for name, found in named.items() for value in _values(name, found)]
    parameters = [
        {"ID": name, "Name": parameter.name, "Description": parameter.description}
        for name, parameter in PARAMETERS.items()
    ]
    components = {
        "LanguageTable": Component(_LANGUAGE_COLUMNS, [_language(*item) for item in named.items()]),
        "ParameterTable": Component([], parameters),
        "CodeTable": Component([], _codes(values)),
        # All languages have values of the same kinds, and pycldf reads them slowly.
        "ValueTable": Component(_VALUE_COLUMNS, values, specimen=values[:1000]),
    }
    files = cldf_files(
        "StructureDataset", components, _derived(metadata), provenance=Provenance.MACHINE.value
    )
    folder = cldf_folder(out, "typology")
    # Among a dataset's own tables, these would be taken for its input.
    others = [] if folder.earlier() else [p.name for p in out.glob("*") if p.suffix in _TABLES]
    if others := sorted(set(others) - set(files)):
        raise InputError(f"holds other tables, such as {others[0]}; choose a new folder", out)
    folder.refuse(folder.foreign(files))
    folder.write(files)
    return out / METADATA_NAME


def _derived(metadata: Metadata) -> Metadata:
    source = metadata.title or "lists of numerals"
    return replace(
        metadata,
        id=metadata.id and f"{metadata.id}-typology",
        title=f"Typological features of {source}",
        description="A model inferred these features from the words of each language.",
    )


def _language(identifier: str, found: Features) -> Record:
    is_code = GLOTTOCODE.fullmatch(found.glottocode)
    return {
        "ID": identifier,
        "Name": found.name,
        "Glottocode": found.glottocode if is_code else None,
        "Family": found.family,
        "Macroarea": found.macroarea,
        "Latitude": found.latitude,
        "Longitude": found.longitude,
    }


def _values(language: str, found: Features) -> Iterator[Record]:
    """A language has a value for each of its bases, and one for any other parameter."""
    for name, parameter in PARAMETERS.items():
        evidence = found.evidence.get(parameter.evidence)
        values = values_in(found, name) or ([evidence.status] if evidence else [])
        for rank, value in enumerate(values, 1):
            record: Record = {
                "ID": f"{language}-{name}-{rank}",
                "Language_ID": language,
                "Parameter_ID": name,
                "Value": _rounded(value),
            }
            if evidence:
                record["Code_ID"] = _code_id(name, value)
                record["Confidence"] = _rounded(evidence.confidence)
                record["Evidence"] = "; ".join(evidence.words)
            yield record


def _codes(values: Sequence[Record]) -> list[Record]:
    """Those in use, so that a map's legend has no others."""
    used = {(value["Parameter_ID"], value["Value"]) for value in values if "Code_ID" in value}
    return [
        {
            "ID": _code_id(name, value),
            "Parameter_ID": name,
            "Name": str(value),
            "Description": parameter.codes.get(value),
        }
        for name, parameter in PARAMETERS.items()
        for value in _ordered([value for own, value in used if own == name], parameter.codes)
    ]


def _ordered(values: Sequence[str], codes: Mapping[str, str]) -> list[str]:
    """As documented; others, such as numbers, from the shortest up."""
    others = sorted(set(values) - set(codes), key=lambda value: (len(str(value)), str(value)))
    return [*(code for code in codes if code in values), *others]


def _code_id(parameter: str, value: object) -> str:
    return f"{parameter}-{value}".replace(" ", "-")


def _rounded(value: object) -> object:
    return round(value, 4) if isinstance(value, float) else value
