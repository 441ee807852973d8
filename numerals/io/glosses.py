"""The user's glosses of words that are not cut yet, told from translations and arithmetic."""

import re
from collections.abc import Sequence

from numerals.annotation import NO_GLOSS, Numeral
from numerals.annotation.numbers import labelled_number
from numerals.phonology.remarks import placeholders
from numerals.text import nfc

GLOSS_COLUMNS = ("MORPHEMES", "INPUT_MORPHEMES", "GLOSS")
_BETWEEN = re.compile(r"[\s\-‐‑–=+]+")
_ARITHMETIC = re.compile(r"[*×⋅·]|\bx\b|\d[\])]?\s*[+/]|\+\s*[\[(]?\d|^[\W\d_]*$")
# A translation is quoted, has a remark, or lists several.
_PROSE = re.compile(r"""^['‘"“]|\s\(|[,;]\s|\blit\b""")
_TEENS = range(11, 20)


def given_glosses(numerals: Sequence[Numeral]) -> dict[int, tuple[str, ...]]:
    """A gloss for each morpheme, by the index of the row."""
    cells = [(numeral.number, _cell(numeral)) for numeral in numerals]
    if not any(cell for _, cell in cells):
        return {}
    empty = placeholders(cells)
    found = [
        ()
        if cell in empty or _ARITHMETIC.search(cell) or _PROSE.search(cell)
        else tuple(filter(None, _BETWEEN.split(nfc(cell))))
        for _, cell in cells
    ]
    is_name = [labelled_number(cell) == number for number, cell in cells]
    # Translations into other languages show in the teens, which have one word each.
    teens = [len(g) for (number, _), g in zip(cells, found, strict=True) if g and number in _TEENS]
    is_glossed = any(g and not named for g, named in zip(found, is_name, strict=True))
    if not is_glossed or 2 * teens.count(1) > len(teens):
        return {}
    return {
        index: glosses
        for index, glosses in enumerate(found)
        if set(glosses) - {NO_GLOSS} and not (is_name[index] and (cells[index][0] or 0) > 10)
    }


def _cell(numeral: Numeral) -> str:
    """A draft moves the user's MORPHEMES aside, to make way for its own."""
    row = numeral.row
    uncut = "" if row["TOKENS"] else row["MORPHEMES"]
    return uncut or row["INPUT_MORPHEMES"] or row["GLOSS"]
