"""The SOURCE cell, `Doe2020[4-5] Roe1999`, and the keys of a bibliography."""

import re
from dataclasses import dataclass

from numerals.annotation import nfc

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


def bibliography_keys(bibtex: str) -> dict[str, str]:
    """Each key in NFC, with its spelling in the file."""
    return {nfc(key): key for key in _ENTRY.findall(bibtex)}
