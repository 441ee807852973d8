"""Small named checks, each yielding findings."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from numerals.annotation import Corpus
from numerals.checks import alignments, cognates, listing, notation, references, sounds, sums
from numerals.checks.codes import BETWEEN_LAYERS, CANNOT_TELL
from numerals.checks.waivers import Waivers
from numerals.errors import Finding, Place, Severity
from numerals.io.corpus import Languages, Source, load_damaged
from numerals.io.damage import damaged_cells
from numerals.io.marks import signatures
from numerals.text import counted

CHECKS: tuple[Callable[[Corpus], Iterable[Finding]], ...] = (
    notation.tokens_parse,
    notation.no_bare_gaps,
    notation.layers_agree,
    notation.rows_are_annotated,
    cognates.one_underlying_form,
    cognates.one_gloss,
    cognates.one_id,
    cognates.underlying_forms_surface,
    alignments.alignments_match,
    sounds.sounds_are_known,
    listing.no_repeated_rows,
    listing.no_repeated_ids,
    listing.no_gaps,
    listing.rows_are_filled,
    listing.no_stray_languages,
    listing.columns_are_named,
    references.languages_are_known,
    references.languages_are_described,
    references.concepts_are_known,
    references.sources_are_known,
    sums.formulas_give_their_number,
    references.bibliography_parses,
    listing.nothing_is_passed_over,
)


def check(
    source: Source = None, languages: Languages = None, *, cannot_tell: bool = False
) -> list[Finding]:
    """Every finding that no waiver silences, ordered by file and line.

    `cannot_tell` adds the words whose arithmetic can be neither confirmed nor faulted.
    """
    corpus = load_damaged(source, languages)
    verdicts = list(sums.words_add_up(corpus))
    suspects = {finding.place for finding in verdicts if finding.code != CANNOT_TELL}
    found = {finding for run in CHECKS for finding in run(corpus)}
    found.update(verdicts, listing.one_number_a_form(corpus, suspects))
    open_findings = Waivers(corpus).applied_to(
        _blaming_damage(corpus, _awaiting_annotate(corpus, found))
    )
    return sorted(f for f in open_findings if cannot_tell or f.code != CANNOT_TELL)


def _blaming_damage(corpus: Corpus, findings: Iterable[Finding]) -> list[Finding]:
    """Where a spreadsheet has ruined a row, whatever else is wrong with it follows from that."""
    damage = list(damaged_cells(corpus))
    rows = {finding.place for finding in errors(damage)}
    cells = {(finding.place, finding.column) for finding in damage}
    return damage + [
        finding
        for finding in findings
        if finding.place not in rows and (finding.place, finding.column) not in cells
    ]


def _awaiting_annotate(corpus: Corpus, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Right after a correction, the model's cells lag behind the user's, and are not at fault."""
    lagging: set[Place] = set()
    for system in corpus.systems:
        signed = {n.row.place: signatures(n.row) for n in system.numerals if n.row["CHECKSUM"]}
        if any(False in cells.values() for cells in signed.values()):
            lagging.update(place for place, cells in signed.items() if any(cells.values()))
    for finding in findings:
        if finding.code in BETWEEN_LAYERS and finding.place in lagging:
            problem = finding.message.rpartition("; ")[0]
            remedy = "run `numerals annotate` on this draft, so that the model's cells follow yours"
            finding = replace(finding, message=f"{problem}; {remedy}")
        yield finding


def errors(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == Severity.ERROR]


def tally(findings: Collection[Finding]) -> str:
    grave = len(errors(findings))
    return f"{counted(grave, 'error')}, {counted(len(findings) - grave, 'warning')}"
