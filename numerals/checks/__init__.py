"""Small named checks, each yielding findings."""

from collections.abc import Callable, Iterable

from numerals.annotation import Corpus
from numerals.checks import cognates, notation, references
from numerals.errors import Finding, Severity
from numerals.io import Source, load

CHECKS: tuple[Callable[[Corpus], Iterable[Finding]], ...] = (
    notation.tokens_parse,
    notation.no_bare_gaps,
    notation.layers_agree,
    notation.rows_are_annotated,
    cognates.one_underlying_form,
    cognates.one_gloss,
    references.languages_are_known,
    references.languages_are_described,
    references.concepts_are_known,
    references.sources_are_known,
)


def check(source: Source = None) -> list[Finding]:
    """Every finding, ordered by file and line."""
    corpus = load(source)
    return sorted({finding for run in CHECKS for finding in run(corpus)})


def errors(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == Severity.ERROR]


def summary(findings: list[Finding]) -> str:
    counts = {"error": len(errors(findings)), "warning": len(findings) - len(errors(findings))}
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
