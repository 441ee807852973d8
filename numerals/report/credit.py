"""Whose data this is: its title, licence and sources."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from numerals.annotation import Corpus, Metadata, System
from numerals.io.sources import parse_citations
from numerals.io.text import read_text
from numerals.text import nfc

_LICENCE_FILES = ("LICENSE", "LICENSE.txt", "LICENSE.md", "LICENCE", "LICENCE.txt")


def completed_metadata(corpus: Corpus, stated: Mapping[str, str | None]) -> Metadata:
    """What the caller states comes first, then the data's own word, then its LICENSE file."""
    files = corpus.files()
    first = min(files, default=Path())
    folder = corpus.root.resolve() if corpus.root else first.parent
    name = first.stem if len(files) == 1 and first.stem != "forms" else folder.name
    given = corpus.metadata
    # A licence beside a lone table may well be that of something else.
    described = corpus.root is not None or corpus.languages is not None
    return replace(
        given,
        title=stated["title"] or given.title or (f"Numerals: {name}" if name else "Numerals"),
        citation=stated["citation"] or given.citation,
        license=stated["license"] or given.license or (_licence_in(folder) if described else ""),
    )


def references(bibliography: str | None) -> dict[str, str]:
    """Each entry as a line of text. A bibliography that does not parse gives none."""
    if not bibliography:
        return {}
    from pycldf.sources import Sources
    from simplepybtex.exceptions import PybtexError

    sources = Sources()
    try:
        sources.add(bibliography)
        return {nfc(source.id): source.text() for source in sources}
    except (PybtexError, ValueError):
        return {}


def sources_of(system: System, known: Mapping[str, str]) -> list[str]:
    cells = [system.language["SOURCES"], *(numeral.row["SOURCE"] for numeral in system.numerals)]
    cited = []
    for cell in filter(None, dict.fromkeys(cells)):
        keys = [citation.key for citation in parse_citations(cell)]
        cited += [known.get(key, key) for key in keys] if known.keys() & keys else [cell]
    return list(dict.fromkeys(cited))


def _licence_in(folder: Path) -> str:
    for path in (folder / name for name in _LICENCE_FILES):
        if path.is_file():
            heading = read_text(path).strip().partition("\n")[0].strip("# \r")
            return f"{heading[:200]} (from the data's {path.name} file)"
    return ""
