"""The files that Zenodo and Lexibank expect beside the CLDF."""

import html
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from clldutils import licenses
from clldutils.markup import iter_markdown_tables

from numerals.annotation import BOUNDARY, Corpus, Metadata
from numerals.annotation.system import MODEL_LABELLED
from numerals.io.marks import Provenance
from numerals.io.text import read_text
from numerals.phonology.clts import is_sound
from numerals.publish.faults import Omission
from numerals.publish.tables import Tables
from numerals.tables import escape_markdown

CONTRIBUTORS = "CONTRIBUTORS.md"
_NO_LICENCE = "No licence has been chosen for this dataset, so all rights are reserved."
_MOST_WORDS = 100
_MEANINGS = {
    Provenance.MACHINE: "machine-made and not reviewed",
    Provenance.PREDICTED: "predicted by machine and not attested",
    Provenance.CORRECTED: "corrected or approved by a person",
    Provenance.GIVEN: "as a person gave them",
}


def provenance_statement(tables: Tables) -> str:
    """Empty unless the model drafted some of the annotation."""
    counts = tables.provenances
    if counts.keys() <= {Provenance.GIVEN}:
        return ""
    listed = (f"{counts[kind]:,} {text}" for kind, text in _MEANINGS.items() if counts[kind])
    return (
        f"The program numerals drafted annotation in this dataset. Forms: {'; '.join(listed)}. "
        "The columns Provenance and Inferred say so for each row."
    )


def release_files(corpus: Corpus, tables: Tables, omitted: Sequence[Omission]) -> dict[str, bytes]:
    texts = {
        "README.md": "\n\n".join(_readme(corpus, tables, omitted)) + "\n",
        "TRANSCRIPTION.md": "\n\n".join(_transcription(tables)) + "\n",
        "LICENSE": _licence(corpus.metadata),
        ".zenodo.json": json.dumps(_zenodo(corpus, tables), indent=4, ensure_ascii=False) + "\n",
    }
    return {name: text.encode() for name, text in texts.items()}


def people(root: Path | None) -> dict[str, list[dict[str, str]]]:
    """Zenodo's creators and contributors, from the table that cldfbench also reads."""
    found = defaultdict(list)
    text = read_text(root / CONTRIBUTORS) if root and (root / CONTRIBUTORS).is_file() else ""
    for header, rows in iter_markdown_tables(text):
        for row in rows:
            cells = dict(zip(map(str.lower, header), row, strict=False))
            person = {key: cells[key] for key in ("name", "affiliation", "orcid") if cells.get(key)}
            role = cells.get("role", "").lower() or "author"
            if "name" in person and any(r in role for r in ("author", "creator", "maintainer")):
                found["creators"].append(person)
            elif "name" in person:
                found["contributors"].append(person | {"type": "Other"})
    return dict(found)


def _title(metadata: Metadata) -> str:
    return metadata.title or metadata.id or "Numerals"


def _about(metadata: Metadata, tables: Tables) -> list[str]:
    labelled = f"The annotation is {MODEL_LABELLED}." if metadata.model_labelled else ""
    cite = f"Cite as: {metadata.citation}" if metadata.citation else ""
    return list(filter(None, [metadata.description, labelled, provenance_statement(tables), cite]))


def _licence(metadata: Metadata) -> str:
    if not metadata.license:
        return _NO_LICENCE + "\n"
    if not (known := licenses.find(metadata.license)):
        return f"This dataset is licensed as follows: {metadata.license}\n"
    return str(known.legalcode or f"This dataset is licensed under {known.name}: {known.url}\n")


def _zenodo(corpus: Corpus, tables: Tables) -> dict[str, object]:
    metadata = corpus.metadata
    known = licenses.find(metadata.license) if metadata.license else None
    paragraphs = _about(metadata, tables) or [_title(metadata)]
    return {
        "title": _title(metadata),
        "description": "".join(f"<p>{html.escape(text)}</p>" for text in paragraphs),
        "upload_type": "dataset",
        # Zenodo would put an open deposit that names no licence under one of its own choice.
        "access_right": "open" if known else "closed",
        **({"license": {"id": known.id}} if known else {}),
        "keywords": ["cldf:Wordlist", "linguistics", "numerals"],
        **people(corpus.root),
    }


