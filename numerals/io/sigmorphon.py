"""Segmented word lists as the SIGMORPHON 2022 shared task has them: `flies<TAB>fly @@s`."""

import re
from itertools import accumulate
from pathlib import Path

from numerals.annotation import BOUNDARY, GAP, Header, Row
from numerals.errors import InputError
from numerals.io.delimited import read_lines
from numerals.limits import MAX_WORD_SOUNDS
from numerals.phonology.sequences import paired
from numerals.text import letters

_MARK = "@@"
# In the only, or the second, of at most three columns; subword-nmt puts the mark before the space.
_MARKED_LINE = re.compile(r"([^\t]*\t)?[^\t,;]*\S( @@|@@ )\S[^\t]*(\t[^\t]*)?\s*")
_LINES_TRIED = 1000
# Signs that TOKENS reserves stay in the word as their look-alikes.
_AS_LETTERS = str.maketrans("+-/_", "\uff0b\u2010\u2215\uff3f")


def read_sigmorphon(path: Path) -> list[Row]:
    """Rows of FORM and TOKENS, with the word on the surface and its morphs underlying it.

    A text file of another kind gives none.
    """
    lines = read_lines(path)
    if not any(_MARK in line and _MARKED_LINE.fullmatch(line) for line in lines[:_LINES_TRIED]):
        return []
    header = Header(str(path), 0, ("FORM", "TOKENS"), {"FORM": 0, "TOKENS": 1}, delimiter="\t")
    rows: list[Row] = []
    has_words = any("\t" in line.strip() for line in lines[:_LINES_TRIED])
    for number, line in enumerate(lines, 1):
        cells = tabbed_cells(line)
        if not any(cells) or (not rows and _is_preamble(cells, has_words)):
            continue
        word, segmented = (*cells, "")[:2] if has_words else (_joined(cells[0]), cells[0])
        morphs = list(filter(None, map(letters, segmented.replace(_MARK, " ").split())))
        if not word or not morphs:
            raise InputError("needs a word, a tab and its morphs, as in fly @@s", path, number)
        if max(len(word), len(segmented) - 3 * len(morphs)) > MAX_WORD_SOUNDS:
            raise InputError(f"a word may have {MAX_WORD_SOUNDS} letters at most", path, number)
        rows.append(Row(header, number, (word, _tokens(letters(word), morphs))))
    return rows


def tabbed_cells(line: str) -> list[str]:
    """The shared tasks' files know no quoting, but a spreadsheet may have added it."""
    cells = (cell.strip() for cell in line.split("\t"))
    return [re.sub(r'^"(.*)"$', r"\1", cell) if '"' in cell else cell for cell in cells]


def _is_preamble(cells: list[str], has_words: bool) -> bool:
    """A title, a comment or a header."""
    if has_words and any(cells[1:]):
        return cells[0].lower() in ("word", "form") and not cells[1].startswith(cells[0])
    return has_words or cells[0].startswith("# ")


def _joined(segmented: str) -> str:
    return segmented.replace(f" {_MARK}", "").replace(f"{_MARK} ", "")


def _tokens(word: tuple[str, ...], morphs: list[tuple[str, ...]]) -> str:
    """A letter that no morph has, as the second p of "stopped", goes with the morph before it."""
    underlying = [letter.translate(_AS_LETTERS) for letter in sum(morphs, ())]
    surface = [letter.translate(_AS_LETTERS) for letter in word]
    is_plain = surface == underlying
    pairs = zip(surface, surface, strict=True) if is_plain else paired(surface, underlying, GAP)
    starts, seen, tokens = set(accumulate(map(len, morphs))), 0, []
    for above, below in pairs:
        if below != GAP:
            tokens += [BOUNDARY] * (seen in starts)
            seen += 1
        tokens.append(above if above == below else f"{above}/{below}")
    return " ".join(tokens)
