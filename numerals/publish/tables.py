"""The rows of the CLDF tables, from a corpus that has passed the checks."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from pathlib import Path

from numerals.annotation import (
    Annotation,
    Concept,
    Corpus,
    Header,
    Language,
    Level,
    Morph,
    Numeral,
    Row,
    format_pieces,
)
from numerals.annotation.numbers import english_name, read_number
from numerals.io.cldf_writer import Component, Record, ascii_ids
from numerals.io.columns import CONCEPTS, WORDS
from numerals.io.marks import Provenance, provenance_cell, provenance_of, signatures
from numerals.io.sources import bibliography_keys, parse_citations
from numerals.io.table import read_table
from numerals.publish import schema
from numerals.publish.cognates import cognate_records
from numerals.publish.inferred import Inferred, InferredRow

_LANGUAGE_TEXTS = ("Glottocode", "Glottolog_Name", "ISO639P3code", "Family", "Macroarea", "Base")
_LANGUAGE_COLUMNS = {"ID", "NAME", "LATITUDE", "LONGITUDE", "SOURCES"} | {
    name.upper() for name in _LANGUAGE_TEXTS
}
# CHECKSUM and REVIEW serve the work on a draft, and are not published.
_WORD_COLUMNS = {*WORDS.synonyms, "FORMULA", "PARTIAL_COGNACY", "CHECKSUM", "REVIEW"} - {"IPA"}
# The numbers that have a concept set in Concepticon 3.4.0 (List et al. 2025, CC BY 4.0).
_CONCEPTICON = Path(__file__).with_name("concepticon.tsv")
_SPECIMEN_FORMS = 200


@dataclass
class Tables:
    """`own_columns` are the user's that mean nothing to us; `wordless` rows are not published."""

    languages: list[Record] = field(default_factory=list)
    parameters: list[Record] = field(default_factory=list)
    forms: list[Record] = field(default_factory=list)
    cognates: list[Record] = field(default_factory=list)
    cognate_sets: list[Record] = field(default_factory=list)
    own_columns: list[str] = field(default_factory=list)
    provenances: Counter[Provenance] = field(default_factory=Counter)
    wordless: int = 0

    def components(self) -> dict[str, Component]:
        """A specimen of the words will do: each of their cells is free text or has been checked."""
        forms = self.forms[:: len(self.forms) // _SPECIMEN_FORMS + 1]
        chosen = {form["ID"] for form in forms}
        cognates = [cognate for cognate in self.cognates if cognate["Form_ID"] in chosen]
        used = {cognate["Cognateset_ID"] for cognate in cognates}
        sets = [cognate_set for cognate_set in self.cognate_sets if cognate_set["ID"] in used]
        marks = [schema.PROVENANCE] if self.provenances else []
        return {
            "FormTable": Component([*schema.FORMS, *marks], self.forms, forms),
            "LanguageTable": Component(schema.LANGUAGES, self.languages),
            "ParameterTable": Component(schema.PARAMETERS, self.parameters),
            "CognatesetTable": Component(schema.COGNATE_SETS, self.cognate_sets, sets),
            "CognateTable": Component([*schema.COGNATES, *marks], self.cognates, cognates),
        }


def cldf_tables(corpus: Corpus, inferred: Iterable[Inferred]) -> Tables:
    tables = Tables()
    keys = None if corpus.bibliography is None else bibliography_keys(corpus.bibliography)
    language_ids = ascii_ids([system.language.id for system in corpus.systems])
    parameters = _parameters(corpus)
    tables.parameters = list(parameters.values())
    is_draft = any(n.row["CHECKSUM"] or provenance_of(n.row) for n in corpus.numerals())
    form_rows = []
    for system, language_id, made in zip(corpus.systems, language_ids, inferred, strict=True):
        tables.languages.append(_language(system.language, language_id, keys) | made.features)
        counts: Counter[str] = Counter()
        annotated = []
        for numeral, made_row in zip(system.numerals, made.rows, strict=True):
            if not _is_published(numeral):
                tables.wordless += 1
                continue
            parameter = parameters[numeral.meaning]["ID"]
            counts[parameter] += 1
            identifier = f"{language_id}-{parameter}-{counts[parameter]}"
            form, annotation = _form(numeral, made_row, identifier, keys)
            form.update(Language_ID=language_id, Parameter_ID=parameter)
            if is_draft:
                form["Provenance"] = provenance_cell(numeral.row, made_row.provenance)
                tables.provenances[made_row.provenance] += 1
            tables.forms.append(form)
            form_rows.append(numeral.row)
            if annotation:
                annotated.append((form, annotation))
        cognates, sets = cognate_records(language_id, annotated, len(tables.cognate_sets))
        tables.cognates += cognates
        tables.cognate_sets += sets
    language_rows = [system.language.row for system in corpus.systems]
    understood = _WORD_COLUMNS | ({"PROVENANCE"} if is_draft else set())
    own = _carry_over(tables.forms, form_rows, understood, schema.FORMS)
    own += _carry_over(tables.languages, language_rows, _LANGUAGE_COLUMNS, schema.LANGUAGES)
    tables.own_columns = [name for name in own if not (is_draft and name == "CONFIDENCE")]
    return tables


def _language(language: Language, identifier: str, keys: Mapping[str, str] | None) -> Record:
    record: Record = {"ID": identifier, "Name": language.name}
    record |= {name: language[name.upper()] or None for name in _LANGUAGE_TEXTS}
    for name in ("Latitude", "Longitude"):
        degrees = language[name.upper()]
        record[name] = Decimal(degrees) if degrees else None
    if language.id not in (identifier, language.name):
        record["Raw_ID"] = language.id
    return record | _sources(language["SOURCES"], keys)


def _is_published(numeral: Numeral) -> bool:
    """A placeholder never is, and an empty row only for a note such as "not attested"."""
    row = numeral.row
    # What was drafted for a word goes when the user withdraws it.
    signed = signatures(row)
    is_annotated = numeral.annotation and not ("FORM" in signed and signed.get("TOKENS"))
    return bool(numeral.form or is_annotated or (row["NOTE"] and not row["FORM"]))


def _form(
    numeral: Numeral, made: InferredRow, identifier: str, keys: Mapping[str, str] | None
) -> tuple[Record, Annotation | None]:
    row, annotation = numeral.row, numeral.annotation
    if made.words:
        annotation = Annotation(tuple(map(Morph.plain, made.words)))
    spoken = annotation.sounds(Level.SURFACE) if annotation else ()
    form = made.form or numeral.form or "".join(spoken)
    record: Record = {
        "ID": identifier,
        "Local_ID": row["LOCAL_ID"] if row["ID"] == identifier else row["ID"],
        "Value": row["VALUE"] or numeral.form or form,
        "Form": form,
        "Segments": [],
        "Comment": row["NOTE"],
        "Formula": made.formula,
        "Inferred": made.columns,
    }
    if annotation:
        surface = format_pieces(annotation.pieces(Level.SURFACE))
        # A `+` that only repeats a space stays out of Tokens, where it would be an analysis.
        record |= {"Segments": surface.split(), "Surface_Form": surface, "Tokens": " ".join(spoken)}
    if annotation and not (numeral.transcribed or made.words):
        record |= {
            "Underlying_Form": format_pieces(annotation.pieces(Level.UNDERLYING)),
            "Tokens": annotation.tokens,
            "Morphemes": row["MORPHEMES"].split(),
            "Cognates": annotation.cognates,
        }
    if numeral.form not in ("", form, record["Value"]):
        record["Raw_Form"] = numeral.form
    if (
        row["CONCEPT"]
        and not numeral.other_concept
        and read_number(row["CONCEPT"]) != numeral.number
    ):
        record["Raw_Concept"] = row["CONCEPT"]
    return record | _sources(row["SOURCE"], keys), annotation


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


def _carry_over(
    records: Sequence[Record],
    rows: Sequence[Row | None],
    understood: Collection[str],
    declared: Iterable[Mapping[str, str]],
) -> list[str]:
    """Add the columns that mean nothing to us; one named like ours is renamed if it differs."""
    names = {name for keys in set(map(tuple, records)) for name in keys}
    ours = {name.upper(): name for name in (*names, *(column["name"] for column in declared))}
    computed = {key for key, name in ours.items() if name.startswith(schema.INFERRED)}

    @cache
    def foreign(header: Header) -> list[str]:
        return [key for key in header.positions if key not in understood and key not in computed]

    cells: dict[str, list[tuple[Record, Row]]] = defaultdict(list)
    for record, row in zip(records, rows, strict=True):
        if row:
            for key in foreign(row.header):
                cells[key].append((record, row))
    added = []
    for key, column in cells.items():
        if key in ours and all(row[key] in ("", _text(r.get(ours[key]))) for r, row in column):
            continue
        # Under its own name, a running number would be read back as the value.
        typed = key.title() if key == "RUNNING_NUMBER" else column[0][1].header.typed(key)
        name = re.sub(r"\W+", "_", typed).lstrip("_") or "Column"
        while name.upper() in ours:
            name = f"Raw_{name}"
        ours[name.upper()] = name
        for record, row in column:
            record[name] = row[key]
        if any(record[name] for record, _ in column):
            added.append(name)
    return added


def _text(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _parameters(corpus: Corpus) -> dict[int | str, Record]:
    meanings = {numeral.meaning for numeral in corpus.numerals() if _is_published(numeral)}
    links = {
        int(row["NUMBER"]): (row["CONCEPTICON_ID"], row["CONCEPTICON_GLOSS"])
        for row in read_table(_CONCEPTICON, CONCEPTS)
    }
    records: dict[int | str, Record] = {}
    for number in sorted(meaning for meaning in meanings if isinstance(meaning, int)):
        concept = (corpus.concepts or {}).get(number) or Concept(number, english_name(number))
        own = concept.concepticon_id, concept.concepticon_gloss
        identifier, gloss = own if concept.concepticon_id else links.get(number, ("", ""))
        records[number] = {
            "ID": str(number),
            "Name": concept.name,
            "Concepticon_ID": identifier,
            "Concepticon_Gloss": gloss,
            "Number": number,
        }
    for place, name in enumerate(sorted(m for m in meanings if isinstance(m, str)), 1):
        records[name] = {"ID": f"other{place}", "Name": name}
    return records
