"""Tables that are not a header and a row for each word: wide ones, and those without a header."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from numerals.annotation import Header, Row
from numerals.annotation.numbers import labelled_number
from numerals.annotation.row import MISSING
from numerals.io.columns import CONCEPT_NAMES, INDEX_NAMES, NUMBER_NAMES, WORDS
from numerals.io.delimited import Record, is_comment
from numerals.io.headers import column_key, rows_of
from numerals.io.table import LINES_ABOVE_HEADER

_ABOUT_THE_LANGUAGE = frozenset({
    "GLOTTOCODE", "ISO", "ISO_CODE", "ISO639P3CODE", "FAMILY", "MACROAREA", "LATITUDE", "LONGITUDE",
    "BASE",
})  # fmt: skip
_NO_LANGUAGE = _ABOUT_THE_LANGUAGE | {
    *WORDS.synonyms, *CONCEPT_NAMES, *NUMBER_NAMES, *INDEX_NAMES, "CONCEPTICON_ID",
    "CONCEPTICON_GLOSS", "DATE", "FORMULA", "PAGE", "PAGES", "SPEAKER", "STRUCTURE", "TOTAL",
} - {"ENGLISH"}  # fmt: skip
_ABOUT_THE_WORD = re.compile(
    r"\b(?:analysis|audio|check(?:ed)?|comments?|etymolog\w+|file|literal(?:ly)?|loan|meaning"
    r"|notes?|origin|recording|remarks?|status|translation)\b",
    re.I,
)
# "Ewe IPA" or "Ewe (notes)" belongs to the column Ewe.
_COMPANION = re.compile(r"(.+?)[\s_(\[:-]+(IPA|gloss|note|source)(?:es|s)?[)\]]?", re.I)
_SPELLING = re.compile(
    r"[\s_(\[:-]+(?:orthography|orth\.?|spelling|form|word)[)\]]?$|^(?:form|word|numeral)s? in ",
    re.I,
)
_FEWEST_WORDS = 3
_SAMPLE = 200


def rearranged(table: Header, records: Sequence[Record]) -> list[Row]:
    """A row for each word; none if the table has no layout that we know."""
    records = [
        (line, cells)
        for line, cells in records
        if "".join(cells).strip() and not (is_comment(cells[0]) and len(cells) < 2)
    ]
    start = None
    for index, (line, cells) in enumerate(records[:LINES_ABOVE_HEADER]):
        names = [cell.strip() for cell in cells]
        if len(list(filter(None, names))) < 2 and names[0]:
            continue
        # A line above the first number may be a row too, so it must not pass for a title.
        start = index if start is None else start
        header, below = replace(table, line=line, names=tuple(names)), records[index + 1 :]
        if sum(labelled_number(name) is not None for name in names) >= _FEWEST_WORDS:
            return list(_number_a_column(header, below))
        if any(labelled_number(name) is not None for name in names):
            return _headerless(replace(table, line=records[start][0]), records[start:])
        if rows := list(_language_a_column(header, below)):
            return rows
    return []


def mostly_numbers(cells: Iterable[str], digits: bool = False) -> bool:
    filled = list(islice(filter(None, map(str.strip, cells)), _SAMPLE))
    numbers = [
        c for c in filled if labelled_number(c) is not None and (c[0].isdigit() or not digits)
    ]
    return 2 * len(numbers) > len(filled)


def _column(records: Sequence[Record], position: int) -> list[str]:
    return [cells[position].strip() if position < len(cells) else "" for _, cells in records]


def _has_words(cells: Sequence[str]) -> bool:
    """Numbered notes are sentences."""
    words = [cell for cell in cells if re.search(r"[^\W\d]", cell)]
    return bool(words) and min(word.count(" ") for word in words) < _FEWEST_WORDS


def _keys(names: Sequence[str]) -> dict[str, int]:
    """A line of languages may have an English column, which the usual header takes for concepts."""
    positions = WORDS.positions(names)
    if "CONCEPT" in positions and column_key(names[positions["CONCEPT"]]) == "ENGLISH":
        positions["ENGLISH"] = positions.pop("CONCEPT")
    return positions


def _language_a_column(header: Header, below: Sequence[Record]) -> Iterator[Row]:
    names, positions = header.names, _keys(header.names)
    if "NUMBER" in positions and not mostly_numbers(_column(below, positions["NUMBER"])):
        at = positions.pop("NUMBER")
        positions[column_key(names[at])] = at
    shared = {key: at for key, at in positions.items() if key in _NO_LANGUAGE and key != "FORM"}
    languages = sorted(at for key, at in positions.items() if key not in shared)
    if languages and positions.get("ENGLISH") == languages[0] and len(languages) > 1:
        # In front of the languages, English only translates.
        shared["ENGLISH" if "CONCEPT" in shared else "CONCEPT"] = languages.pop(0)
    if not names[0] and "NUMBER" not in shared and len(languages) > 1:
        shared["NUMBER"] = 0
    numbered = shared.keys() & {"NUMBER", "CONCEPT", "VALUE", *NUMBER_NAMES, *INDEX_NAMES}
    if not any(any(map(labelled_number, _column(below, shared[key]))) for key in numbered):
        return
    own: dict[int, dict[str, int]] = {at: {} for at in languages}
    by_name = {_SPELLING.sub("", names[at]).casefold(): at for at in languages}
    for at in languages:
        companion = _COMPANION.fullmatch(names[at])
        if companion and (main := by_name.get(companion[1].casefold())) in own:
            own[main or 0][companion[2].upper()] = at
            del own[at]
    for key, at in positions.items():
        if at in own and not _is_language(names[at], _column(below, at)):
            del own[at]
            if key != "FORM" and any(_column(below, at)):
                shared[key] = at
    if "DOCULECT" in shared and len(own) > 1:
        return
    if "ID" in shared and len(own) > 1:
        shared["LOCAL_ID"] = shared.pop("ID")
    # Rows such as "Glottocode" describe the language above them.
    about = {column_key(cells[0]): (line, cells) for line, cells in below}
    about = {key: record for key, record in about.items() if key in _ABOUT_THE_LANGUAGE}
    below = [record for record in below if record not in about.values()]
    for at, companions in own.items():
        is_named = "DOCULECT" not in shared and column_key(names[at]) not in ("NUMERAL", "NAME")
        language = _SPELLING.sub("", re.sub(r"\s*[(\[]IPA[)\]]$", "", names[at]))
        fixed = {"DOCULECT": language} if is_named else {}
        fixed |= {key: _column([record], at)[0] for key, record in about.items()}
        yield from _rows(header, at, shared | companions, fixed, below)


def _is_language(name: str, cells: Sequence[str]) -> bool:
    """A column that says the same of most numbers, such as "yes", holds no words for them."""
    words = [cell for cell in cells if cell and cell not in MISSING]
    is_varied = len(set(words)) >= min(len(words), _FEWEST_WORDS)
    return is_varied and _has_words(words) and not _ABOUT_THE_WORD.search(name.replace("_", " "))


def _number_a_column(header: Header, below: Sequence[Record]) -> Iterator[Row]:
    names = header.names
    numbers = [at for at, name in enumerate(names) if labelled_number(name) is not None]
    if not any(_has_words(_column(below, at)) for at in numbers):
        return
    positions = {key: at for key, at in _keys(names).items() if at not in numbers}
    if "DOCULECT" not in positions and numbers[0] > 0:
        label = positions.get("NAME", 0)
        positions = {key: at for key, at in positions.items() if at != label} | {"DOCULECT": label}
    # Among the numbers stand other concepts, such as "many".
    words = [
        at
        for key, at in positions.items()
        if key not in _NO_LANGUAGE and numbers[0] < at and (at < numbers[-1] or key == "MANY")
    ]
    shared = {"LOCAL_ID" if k == "ID" else k: at for k, at in positions.items() if at not in words}
    below = [(line, cells) for line, cells in below if tuple(cells) != names]
    for at in sorted(numbers + words):
        yield from _rows(header, at, shared, {"NUMBER": names[at]}, below)


def _rows(
    header: Header,
    form: int,
    others: Mapping[str, int],
    fixed: Mapping[str, str],
    records: Sequence[Record],
) -> Iterator[Row]:
    """The rows of one column of words, with the cells that they share with other columns."""
    taken = {"FORM": form, **others}
    own = replace(
        header,
        names=(*(header.names[at] or key for key, at in taken.items()), *fixed),
        positions={key: position for position, key in enumerate([*taken, *fixed])},
        column=form + 1,
    )
    columns = [_column(records, at) for at in taken.values()]
    for (line, _), *cells in zip(records, *columns, strict=True):
        if cells[0]:
            yield Row(own, line, (*cells, *fixed.values()))


def _headerless(table: Header, records: Sequence[Record]) -> list[Row]:
    """One column of numbers and one of words, with a language, a concept or notes beside them."""
    sample = records[:_SAMPLE]
    names = [""] * max(len(cells) for _, cells in sample)
    columns = [_column(sample, at) for at in range(len(names))]
    digits = [at for at, cells in enumerate(columns) if mostly_numbers(cells, digits=True)]
    texts = [at for at, cells in enumerate(columns) if at not in digits and _has_words(cells)]
    if len(texts) > 1 and (concepts := [at for at in texts if mostly_numbers(columns[at])]):
        names[concepts[0]] = "CONCEPT"
        texts.remove(concepts[0])
    if len(texts) > 1 and _FEWEST_WORDS * len(set(columns[texts[0]])) <= len(sample):
        names[texts.pop(0)] = "DOCULECT"
    full = [at for at in texts if 2 * sum(map(bool, columns[at])) > len(sample)]
    if len(digits) > 1 or len(full) != 1 or len(sample) < _FEWEST_WORDS:
        return []
    if not digits and "CONCEPT" not in names:
        return []
    names[full[0]] = "FORM"
    for at in digits:
        names[at] = "NUMBER"
    header = replace(table, names=tuple(names), positions=WORDS.positions(names), lines=0)
    return rows_of(header, records, WORDS)