def _readme(corpus: Corpus, tables: Tables, omitted: Sequence[Omission]) -> Iterator[str]:
    metadata = corpus.metadata
    yield f"# {escape_markdown(_title(metadata))}"
    yield from map(escape_markdown, _about(metadata, tables))
    yield escape_markdown(f"Licence: {metadata.license}" if metadata.license else _NO_LICENCE)
    if metadata.url:
        yield escape_markdown(f"Online at {metadata.url}")
    yield "The data is a [CLDF](https://cldf.clld.org) Wordlist, described by `cldf-metadata.json`."
    yield from _statistics(tables)
    if omitted:
        yield "## Left out for errors"
        places = [f"{Path(o.reason.file).name}:{o.reason.line}" for o in omitted]
        yield _table(
            ("Language", "Concept", "Place", "Error"),
            (
                (omission.language, omission.concept or "all", place, omission.reason.code)
                for omission, place in zip(omitted, places, strict=True)
            ),
        )
    if named := [person for group in people(corpus.root).values() for person in group]:
        yield "## Contributors"
        yield "\n".join(f"- {escape_markdown(person['name'])}" for person in named)


def _statistics(tables: Tables) -> Iterator[str]:
    languages, concepts = tables.languages, tables.parameters
    words = [form for form in tables.forms if form["Form"]]
    sizes = Counter(form["Language_ID"] for form in words)
    cited = {key.partition("[")[0] for row in (*words, *languages) for key in row["Source"]}
    counts = {
        "Languages": len(languages),
        "Languages with a Glottocode": sum(bool(row["Glottocode"]) for row in languages),
        "Concepts": len(concepts),
        "Concepts linked to Concepticon": sum(bool(row.get("Concepticon_ID")) for row in concepts),
        "Forms": len(words),
        "Forms with segments": sum(bool(form["Segments"]) for form in words),
        "Morphemes (cognate sets)": len(tables.cognate_sets),
        "Morphs in them": len(tables.cognates),
        "Sources cited": len(cited),
    }
    yield "## Statistics"
    yield "\n".join(f"- **{name}:** {count:,}" for name, count in counts.items())
    yield _table(
        ("Language", "Glottocode", "Family", "Forms", "Inferred base"),
        (
            (row["Name"], row["Glottocode"], row["Family"], sizes[row["ID"]], row["Inferred_Base"])
            for row in languages
        ),
    )


def _transcription(tables: Tables) -> Iterator[str]:
    segmented = [form for form in tables.forms if form["Segments"]]
    counts = Counter(sound for form in segmented for sound in form["Segments"])
    del counts[BOUNDARY]
    strange = {sound for sound in counts if not is_sound(sound)}
    faulty = [form for form in segmented if not strange.isdisjoint(form["Segments"])]
    yield "# Transcription report"
    yield (
        f"Forms with segments: {len(segmented):,} of {len(tables.forms):,}. "
        f"Different segments: {len(counts):,}. "
        f"Not in [CLTS](https://clts.clld.org): {len(strange):,}, in {len(faulty):,} forms."
    )
    if counts:
        yield "## Segments"
        yield _table(
            ("Segment", "Occurrences", "In CLTS"),
            ((sound, n, "no" if sound in strange else "yes") for sound, n in counts.most_common()),
        )
    if faulty:
        yield f"## Forms with other segments (up to {_MOST_WORDS})"
        yield _table(
            ("ID", "Form", "Segments"),
            ((form["ID"], form["Form"], form["Surface_Form"]) for form in faulty[:_MOST_WORDS]),
        )


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Unpadded, so that one longer cell changes one line of a later release."""
    cells = (["" if c is None else escape_markdown(str(c)) for c in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *cells))
