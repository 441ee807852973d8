"""What the commands that measure annotated data share."""

from numerals.annotation import Corpus
from numerals.cli.options import tell
from numerals.io import Source, load
from numerals.report.tables import Table
from numerals.selection import provenance, select, unreadable_rows


def measurable(source: Source, numbers: str | None, languages: str | None) -> tuple[Corpus, int]:
    """The rows to measure, and the exit status: 1 if unreadable rows had to be left out."""
    corpus = load(source)
    findings = unreadable_rows(corpus)
    for finding in findings:
        tell(finding)
    corpus = select(corpus, numbers=numbers, languages=languages, skip_unreadable=True)
    if findings:
        tell("The results leave out the rows above, which cannot be read.")
    return corpus, int(bool(findings))


def with_provenance(records: Table, corpus: Corpus) -> Table:
    """Records have no notes, so a column says whether a model wrote the annotation."""
    mark = provenance(corpus)
    return Table([*records.columns, "provenance"], [[*row, mark] for row in records.rows])
