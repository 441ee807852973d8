"""The rows of the CLDF tables, from a corpus that has passed the checks."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from numerals.annotation import (
    NO_COGNATE,
    NO_GLOSS,
    Annotation,
    Concept,
    Corpus,
    Language,
    Level,
    Numeral,
    Row,
    Sounds,
    format_pieces,
)
from numerals.annotation.numbers import english_name, read_number
from numerals.io.columns import WORDS
from numerals.io.concepts import read_concepts
from numerals.io.locate import SAMPLE
from numerals.io.sources import bibliography_keys, parse_citations
from numerals.phonology.allomorphs import align_allomorphs
from numerals.text import only_ascii

Record = dict[str, Any]

_LANGUAGE_TEXTS = ("Glottocode", "Glottolog_Name", "ISO639P3code", "Family", "Macroarea", "Base")
_LANGUAGE_COLUMNS = {"ID", "NAME", "LATITUDE", "LONGITUDE", "SOURCES"} | {
    name.upper() for name in _LANGUAGE_TEXTS
}
# What a new sheet, or a draft of it, has in a row without a word.
_PREFILLED = {"ID", "DOCULECT", "CONCEPT", "NUMBER", "FORMULA", "CONFIDENCE", "CHECKSUM"}
# Columns that every build computes anew, so that one of an earlier build is not carried over.
INFERRED = "Inferred_"


class Inferred(NamedTuple):
    """What is computed for a language: a formula for each row, and cells for its own row."""

    formulas: Sequence[str]
    features: Record


@dataclass
class Tables:
    languages: list[Record] = field(default_factory=list)
    parameters: list[Record] = field(default_factory=list)
    forms: list[Record] = field(default_factory=list)
    cognates: list[Record] = field(default_factory=list)
    cognate_sets: list[Record] = field(default_factory=list)


def cldf_tables(corpus: Corpus, inferred: Mapping[str, Inferred]) -> Tables:
    tables = Tables()
    keys = None if corpus.bibliography is None else bibliography_keys(corpus.bibliography)
    language_ids = _ascii_ids([system.language.id for system in corpus.systems])
    form_rows = []
    for system, language_id in zip(corpus.systems, language_ids, strict=True):
        features = inferred[system.language.id].features
        tables.languages.append(_language(system.language, language_id, keys) | features)
        counts: Counter[int | None] = Counter()
        annotated = []
        formulas = inferred[system.language.id].formulas
        for numeral, formula in zip(system.numerals, formulas, strict=True):
            if not _has_content(numeral):
                continue
            counts[numeral.number] += 1
            form_id = f"{language_id}-{numeral.number}-{counts[numeral.number]}"
            tables.forms.append(_form(numeral, form_id, language_id, keys) | {"Formula": formula})
            form_rows.append(numeral.row)
            if numeral.annotation:
                annotated.append((form_id, numeral.annotation))
        _add_cognates(tables, language_id, annotated)
    language_rows = [system.language.row for system in corpus.systems]
    _carry_over(tables.languages, language_rows, _LANGUAGE_COLUMNS)
    _carry_over(tables.forms, form_rows, {*WORDS.synonyms, "FORMULA"})
    tables.parameters = _parameters(corpus)
    return tables


def _ascii_ids(names: Sequence[str]) -> list[str]:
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


def _language(language: Language, identifier: str, keys: Mapping[str, str] | None) -> Record:
    record: Record = {"ID": identifier, "Name": language.name}
    record |= {name: language[name.upper()] or None for name in _LANGUAGE_TEXTS}
    for name in ("Latitude", "Longitude"):
        degrees = language[name.upper()]
        record[name] = Decimal(degrees) if degrees else None
    if language.id not in (identifier, language.name):
        record["Raw_ID"] = language.id
    return record | _sources(language["SOURCES"], keys)


def _has_content(numeral: Numeral) -> bool:
    """False for a row of a sheet that nobody has filled in yet."""
    row = numeral.row
    return bool(numeral.form) or any(row[key] for key in row.header.positions.keys() - _PREFILLED)


def _form(
    numeral: Numeral, identifier: str, language_id: str, keys: Mapping[str, str] | None
) -> Record:
    row, annotation = numeral.row, numeral.annotation or Annotation(())
    surface = format_pieces(annotation.pieces(Level.SURFACE))
    form = numeral.form or "".join(annotation.sounds(Level.SURFACE))
    record = {
        "ID": identifier,
        "Local_ID": row["LOCAL_ID"] if row["ID"] == identifier else row["ID"],
        "Language_ID": language_id,
        "Parameter_ID": str(numeral.number),
        "Value": row["VALUE"] or form,
        "Form": form,
        "Segments": surface.split(),
        "Comment": row["NOTE"],
        "Surface_Form": surface,
        "Underlying_Form": format_pieces(annotation.pieces(Level.UNDERLYING)),
        "Tokens": annotation.tokens,
        "Morphemes": row["MORPHEMES"].split(),
        "Cognates": list(annotation.cognates),
    }
    if row["CONCEPT"] and read_number(row["CONCEPT"]) != numeral.number:
        record["Raw_Concept"] = row["CONCEPT"]
    return record | _sources(row["SOURCE"], keys)


def _sources(cell: str, keys: Mapping[str, str] | None) -> Record:
    if keys is None:
        # Without a bibliography a citation would dangle, so it stays text.
        return {"Source": [], "Source_Note": cell} if cell else {"Source": []}
    return {
        "Source": [
            keys[citation.key] + (f"[{citation.pages.replace(';', ',')}]" if citation.pages else "")
            for citation in parse_citations(cell)
        ]
    }


def _add_cognates(
    tables: Tables, language_id: str, forms: Iterable[tuple[str, Annotation]]
) -> None:
    sets: dict[int, Record] = {}
    uses: dict[int, list[tuple[Sounds, Record]]] = defaultdict(list)
    for form_id, annotation in forms:
        glosses = annotation.glosses or (NO_GLOSS,) * len(annotation.morphs)
        layers = zip(annotation.morphs, annotation.cognates, glosses, strict=False)
        start = 1
        for index, (morph, cognate, gloss) in enumerate(layers, 1):
            end = start + len(morph.surface) - 1
            if cognate != NO_COGNATE:
                described = {
                    "ID": f"{language_id}-{cognate}",
                    "Language_ID": language_id,
                    "Underlying_Form": " ".join(morph.underlying),
                }
                cognate_set = sets.setdefault(cognate, described)
                if gloss != NO_GLOSS:
                    cognate_set["Description"] = gloss
                # A silent morph has no slice, and an empty slice would mean the whole word.
                if morph.surface:
                    record = {
                        "ID": f"{form_id}-{index}",
                        "Form_ID": form_id,
                        "Cognateset_ID": cognate_set["ID"],
                        "Segment_Slice": [f"{start}:{end}"],
                        "Morpheme_Index": index,
                    }
                    tables.cognates.append(record)
                    uses[cognate].append((morph.surface, record))
            if morph.surface:
                start = end + 2  # Slices count the "+".
    for members in uses.values():
        allomorphs = sorted({surface for surface, _ in members})
        aligned = dict(zip(allomorphs, align_allomorphs(allomorphs), strict=True))
        for surface, record in members:
            record["Alignment"] = list(aligned[surface])
    tables.cognate_sets.extend(sets[cognate] for cognate in sorted(sets))


def _carry_over(
    records: Sequence[Record], rows: Sequence[Row | None], understood: Collection[str]
) -> None:
    """Add the columns that mean nothing to us; one named like ours is renamed if it differs."""
    ours = {name.upper(): name for record in records for name in record}
    cells: dict[str, list[tuple[Record, str]]] = defaultdict(list)
    typed: dict[str, str] = {}
    for record, row in zip(records, rows, strict=True):
        for key in row.header.positions if row else ():
            if (
                row
                and key not in understood
                and not (key in ours and ours[key].startswith(INFERRED))
            ):
                typed.setdefault(key, row.header.typed(key))
                cells[key].append((record, row[key]))
    for key, column in cells.items():
        if key in ours and all(not c or c == _text(r.get(ours[key])) for r, c in column):
            continue
        name = re.sub(r"\W+", "_", typed[key]).lstrip("_") or "Column"
        while name.upper() in ours:
            name = f"Raw_{name}"
        ours[name.upper()] = name
        for record, cell in column:
            record[name] = cell


def _text(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _parameters(corpus: Corpus) -> list[Record]:
    usual = read_concepts(SAMPLE / "etc" / "concepts.csv")
    records = []
    for number in sorted({n.number for n in corpus.numerals() if n.number is not None}):
        standard = usual.get(number) or Concept(number, english_name(number))
        concept = (corpus.concepts or {}).get(number, standard)
        linked = concept if concept.concepticon_id else standard
        records.append(
            {
                "ID": str(number),
                "Name": concept.name,
                "Concepticon_ID": linked.concepticon_id,
                "Concepticon_Gloss": linked.concepticon_gloss,
                "Number": number,
            }
        )
    return records
