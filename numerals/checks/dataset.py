"""Will a dataset compile whole?"""

from collections.abc import Iterator

from numerals.annotation import Corpus
from numerals.errors import Finding, Severity
from numerals.io.sources import bibliography_fault
from numerals.io.systems import other_concepts


def bibliography_parses(corpus: Corpus) -> Iterator[Finding]:
    if corpus.bibliography and (fault := bibliography_fault(corpus.bibliography)):
        line, message = fault[0], f"{fault[1]}; correct that BibTeX entry"
        file = str(corpus.bibliography_file)
        yield Finding(file, line, "", "bad-bibliography", Severity.ERROR, message)


def nothing_is_passed_over(corpus: Corpus) -> Iterator[Finding]:
    yield from corpus.notices
    yield from other_concepts(corpus)
