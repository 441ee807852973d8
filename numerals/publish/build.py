"""From annotated tables to a CLDF folder: check, compile, validate, move into place."""

import os
from dataclasses import dataclass
from pathlib import Path

from numerals.annotation import Corpus
from numerals.checks import errors, tally
from numerals.errors import DataError, Finding
from numerals.io.cldf_writer import METADATA_NAME, cldf_files
from numerals.io.corpus import Languages, Source, load_damaged
from numerals.io.glottolog import with_glottolog
from numerals.io.locate import SAMPLE
from numerals.learning.languages import over_languages
from numerals.publish.destination import check_destination, deliver
from numerals.publish.faults import Omission, without_faults
from numerals.publish.inferred import infer
from numerals.publish.release import CONTRIBUTORS, people, provenance_statement, release_files
from numerals.publish.tables import Tables, cldf_tables
from numerals.text import counted


@dataclass(frozen=True)
class Build:
    """As a path it stands for its metadata file. `notes` are worth reading before a release."""

    metadata_path: Path
    languages: int
    forms: int
    warnings: tuple[Finding, ...]
    left_out: tuple[Omission, ...] = ()
    notes: tuple[str, ...] = ()

    def __fspath__(self) -> str:
        return str(self.metadata_path)

    def __str__(self) -> str:
        size = f"{counted(self.forms, 'form')}, {counted(self.languages, 'language')}"
        result = f"{self.metadata_path}: {size}; {tally(self.warnings)}"
        return "\n".join([*map(str, self.left_out), result, *self.notes])


def build(
    source: Source,
    out: str | os.PathLike[str],
    *,
    languages: Languages = None,
    leave_out: str | None = None,
    glottolog: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
) -> Build:
    """Compile a CLDF Wordlist and its release files into `out`, or change nothing.

    An error in the data stops it, unless `leave_out` says to drop such "rows" or "languages".
    """
    corpus, folder = load_damaged(source, languages), Path(out)
    check_destination(folder, corpus, source)
    corpus, findings, omitted = without_faults(corpus, leave_out)
    if errors(findings):
        hint = "" if leave_out else " Correct the errors, or pass --leave-out rows."
        raise DataError(f"{tally(findings)}. Nothing was written.{hint}", errors(findings))
    if glottolog:
        corpus = with_glottolog(corpus, Path(glottolog))
    tables = cldf_tables(corpus, over_languages(infer, corpus, jobs, "analysing"))
    if not any(form["Form"] for form in tables.forms):
        raise DataError("No row has a word yet; fill in FORM. Nothing was written.")
    statement = provenance_statement(tables)
    cldf = cldf_files(
        "Wordlist", tables.components(), corpus.metadata, corpus.bibliography, statement
    )
    hint = "`numerals check` lists the warnings." if findings else ""
    notes = [hint, statement, *_notes(corpus, tables, omitted)]
    notes += deliver(folder, corpus, cldf, release_files(corpus, tables, omitted))
    sizes = len(tables.languages), len(tables.forms)
    return Build(
        folder / METADATA_NAME, *sizes, tuple(findings), tuple(omitted), tuple(filter(None, notes))
    )


def _notes(corpus: Corpus, tables: Tables, omitted: list[Omission]) -> list[str]:
    notes = []
    if omitted:
        whole = sum(omission.concept is None for omission in omitted)
        sizes = {"row": len(omitted) - whole, "language": whole}
        size = " and ".join(counted(count, noun) for noun, count in sizes.items() if count)
        notes.append(f"Left out for errors: {size}, which README.md lists.")
    if tables.wordless:
        notes.append(f"Left out for lack of a word: {counted(tables.wordless, 'row')}.")
    if tables.own_columns:
        notes.append(f"These columns of yours are published too: {', '.join(tables.own_columns)}.")
    if corpus.root not in (None, SAMPLE):
        wanted = {
            "a license in metadata.json": corpus.metadata.license,
            f"the authors in {CONTRIBUTORS}": people(corpus.root).get("creators"),
        }
        if missing := [name for name, given in wanted.items() if not given]:
            notes.append(f"Before a release, name {' and '.join(missing)}.")
    return notes
