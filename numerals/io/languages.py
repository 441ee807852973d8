"""The languages that a dataset declares, and the language of each row."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from numerals.annotation import Language, Row
from numerals.annotation.row import MISSING
from numerals.text import loosely, nfc

_CATALOG_PROPERTIES = (
    "GLOTTOLOG_NAME",
    "ISO639P3CODE",
    "FAMILY",
    "MACROAREA",
    "LATITUDE",
    "LONGITUDE",
)
_FACTS = (*_CATALOG_PROPERTIES, "GLOTTOCODE", "BASE")


def languages_in(rows: Iterable[Row]) -> tuple[Language, ...]:
    languages: dict[str, Language] = {}
    for row in rows:
        name = nfc(row["ID"])
        if not name or name in languages:
            problem = f"the language ID '{name}' is empty or repeated; give each row its own"
            raise row.refusal(problem)
        properties = {key: row[key] for key in row.header.positions}
        properties |= {key: "" for key in _FACTS if row[key] in MISSING}
        for key in properties.keys() & {"LATITUDE", "LONGITUDE"}:
            # A web page has a typographic minus, and many a spreadsheet a decimal comma.
            degrees = unicodedata.normalize("NFKC", properties[key])
            properties[key] = degrees.replace("−", "-").replace(",", ".")
        languages[name] = Language(name, properties, row)
    return tuple(languages.values())


def completion(compiled: tuple[Language, ...]) -> Callable[[Language], Language]:
    """Fills empty properties from an earlier build, unless the Glottocode has changed since."""
    # A build spells an ID in ASCII, and keeps the original as its name or its Raw_ID.
    by_id = {built[column]: built for column in ("NAME", "RAW_ID", "ID") for built in compiled}
    by_code = {built["GLOTTOCODE"]: built for built in compiled}

    def completed(language: Language) -> Language:
        known, code = by_id.get(language.id, language), language["GLOTTOCODE"]
        if code and (known is language or known["GLOTTOCODE"] != code):
            known = by_code.get(code, language)
        filled = {key: language[key] or known[key] for key in _CATALOG_PROPERTIES}
        return replace(language, properties={**language.properties, **filled})

    return completed


def with_languages(rows: Iterable[Row]) -> Iterator[tuple[str, Row]]:
    """A table that names no language is called after its sheet or file."""
    for header, group in groupby(rows, lambda row: row.header):
        table = list(group)
        names = [row["DOCULECT"] for row in table]
        if not all(names):
            names = _filled_down(names, table, header.sheet or Path(header.file).stem)
        yield from zip(names, table, strict=True)


def holds_more_than_a_label(row: Row) -> bool:
    """Sheets are often numbered and labelled further down than they are filled in."""
    return any(row[key] for key in row.header.positions if key not in ("ID", "DOCULECT"))


def _filled_down(names: list[str], rows: list[Row], default: str) -> list[str]:
    """People name a language once, at the top of its rows."""
    given = [name for name in names if name]
    if len(set(map(loosely, given))) < 2:
        return [given[0] if given else default] * len(names)
    headings = len(set(given)) == len(given)
    filled: list[str] = []
    for named, run in groupby(names, bool):
        cells = list(run)
        end = len(filled) + len(cells)
        if named:
            filled += cells
        elif filled and (headings or names[end : end + 1] in ([], filled[-1:])):
            filled += filled[-1:] * len(cells)
        elif row := next(filter(holds_more_than_a_label, rows[len(filled) : end]), None):
            problem = f"{row.header.typed('DOCULECT')} is empty among several languages; name one"
            raise row.refusal(problem)
        else:
            filled += [default] * len(cells)
    return filled
