"""Tables that are not a header and a row for each word: wide ones, and those without a header."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from numerals.annotation import Header, Row
from numerals.annotation.numbers import labelled_number
from numerals.annotation.row import MISSING
from numerals.io import headings
from numerals.io.columns import INDEX_NAMES, NUMBER_NAMES, WORDS
from numerals.io.delimited import Record, is_comment
from numerals.io.headers import column_key, rows_of, with_names
from numerals.io.table import LINES_ABOVE_HEADER, Notify

_WITH_NUMBERS = ("NUMBER", "CONCEPT", "VALUE", *NUMBER_NAMES, *INDEX_NAMES)
_COMPANIONS = ("IPA", "TOKENS", "MORPHEMES", "COGIDS", "GLOSS", "NOTE", "SOURCE")
_FEWEST_WORDS = 3
_SAMPLE = 200


def rearranged(table: Header, records: Sequence[Record], notify: Notify) -> list[Row]:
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
        if rows := list(_language_a_column(header, below, notify)):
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


def _language_a_column(header: Header, below: Sequence[Record], notify: Notify) -> Iterator[Row]:
    names, positions = header.names, _keys(header.names)
    if "NUMBER" in positions and not mostly_numbers(_column(below, positions["NUMBER"])):
        at = positions.pop("NUMBER")
        positions[column_key(names[at])] = at
    shared = {k: at for k, at in positions.items() if k in headings.NO_LANGUAGE and k != "FORM"}
    if not names[0] and "NUMBER" not in shared and len(positions) > len(shared) + 1:
        shared["NUMBER"] = 0
    if "ENGLISH" in positions and shared.keys().isdisjoint(_WITH_NUMBERS):
        shared["CONCEPT"] = positions["ENGLISH"]
    numbered = (_column(below, shared[key]) for key in _WITH_NUMBERS if key in shared)
    if not any(any(map(labelled_number, cells)) for cells in numbered):
        return
    # Rows such as "Glottocode" describe the language above them.
    about = {column_key(cells[0]): (line, cells) for line, cells in below}
    about = {key: record for key, record in about.items() if key in headings.ABOUT_THE_LANGUAGE}
    below = [record for record in below if record not in about.values()]
    own = _with_companions(names, sorted({*positions.values()} - {*shared.values()}))
    columns = {names[at]: _column(below, at) for at in own}
    languages = {name: cells for name, cells in columns.items() if _is_language(name, cells)}
    translations = headings.translations(languages)
    for key, at in positions.items():
        if at in own and (names[at] not in languages or names[at] in translations):
            if key == "ENGLISH" and at == min(own):
                key = "ENGLISH" if "CONCEPT" in shared else "CONCEPT"
            elif names[at] in translations:
                message = f"is taken for a translation; to analyse it, head it '{names[at]} form'"
                notify(header.warning(names[at], "unnamed-column", message))
            if key != "FORM" and any(columns[names[at]]):
                shared[key] = at
            del own[at]
    if not own or ("DOCULECT" in shared and len(own) > 1):
        return
    with_names(header, names, WORDS)  # Refuses a name that stands twice.
    if "ID" in shared and len(own) > 1:
        shared["LOCAL_ID"] = shared.pop("ID")
    for at, companions in own.items():
        is_named = "DOCULECT" not in shared and column_key(names[at]) not in ("NUMERAL", "NAME")
        fixed = {"DOCULECT": headings.language_in(names[at])} if is_named else {}
        taken = shared | companions
        fixed |= {
            key: _column([record], at)[0] for key, record in about.items() if key not in taken
        }
        yield from _rows(header, at, taken, fixed, below)


def _with_companions(names: Sequence[str], positions: list[int]) -> dict[int, dict[str, int]]:
    """The columns that stand for themselves, each with those that belong to it."""
    own: dict[int, dict[str, int]] = {at: {} for at in positions}
    ordered = sorted(positions, key=lambda at: "IPA" not in names[at].upper())
    by_name = {headings.plain(headings.language_in(names[at])): at for at in ordered}
    for at in positions:
        language, key = headings.companion(names[at])
        if key in _COMPANIONS and (main := by_name.get(language, at)) != at and main in own:
            own[main][key] = at
            del own[at]
    return own


def _is_language(name: str, cells: Sequence[str]) -> bool:
    """A column that says the same of most numbers, such as "yes", holds no words for them."""
    words = [cell for cell in cells if cell and cell not in MISSING]
    is_varied = len(set(words)) >= min(len(words), _FEWEST_WORDS)
    is_about = headings.ABOUT_THE_WORD.search(name.replace("_", " "))
    return is_varied and _has_words(words) and not is_about


def _number_a_column(header: Header, below: Sequence[Record]) -> Iterator[Row]:
    names = header.names
    numbers = [at for at, name in enumerate(names) if labelled_number(name) is not None]
    if not any(_has_words(_column(below, at)) for at in numbers):
        return
    labels = WORDS.positions(_column(below, 0))
    if "FORM" in labels and numbers[0] > 0:
        # One language, turned on its side.
        turned = with_names(header, [*_column(below, 0), "NUMBER"], WORDS)
        for at in range(numbers[0], len(names)):
            cells = (*_column(below, at), names[at])
            yield Row(replace(turned, column=at + 1), below[labels["FORM"]][0], cells)
        return
    positions = {key: at for key, at in _keys(names).items() if at not in numbers}
    if "DOCULECT" not in positions and numbers[0] > 0:
        label = positions.get("NAME", 0)
        positions = {key: at for key, at in positions.items() if at != label} | {"DOCULECT": label}
    # Among the numbers stand other concepts, such as "many".
    among = range(numbers[0], max(numbers[-1], positions.get("MANY", 0)) + 1)
    words = [at for key, at in positions.items() if key not in headings.NO_LANGUAGE and at in among]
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
