"""The SOURCE cell, `Doe2020[4-5] Roe1999`, and the keys of a bibliography."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from numerals.annotation.row import MISSING
from numerals.text import nfc

_CITATION = re.compile(r"([^\s;,\[\]]+)(?:\s*\[([^\[\]]*)\])?|([^\s;,])")


@dataclass(frozen=True)
class Citation:
    key: str
    pages: str = ""


def parse_citations(text: str) -> list[Citation]:
    """A stray bracket comes back as a key, which no bibliography knows."""
    return [
        Citation(nfc(key or stray), pages.strip())
        for key, pages, stray in _CITATION.findall(text)
        if text not in MISSING
    ]


def respell_keys(text: str, spelling: Callable[[str], str]) -> str:
    """The cell with each key as `spelling` gives it, and all else as it was."""
    return _CITATION.sub(lambda c: spelling(c[1]) + c[0][len(c[1]) :] if c[1] else c[0], text)


def bibliography_keys(bibtex: str) -> dict[str, str]:
    """Each key in NFC, with its spelling in the file; none if that is no BibTeX."""
    return _parsed(bibtex)[0]


def bibliography_fault(bibtex: str) -> tuple[int, str] | None:
    """The line at which a text stops being BibTeX, and why."""
    return _parsed(bibtex)[1]


@lru_cache(maxsize=1)
def _parsed(bibtex: str) -> tuple[dict[str, str], tuple[int, str] | None]:
    from simplepybtex.database import parse_string
    from simplepybtex.exceptions import PybtexError

    try:
        return {nfc(key): key for key in parse_string(bibtex, "bibtex").entries}, None
    except PybtexError as error:
        return {}, (getattr(error, "lineno", None) or 1, str(error))
