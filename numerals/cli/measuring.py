"""What the commands that measure annotated data share."""

from numerals.annotation import Corpus
from numerals.cli.options import tell
from numerals.io.corpus import Source, load
from numerals.selection import provenance, select, unreadable_rows
from numerals.tables import Table


def measurable(source: Source, numbers: str | None, languages: str | None) -> tuple[Corpus, int]:
    """The rows to measure, and the exit status: 1 if some have to be left out."""
    corpus = load(source, languages)
    findings = unreadable_rows(corpus, numbers)
    for finding in findings:
        tell(finding)
    if findings:
        tell("The results leave out the rows above, which cannot be read.")
    return select(corpus, numbers=numbers, skip_unreadable=True), int(bool(findings))


def with_provenance(records: Table, corpus: Corpus) -> Table:
    """Records have no notes, so a column says whether a model wrote the annotation."""
    mark = provenance(corpus)
    return Table([*records.columns, "provenance"], [[*row, mark] for row in records.rows])
