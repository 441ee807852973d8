"""Parts and base accuracy, a language at a time."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from numerals.annotation import Corpus, Sounds, System
from numerals.annotation.analysis import Entry
from numerals.bench.structure.baselines import Substrings
from numerals.errors import InputError
from numerals.io.corpus import Source, load_numbered
from numerals.io.entries import RowEntry, row_entries
from numerals.learning.languages import Analysed, analyse_rows, over_languages
from numerals.typology.bases import COMMON, classify

MODEL = "compositional"


@dataclass(frozen=True)
class Score:
    """`cases` counts the words scored, or is 1 for a base. `confidence` is the model's own."""

    language: str
    macroarea: str
    base: str
    model: str
    cases: int
    accuracy: float
    confidence: float | None = None


def subtracts(gloss: str) -> bool:
    """Whether an expert's gloss has a minus sign outside its braces."""
    return bool(re.search("[-−–]", re.sub(r"\{.*?\}", "", gloss)))


def load_glossed(source: Source) -> Corpus:
    """A folder may keep the words with their PARTS in `glosses.tsv`."""
    if isinstance(source, str | os.PathLike) and (Path(source) / "glosses.tsv").is_file():
        source = Path(source) / "glosses.tsv"
    return load_numbered(source)


def parts_accuracy(source: Source, *, jobs: int | None = 1) -> list[Score]:
    lack = "no word below 100 has PARTS; list the numbers said in it there, such as '2 10'"
    return _run(_score_parts, load_glossed(source), jobs, lack)


def base_accuracy(source: Source, *, jobs: int | None = 1) -> list[Score]:
    lack = f"no language has one of {', '.join(COMMON)} as its Base in the table of languages"
    return _run(_score_base, load_numbered(source), jobs, lack)


def unannotated(system: System) -> list[RowEntry]:
    """The sounds and number of each row: all that a scored model is given."""
    return [
        replace(
            row,
            entry=replace(row.entry, known=None, glosses=(), formula=None),
            kept=frozenset(),
        )
        for row in row_entries(system)
        if row.entry
    ]


def by_number(words: Iterable[RowEntry]) -> dict[int, list[Entry]]:
    entries = defaultdict(list)
    for word in words:
        if word.entry:
            entries[word.entry.number].append(word.entry)
    return dict(entries)


def sounds_by_number(words: Iterable[RowEntry]) -> dict[int, list[Sounds]]:
    return {n: [entry.sounds for entry in entries] for n, entries in by_number(words).items()}


def _run(
    score: Callable[[System], list[Score]], corpus: Corpus, jobs: int | None, lack: str
) -> list[Score]:
    results = over_languages(score, corpus, jobs, "scoring")
    if scores := [record for records in results for record in records]:
        return scores
    raise InputError(lack)


def _score(system: System, model: str, hits: list[bool], confidence: float | None = None) -> Score:
    language = system.language
    area, base = language["MACROAREA"], language["BASE"]
    return Score(language.id, area, base, model, len(hits), fmean(hits), confidence)


def _analysed(system: System) -> tuple[Analysed, Substrings]:
    rows = unannotated(system)
    return analyse_rows(rows), Substrings(sounds_by_number(rows))


def _score_parts(system: System) -> list[Score]:
    scored = [
        n for n in system.numerals if n.number is not None and n.number < 100 and n.row["PARTS"]
    ]
    if not scored:
        return []
    analysed, substrings = _analysed(system)
    found = {id(row.numeral): (row.entry, analysis) for row, analysis in analysed.rows}
    ours, theirs = [], []
    for numeral in scored:
        gold = sorted(numeral.row["PARTS"].split())
        entry, analysis = found.get(id(numeral), (None, None))
        whole = (numeral.number,)
        parts = analysis.formula.parts if analysis else whole
        guessed = substrings.parts(entry.number, entry.sounds) if entry else whole
        ours.append(sorted(map(str, parts)) == gold)
        theirs.append(sorted(map(str, guessed)) == gold)
    return [_score(system, MODEL, ours), _score(system, "fuzzy substrings", theirs)]


def _score_base(system: System) -> list[Score]:
    if (gold := system.language["BASE"]) not in COMMON:
        return []
    analysed, substrings = _analysed(system)
    name, confidence, _ = classify(analysed.grammar)
    return [
        _score(system, MODEL, [name == gold], confidence),
        _score(system, "rules on substrings", [substrings.base() == gold]),
    ]
