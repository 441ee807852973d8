"""All that the report says about one language, from one run of the model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from numerals.annotation import Annotation, Corpus, Level, System
from numerals.annotation.analysis import Analysis
from numerals.annotation.system import MODEL_LABELLED
from numerals.bench.gold import gold_words
from numerals.bench.results import Results
from numerals.bench.run import benchmark
from numerals.errors import Finding
from numerals.grammar import Grammar
from numerals.io.entries import RowEntry, row_entries
from numerals.io.marks import Provenance, signatures
from numerals.io.profile import Profile
from numerals.learning.languages import Analysed, analyse_rows
from numerals.learning.values import declared_values
from numerals.selection import attested_part
from numerals.typology.features import Features, features_of
from numerals.typology.stats import Statistics, statistics_of, word_statistics

# The slowest segmenters take a minute on a list ten times as long.
MOST_SCORED = 1000


@dataclass(frozen=True, slots=True)
class ShownWord:
    """`given` names the layers that the data holds. The model inferred the others.

    `tokens` is the cell as typed, for a word that could not be analysed.
    """

    number: int | None
    form: str
    annotation: Annotation | None
    formula: str
    given: frozenset[str] = frozenset()
    confidence: float = 0.0
    predicted: bool = False
    tokens: str = ""

    @property
    def inferred(self) -> bool:
        return self.annotation is not None and "TOKENS" not in self.given

    @property
    def mark(self) -> str:
        return "predicted" if self.predicted else "inferred" if self.inferred else ""


@dataclass(frozen=True)
class Study:
    """`results` is None unless the language is annotated: no model is scored on its own output."""

    grammar: Grammar
    words: list[ShownWord]
    said: list[ShownWord]
    features: Features
    statistics: Statistics | None
    results: Results | None
    problems: tuple[Finding, ...]

    def origin(self, model_labelled: bool) -> str:
        inferred = {word.inferred for word in self.words if word.annotation and not word.predicted}
        if not inferred:
            return "not analysed"
        if False not in inferred:
            return "inferred"
        if model_labelled:
            return MODEL_LABELLED
        return "partly inferred" if True in inferred else "annotated"


def study(
    system: System, models: Sequence[str] | None, profile: Profile | None, highest_said: int
) -> Study:
    rows = _with_simple_words(system, row_entries(system, profile))
    analysed = analyse_rows(rows, declared_values(system.values))
    grammar = analysed.grammar
    words = [_word(row, analysis) for row, analysis in analysed.rows]
    words = [word for word in words if word.form or word.tokens or word.annotation]
    words.sort(key=lambda word: (word.number is None, word.number))
    results = _results(system, analysed, models)
    features = features_of(system.language, grammar)
    said, statistics = _said(grammar, words, highest_said), _statistics(system, grammar)
    return Study(grammar, words, said, features, statistics, results, analysed.problems)


def _said(grammar: Grammar, words: Sequence[ShownWord], highest: int) -> list[ShownWord]:
    """What the grammar says for the numbers that the list lacks."""
    listed = {word.number for word in words}
    said = (grammar.word(n) for n in range(1, highest + 1) if n not in listed)
    return [
        ShownWord(
            entry.number,
            entry.form,
            analysis.annotation,
            str(analysis.formula),
            confidence=analysis.confidence,
            predicted=True,
        )
        for entry, analysis in filter(None, said)
    ]


def _results(system: System, analysed: Analysed, models: Sequence[str] | None) -> Results | None:
    """Scores need at least half of the words annotated, and some boundary to find."""
    given = [row.numeral for row, _ in analysed.attested if "TOKENS" in row.kept]
    scored = replace(system, numerals=tuple(given[:MOST_SCORED]))
    is_cut = all(any(word.cuts for word in gold_words(scored, level)) for level in Level)
    if is_cut and 2 * len(given) >= len(analysed.grammar.words):
        return benchmark(Corpus((scored,)), models)
    return None


def _statistics(system: System, grammar: Grammar) -> Statistics | None:
    """Those of `numerals stats`, unless fewer than half of the words are annotated."""
    measured = attested_part(system)
    if measured.annotated and 2 * len(measured.annotated) >= len(grammar.words):
        return statistics_of(measured)
    words = [(entry.number, analysis.annotation) for entry, analysis in grammar.words]
    return word_statistics(system.language.id, words) if words else None


def _with_simple_words(system: System, rows: list[RowEntry]) -> list[RowEntry]:
    """In a list that is mostly cut but has no glosses, a word without a cut is annotated too."""
    cut = sum("TOKENS" in row.kept for row in rows)
    if not cut or 2 * cut < len(system.annotated):
        return rows
    annotated = {id(n): word for n, word in system.annotated if not signatures(n.row)}
    return [
        replace(row, entry=replace(row.entry, known=known), kept=row.kept | {"TOKENS"})
        if row.entry and "TOKENS" not in row.kept and (known := annotated.get(id(row.numeral)))
        else row
        for row in rows
    ]


def _word(row_entry: RowEntry, analysis: Analysis | None) -> ShownWord:
    numeral, given = row_entry.numeral, row_entry.kept
    formula = numeral.row["FORMULA"] if "FORMULA" in given else ""
    predicted = row_entry.provenance == Provenance.PREDICTED
    if not analysis:
        annotation = numeral.annotation if "TOKENS" in given else None
        tokens = "" if annotation else numeral.row["TOKENS"]
        return ShownWord(
            numeral.number, numeral.form, annotation, formula, given, 0.0, predicted, tokens
        )
    if own := numeral.annotation:
        # A layer of the wrong length was not read, so the model's stands in its place.
        layers = {"COGIDS": own.cognates, "MORPHEMES": own.glosses}
        given -= {name for name, layer in layers.items() if not layer}
    # The model's confidence in its cuts says nothing of whether a predicted form is right.
    confidence = 0.0 if predicted else analysis.confidence
    formula = formula or str(analysis.formula)
    return ShownWord(
        numeral.number, numeral.form, analysis.annotation, formula, given, confidence, predicted
    )
