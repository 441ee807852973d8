"""Are the language, the concept and the sources of each row known?"""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from numerals.annotation import Corpus, Numeral, Row
from numerals.annotation.numbers import english_name, read_number
from numerals.errors import Finding, Severity
from numerals.io.sources import bibliography_keys, parse_citations


def languages_are_known(corpus: Corpus) -> Iterator[Finding]:
    known = [language.id for language in corpus.languages or ()]
    for system in corpus.systems:
        if corpus.languages is not None and system.language.row is None:
            name = system.language.id
            message = f"unknown language '{name}'; {_suggest(name, known)}add it to languages.csv"
            yield system.numerals[0].row.error("DOCULECT", "unknown-language", message)


def languages_are_described(corpus: Corpus) -> Iterator[Finding]:
    for language in corpus.languages or ():
        if (row := language.row) is None:
            continue
        if (code := row["GLOTTOCODE"]) and not re.fullmatch(r"[a-z0-9]{4}[1-9][0-9]{3}", code):
            message = f"'{code}' is no Glottocode; write one such as stan1295, or nothing"
            yield row.error("GLOTTOCODE", "bad-glottocode", message)
        for column, limit in (("LATITUDE", 90), ("LONGITUDE", 180)):
            degrees = row[column].replace(",", ".")
            decimal = re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e-\d+)?", degrees, re.I)
            if degrees and not (decimal and abs(float(degrees)) <= limit):
                message = f"'{row[column]}' is no coordinate; write -{limit} to {limit} in decimals"
                yield row.error(column, "bad-coordinate", message)


def concepts_are_known(corpus: Corpus) -> Iterator[Finding]:
    names = [concept.name for concept in (corpus.concepts or {}).values()]
    names = names or [english_name(number) for number in range(101)]
    for numeral in corpus.numerals():
        header = numeral.row.header
        if "NUMBER" in header.positions or "CONCEPT" in header.positions:
            yield from _concept_findings(numeral, corpus, names)
        else:
            message = "no column gives the numbers; add NUMBER or CONCEPT"
            yield header.finding("NUMBER", "no-numbers", message, Severity.ERROR)


def _concept_findings(numeral: Numeral, corpus: Corpus, names: list[str]) -> Iterator[Finding]:
    row, number = numeral.row, numeral.number
    column = "NUMBER" if row["NUMBER"] or "CONCEPT" not in row.header.positions else "CONCEPT"
    if number is None:
        hint = _suggest(row[column], names)
        message = f"'{row[column]}' names no number; {hint}write it as 21 or 'twenty one'"
        yield row.error(column, "unknown-concept", message)
    elif corpus.concepts is not None and number not in corpus.concepts:
        message = f"{number} is not among the concepts; add it to concepts.csv"
        yield row.error(column, "unknown-concept", message)
    elif row["NUMBER"] and read_number(row["CONCEPT"]) not in (None, number):
        message = f"'{row['CONCEPT']}' is not the NUMBER {number}; correct one of them"
        yield row.error("CONCEPT", "number-conflict", message)


def sources_are_known(corpus: Corpus) -> Iterator[Finding]:
    """An unknown key is reported once a language, where it first stands."""
    if corpus.bibliography is None:
        return
    keys = bibliography_keys(corpus.bibliography)
    for system in corpus.systems:
        cells: list[tuple[Row, str]] = [(numeral.row, "SOURCE") for numeral in system.numerals]
        if system.language.row:
            cells.append((system.language.row, "SOURCES"))
        reported = set(keys)
        for row, column in cells:
            for citation in parse_citations(row[column]):
                if (key := citation.key) not in reported:
                    reported.add(key)
                    message = f"unknown source '{key}'; {_suggest(key, keys)}add it to sources.bib"
                    yield row.error(column, "unknown-source", message)


def _suggest(typed: str, known: Iterable[str]) -> str:
    by_spelling = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold(), by_spelling, n=1, cutoff=0.8)
    return f"did you mean '{by_spelling[close[0]]}'? If not, " if close else ""
