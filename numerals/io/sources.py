"""The SOURCE cell, `Doe2020[4-5] Roe1999`, and the keys of a bibliography."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from numerals.text import nfc

_CITATION = re.compile(r"([^\s;,\[\]]+)(?:\s*\[([^\[\]]*)\])?|([^\s;,])")
_ENTRY = re.compile(r"^\s*@(?!(?i:string|comment|preamble)\b)\w+\s*[{(]\s*([^\s,{}]+)", re.M)


@dataclass(frozen=True)
class Citation:
    key: str
    pages: str = ""


def parse_citations(text: str) -> list[Citation]:
    """A stray bracket comes back as a key, which no bibliography knows."""
    return [
        Citation(nfc(key or stray), pages.strip()) for key, pages, stray in _CITATION.findall(text)
    ]


def respell_keys(text: str, spelling: Callable[[str], str]) -> str:
    """The cell with each key as `spelling` gives it, and all else as it was."""
    return _CITATION.sub(lambda c: spelling(c[1]) + c[0][len(c[1]) :] if c[1] else c[0], text)


def bibliography_keys(bibtex: str) -> dict[str, str]:
    """Each key in NFC, with its spelling in the file."""
    return {nfc(key): key for key in _ENTRY.findall(bibtex)}
