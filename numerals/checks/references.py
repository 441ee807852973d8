"""Are the language, the concept and the sources of each row known?"""

import re
from collections.abc import Callable, Iterator

from numerals.annotation import Corpus, Numeral, Row
from numerals.annotation.numbers import english_name, labelled_number
from numerals.annotation.system import GLOTTOCODE
from numerals.checks.suggest import did_you_mean, suggester
from numerals.errors import Finding, Severity
from numerals.io.numbering import number_conflict, why_no_number
from numerals.io.sources import bibliography_fault, bibliography_keys, parse_citations


def languages_are_known(corpus: Corpus) -> Iterator[Finding]:
    hint = suggester([language.id for language in corpus.languages or ()])
    for system in corpus.systems:
        if corpus.languages is not None and system.language.row is None:
            name = system.language.id
            message = f"unknown language '{name}'; {hint(name)}add it to languages.csv"
            yield system.numerals[0].row.error("DOCULECT", "unknown-language", message)


def languages_are_described(corpus: Corpus) -> Iterator[Finding]:
    for language in corpus.languages or ():
        if (row := language.row) is None:
            continue
        if (code := language["GLOTTOCODE"]) and not GLOTTOCODE.fullmatch(code):
            message = f"'{code}' is no Glottocode; write one such as stan1295, or nothing"
            yield row.error("GLOTTOCODE", "bad-glottocode", message)
        for column, limit in (("LATITUDE", 90), ("LONGITUDE", 180)):
            degrees = language[column]
            decimal = re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?", degrees, re.I)
            if degrees and not (decimal and abs(float(degrees)) <= limit):
                message = f"'{row[column]}' is no coordinate; write -{limit} to {limit} in decimals"
                yield row.error(column, "bad-coordinate", message)


def concepts_are_known(corpus: Corpus) -> Iterator[Finding]:
    names = [concept.name for concept in (corpus.concepts or {}).values()]
    hint = suggester(names or [english_name(number) for number in range(101)])
    is_numbered = not all(numeral.other_concept for numeral in corpus.numerals())
    for numeral in corpus.numerals():
        header = numeral.row.header
        if is_numbered and ("NUMBER" in header.positions or "CONCEPT" in header.positions):
            yield from () if numeral.other_concept else _concept_findings(numeral, corpus, hint)
        else:
            message = "no column gives the numbers; add NUMBER (21) or CONCEPT (twenty one)"
            yield header.finding("NUMBER", "no-numbers", message, Severity.ERROR)


def _concept_findings(
    numeral: Numeral, corpus: Corpus, hint: Callable[[str], str]
) -> Iterator[Finding]:
    row, number = numeral.row, numeral.number
    column = row.number_column
    if number is None:
        message = why_no_number(row[column], hint(row[column]))
        yield row.error(column, "unknown-concept", message)
    elif corpus.concepts is not None and number not in corpus.concepts:
        message = f"{number} is not among the concepts; add it to concepts.csv"
        yield row.error(column, "unknown-concept", message)
    elif conflict := number_conflict(numeral, row.error):
        yield conflict
    elif column == "NUMBER" and (typo := _misspelling(row["CONCEPT"], number, corpus)):
        message = f"'{row['CONCEPT']}' is not the name of {number}; {typo}waive this"
        yield row.warning("CONCEPT", "number-conflict", message)


def _misspelling(concept: str, number: int, corpus: Corpus) -> str:
    """Beside a NUMBER a concept may say anything, such as "two (feminine)", but not "fourty"."""
    if not concept or labelled_number(concept) is not None:
        return ""
    name = corpus.concepts[number].name if corpus.concepts else english_name(number)
    return "" if name.casefold() in concept.casefold() else did_you_mean(concept, [name])


def bibliography_parses(corpus: Corpus) -> Iterator[Finding]:
    if corpus.bibliography and (fault := bibliography_fault(corpus.bibliography)):
        line, message = fault[0], f"{fault[1]}; correct that BibTeX entry"
        file = str(corpus.bibliography_file)
        yield Finding(file, line, "", "bad-bibliography", Severity.ERROR, message)


def sources_are_known(corpus: Corpus) -> Iterator[Finding]:
    """An unknown key is reported once a language, where it first stands."""
    if corpus.bibliography is None or bibliography_fault(corpus.bibliography):
        return
    keys = bibliography_keys(corpus.bibliography)
    hint = suggester(keys)
    for system in corpus.systems:
        cells: list[tuple[Row, str]] = [(numeral.row, "SOURCE") for numeral in system.numerals]
        if system.language.row:
            cells.append((system.language.row, "SOURCES"))
        reported = set()
        for row, column in cells:
            for citation in parse_citations(row[column]):
                if (key := citation.key) not in keys and key not in reported:
                    reported.add(key)
                    message = f"unknown source '{key}'; {hint(key)}add it to sources.bib"
                    yield row.error(column, "unknown-source", message)
