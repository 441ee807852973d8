"""Does the ALIGNMENT cell, which EDICTOR copies from TOKENS, still match it?"""

from collections.abc import Iterator

from numerals.annotation import BOUNDARY, GAP, Corpus
from numerals.annotation.row import MISSING
from numerals.errors import Finding
from numerals.text import nfc

CODE = "stale-alignment"
_PADDING = (GAP, "(", ")")


def alignments_match(corpus: Corpus) -> Iterator[Finding]:
    """Cells that lack only the underlying sounds predate them all, which is one cause."""
    for system in corpus.systems:
        lagging = []
        for row in (numeral.row for numeral, _ in system.annotated):
            alignment, tokens = row["ALIGNMENT"], row["TOKENS"]
            if not is_stale(alignment, tokens):
                continue
            if _spoken(alignment) == _spoken(tokens):
                lagging.append(row)
            else:
                message = f"'{alignment[:120]}' no longer matches TOKENS; copy TOKENS here"
                yield row.warning("ALIGNMENT", CODE, message)
        if lagging:
            more = f", as do {len(lagging) - 1} more cells" if len(lagging) > 1 else ""
            message = f"differs from TOKENS in its underlying sounds{more}; copy TOKENS here"
            yield lagging[0].warning("ALIGNMENT", CODE, message)


def is_stale(alignment: str, tokens: str) -> bool:
    return alignment not in ("", tokens, *MISSING) and _unpadded(alignment) != _unpadded(tokens)


def _unpadded(cell: str) -> list[str]:
    return [token for token in nfc(cell).split() if token not in _PADDING]


def _spoken(cell: str) -> list[list[str]]:
    """The surface sounds of each morph."""
    surface = " ".join(token.partition("/")[0] for token in _unpadded(cell))
    return [_unpadded(morph) for morph in surface.split(f" {BOUNDARY} ")]
