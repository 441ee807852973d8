"""All that the report says about one language, from one run of the model."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from numerals.annotation import Annotation, Corpus, Level, Numeral, System
from numerals.annotation.analysis import Analysis
from numerals.annotation.system import MODEL_LABELLED
from numerals.bench.results import Results
from numerals.bench.run import benchmark
from numerals.errors import Finding
from numerals.io.entries import RowEntry, row_entries
from numerals.io.marks import Provenance, signatures
from numerals.io.profile import Profile
from numerals.learning.languages import analyse_rows
from numerals.typology.features import Features, features_of
from numerals.typology.stats import Statistics, statistics_of, word_statistics


@dataclass(frozen=True, slots=True)
class ShownWord:
    """`given` names the layers that the data holds. The model inferred the others."""

    numeral: Numeral
    annotation: Annotation | None
    values: Sequence[int | None]
    formula: str
    given: frozenset[str]
    confidence: float
    predicted: bool

    @property
    def inferred(self) -> bool:
        return self.annotation is not None and "TOKENS" not in self.given


@dataclass(frozen=True)
class Study:
    """`results` is None unless the language is annotated: no model is scored on its own output."""

    words: list[ShownWord]
    features: Features
    statistics: Statistics | None
    results: Results | None
    problems: tuple[Finding, ...]

    def origin(self, model_labelled: bool) -> str:
        inferred = {word.inferred for word in self.words if word.annotation}
        if not inferred:
            return "not analysed"
        if False not in inferred:
            return "inferred"
        if model_labelled:
            return MODEL_LABELLED
        return "partly inferred" if True in inferred else "annotated"


def study(system: System, models: Sequence[str] | None, profile: Profile | None) -> Study:
    readings = _with_simple_words(system, row_entries(system, profile))
    analysed = analyse_rows(list(map(_as_drafted, readings)))
    words = [
        _word(*row) for row in analysed.rows if row[0].numeral.form or row[0].numeral.row["TOKENS"]
    ]
    attested = [
        w for w in words if w.annotation and w.numeral.number is not None and not w.predicted
    ]
    given = [word.numeral for word in attested if not word.inferred]
    results = statistics = None
    if given and 2 * len(given) >= len(attested):
        measured = System(system.language, tuple(given))
        results = benchmark(Corpus((measured,)), models)
        statistics = statistics_of(measured)
    elif attested:
        analyses = [(w.numeral.number, w.annotation) for w in attested if w.annotation]
        statistics = word_statistics(system.language.id, analyses)
    words.sort(key=lambda word: (word.numeral.number is None, word.numeral.number))
    features = features_of(system.language, analysed.grammar)
    return Study(words, features, statistics, results, analysed.problems)


def _with_simple_words(system: System, readings: list[RowEntry]) -> list[RowEntry]:
    """In a list that is mostly cut but has no glosses, a word without a cut is annotated too."""
    cut = sum("TOKENS" in reading.kept for reading in readings)
    if not cut or 2 * cut < len(system.annotated):
        return readings
    annotated = {id(n): word for n, word in system.annotated if not signatures(n.row)}
    return [
        replace(r, entry=replace(r.entry, known=known), kept=r.kept | {"TOKENS"})
        if r.entry and "TOKENS" not in r.kept and (known := annotated.get(id(r.numeral)))
        else r
        for r in readings
    ]


def _as_drafted(reading: RowEntry) -> RowEntry:
    """A draft is shown as it stands in its file, not as the model would write it now."""
    own, entry = reading.numeral.annotation, reading.entry
    if not (own and entry and signatures(reading.numeral.row).get("TOKENS")) or entry.known:
        return reading
    current = own.sounds(Level.SURFACE) == entry.sounds
    return replace(reading, entry=replace(entry, known=own)) if current else reading


def _word(reading: RowEntry, analysis: Analysis | None) -> ShownWord:
    numeral, given = reading.numeral, reading.kept
    formula = numeral.row["FORMULA"] if "FORMULA" in given else ""
    predicted = reading.provenance == Provenance.PREDICTED
    if not analysis:
        annotation = numeral.annotation if "TOKENS" in given else None
        values = [None] * len(annotation.morphs) if annotation else []
        return ShownWord(numeral, annotation, values, formula, given, 0.0, predicted)
    if own := numeral.annotation:
        # A layer of the wrong length was not read, so the model's stands in its place.
        layers = {"COGIDS": own.cognates, "MORPHEMES": own.glosses}
        given -= {name for name, layer in layers.items() if not layer}
    confidence = analysis.confidence
    if "TOKENS" not in given and reading.entry and reading.entry.known:
        formula, confidence = numeral.row["FORMULA"], 0.0
        with suppress(ValueError):
            confidence = min(1.0, max(0.0, float(numeral.row["CONFIDENCE"].replace(",", "."))))
    formula = formula or str(analysis.formula)
    return ShownWord(
        numeral,
        analysis.annotation,
        analysis.values,
        formula,
        given,
        confidence,
        predicted,
    )
