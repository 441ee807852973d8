"""Rows in a table of words that are no data: explanations of the header, totals and notes."""

import re

from numerals.annotation import Row
from numerals.annotation.numbers import labelled_number

_TOTAL = re.compile(
    r"(?:(?:grand|sub)[ -]?)?(?:total[es]?|sum(?:a|me)?|som(?:a|me)|gesamt\w*|count|average|jumlah"
    r"|итого|всего|合计|number of \w+)\b.*|[σn]",
    re.I,
)
_COUNT = re.compile(r"\d+ (?:of \d+|[^\W\d]{4,}[sn])")
_LETTER = re.compile(r"[^\W\d_]")
_PLAIN = re.compile(r"(?![Tt]otal|TOTAL)\W?[^\W\d_]")
_LABEL = re.compile(r"[^\W\d][\w ]*(?::$|: | ?= ?\d)")
_WORD_COLUMNS = ("FORM", "VALUE", "IPA", "TOKENS")


def without_margins(rows: list[Row]) -> list[Row]:
    """Totals may stand under each language, and notes under the last."""
    positions = rows[0].header.positions if rows else {}
    if "NUMBER" not in positions and "CONCEPT" not in positions:
        return rows
    start, end = int(_explains_header(rows[0])), len(rows)
    while end > 1 and (_is_total(rows[end - 1]) or _is_note(rows[end - 1], rows[end - 2])):
        end -= 1
    word = next((positions[column] for column in _WORD_COLUMNS if column in positions), 0)
    return [row for row in rows[start:end] if _PLAIN.match(row.cells[word]) or not _is_total(row)]


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip()]


def _words(row: Row) -> list[str]:
    return [row[column] for column in _WORD_COLUMNS if row[column]]


def _explains_header(row: Row) -> bool:
    return not _has_number(row) and all(cell[0] + cell[-1] in ("()", "[]") for cell in _filled(row))


def _has_number(row: Row) -> bool:
    return labelled_number(row.label) is not None


def _is_total(row: Row) -> bool:
    """Or the rule that is drawn above one."""
    words = [word for word in _words(row) if _LETTER.search(word) and not _COUNT.fullmatch(word)]
    if any(word.casefold().rstrip(":") not in ("total", "totals") for word in words):
        return False
    labels = (row["ID"], row["DOCULECT"], row["NUMBER"], row["CONCEPT"], *words)
    is_unlabelled = not any(map(str.isalnum, "".join(labels)))
    is_bare = not any(_LETTER.search(cell) and not _COUNT.fullmatch(cell) for cell in row.cells)
    return any(map(_TOTAL.fullmatch, labels)) or (is_unlabelled and is_bare)


def _is_note(row: Row, above: Row) -> bool:
    filled = _filled(row)
    words = _words(row)
    if words and all(re.fullmatch(r"[\d.,]+ ?%?", word) for word in words):
        # A count of the words, perhaps beside a sum of the numbers.
        return words != ["0"] or not _has_number(row)
    if _has_number(row) or not any(map(_LETTER.search, filled)):
        return False
    if len(filled) > 1:
        return len(filled) == 2 and filled[0].endswith(":")
    is_apart = row.line > above.line + 1 or not words
    return bool(_LABEL.match(filled[0])) or (" " in filled[0] and is_apart)
