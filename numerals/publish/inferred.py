"""What the model adds to a language, and which cells of each row are the model's."""

from decimal import Decimal
from typing import NamedTuple

from numerals.annotation import Language, Level, Row, Sounds, System
from numerals.annotation.analysis import Analysis
from numerals.grammar import Grammar
from numerals.io.cldf_writer import Record
from numerals.io.entries import RowEntry
from numerals.io.marks import Provenance, is_approved, provenance_of, signatures
from numerals.learning.languages import analyse_system
from numerals.phonology.forms import Forms
from numerals.typology.features import features_of

_PUBLISHED_AS = {
    "TOKENS": ("Segments", "Surface_Form", "Underlying_Form", "Tokens"),
    "MORPHEMES": ("Morphemes",),
    "COGIDS": ("Cognates", "Partial_Cognacy"),
    "FORMULA": ("Formula",),
}
_NAMES = {name for names in _PUBLISHED_AS.values() for name in names}


class InferredRow(NamedTuple):
    """`form` is the word without remarks, and `words` its sounds by the user's profile or IPA.

    `columns` are those of `forms.csv` that hold the model's work.
    """

    form: str
    words: tuple[Sounds, ...]
    formula: str
    provenance: Provenance
    columns: tuple[str, ...]


class Inferred(NamedTuple):
    rows: list[InferredRow]
    features: Record


def infer(system: System) -> Inferred:
    analysed = analyse_system(system)
    forms = Forms.of(system.numerals)
    rows = [_inferred_row(system, forms, *pair) for pair in analysed.rows]
    return Inferred(rows, _language_cells(system.language, analysed.grammar))


def _inferred_row(
    system: System, forms: Forms, row_entry: RowEntry, analysis: Analysis | None
) -> InferredRow:
    row, entry = row_entry.numeral.row, row_entry.entry
    form = entry.form if entry else forms.read(row_entry.numeral.form).spelling
    words: tuple[Sounds, ...] = ()
    is_stale = _is_stale(row_entry)
    if entry and (is_stale or (not row["TOKENS"] and (system.orthography or row["IPA"]))):
        words = entry.parts
    provenance, columns = _origin(row, row_entry.provenance)
    formula = row["FORMULA"]
    if is_stale and "FORMULA" not in row_entry.kept:
        formula, columns = "", ()
    # The formula is that of the TOKENS that the row has: a draft's stays with its boundaries.
    annotated = "TOKENS" in row_entry.kept and "FORMULA" not in row_entry.kept
    if analysis and (annotated or not formula) and (found := str(analysis.formula)) != formula:
        formula = found
        columns += () if "Formula" in columns else ("Formula",)
    return InferredRow(form, words, formula, provenance, columns)


def _is_stale(row_entry: RowEntry) -> bool:
    """Whether the user has corrected a word since the model drafted its annotation."""
    drafted, entry = row_entry.numeral.annotation, row_entry.entry
    is_changed = signatures(row_entry.numeral.row).get("FORM") is False
    return bool(is_changed and drafted and entry and entry.sounds != drafted.sounds(Level.SURFACE))


def _origin(row: Row, read_as: Provenance) -> tuple[Provenance, tuple[str, ...]]:
    noted, signed = provenance_of(row), signatures(row)
    drafted = "TOKENS" in signed or noted not in (None, Provenance.GIVEN)
    if drafted and is_approved(row) and not row["INFERRED"]:
        return Provenance.CORRECTED, ()
    if signed:
        provenance = read_as if drafted else Provenance.GIVEN
        layers = [layer for layer in _PUBLISHED_AS if signed.get(layer) and row[layer]]
    else:
        # As in an earlier build: without a checksum, nothing shows that a person has been at work.
        provenance = noted or Provenance.GIVEN
        if provenance not in (Provenance.MACHINE, Provenance.PREDICTED):
            return provenance, tuple(name for name in row["INFERRED"].split() if name in _NAMES)
        layers = list(_PUBLISHED_AS)
    words = ("Value", "Form") if provenance == Provenance.PREDICTED else ()
    return provenance, (*words, *(name for layer in layers for name in _PUBLISHED_AS[layer]))


def _language_cells(language: Language, grammar: Grammar) -> Record:
    """The cells that a build adds to the language's row of `languages.csv`."""
    found = features_of(language, grammar)
    return {
        "Inferred_Base": found.base,
        "Inferred_Base_Confidence": Decimal(f"{found.confidence:.2f}"),
        "Inferred_Bases": list(found.bases),
        "Inferred_Operations": list(found.operations),
        "Inferred_Subtraction": list(found.subtraction),
        "Inferred_Order": found.order,
        "Inferred_Order_Ranges": list(found.order_ranges),
        "Inferred_Multiplier_Order": found.multiplier_order,
        "Inferred_Linkers": list(found.linkers),
        "Inferred_Irregular": list(found.irregular),
    }
