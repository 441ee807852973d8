"""From annotated tables to a CLDF folder: check, write aside, validate, move into place."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from numerals.annotation import Corpus, System
from numerals.annotation.analysis import Analysis
from numerals.checks import check, errors, summary
from numerals.errors import DataError, Finding, InputError
from numerals.io.cldf_tables import Inferred, cldf_tables
from numerals.io.cldf_writer import GENERATOR, METADATA_NAME, write_wordlist
from numerals.io.corpus import Source, load
from numerals.io.entries import RowEntry
from numerals.io.glottolog import with_glottolog
from numerals.io.output import scratch_path
from numerals.learning.languages import analyse_system, over_languages
from numerals.text import counted
from numerals.typology.features import inferred_columns


@dataclass(frozen=True)
class Build:
    metadata_path: Path
    languages: int
    forms: int
    warnings: tuple[Finding, ...]

    def __str__(self) -> str:
        size = f"{counted(self.forms, 'form')}, {counted(self.languages, 'language')}"
        return f"{self.metadata_path}: {size}; {summary(self.warnings)}"


def build(
    source: Source,
    out: str | os.PathLike[str],
    *,
    glottolog: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
) -> Build:
    """Compile a CLDF Wordlist into `out`. On any error the folder stays as it was."""
    corpus, folder = load(source), Path(out)
    if folder.exists() and not folder.is_dir():
        raise InputError("is a file; name a folder", folder)
    findings = check(corpus)
    if errors(findings):
        raise DataError(f"{summary(findings)}. Nothing was written.", errors(findings))
    if glottolog:
        corpus = with_glottolog(corpus, Path(glottolog))
    inferred = over_languages(_inferred, corpus, jobs, "analysing")
    languages = (system.language.id for system in corpus.systems)
    tables = cldf_tables(corpus, dict(zip(languages, inferred, strict=True)))
    with scratch_path(folder / "files") as staging:
        staging.mkdir()
        write_wordlist(corpus, tables, staging)
        files = sorted(staging.iterdir(), key=lambda path: path.name == METADATA_NAME)
        _refuse_to_destroy([folder / path.name for path in files], corpus)
        folder.mkdir(parents=True, exist_ok=True)
        for path in files:
            path.replace(folder / path.name)
    return Build(folder / METADATA_NAME, len(tables.languages), len(tables.forms), tuple(findings))


def _inferred(system: System) -> Inferred:
    analysed = analyse_system(system)
    if failures := [problem for problem in analysed.problems if problem.code == "model-failed"]:
        raise DataError("The formulas would be missing. Nothing was written.", failures)
    formulas = [_formula(reading, analysis) for reading, analysis in analysed.rows]
    return Inferred(formulas, inferred_columns(system.language, analysed.grammar))


def _formula(reading: RowEntry, analysis: Analysis | None) -> str:
    """The formula of the TOKENS that the row has: a draft's stays with its boundaries."""
    annotated = "TOKENS" in reading.kept and "FORMULA" not in reading.kept
    given = reading.numeral.row["FORMULA"]
    return str(analysis.formula) if analysis and (annotated or not given) else given


def _refuse_to_destroy(targets: list[Path], corpus: Corpus) -> None:
    """Only an earlier build may be replaced, or the cldf/ of the dataset that is being built."""
    folder = targets[0].parent
    inputs = corpus.files()
    own = corpus.root is not None and folder.resolve() == (corpus.root / "cldf").resolve()
    replaceable = own or _built_here(folder / METADATA_NAME)
    for target in targets:
        if target.resolve() in inputs:
            raise InputError(
                "is the input, and would be overwritten; choose another folder", target
            )
        if target.exists() and not replaceable:
            raise InputError("would be overwritten; choose another folder, or move it", target)


def _built_here(metadata_path: Path) -> bool:
    try:
        return GENERATOR in json.loads(metadata_path.read_bytes())["prov:wasGeneratedBy"]
    except (OSError, ValueError, KeyError, TypeError):
        return False
