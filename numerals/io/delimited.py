"""Reading the cells of a TSV or CSV file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from numerals.annotation import Header
from numerals.errors import InputError
from numerals.io.text import LONG_CELL, read_text, refuse_if_long, refuse_oversized

# A line number, and the cells that start there.
Record = tuple[int, list[str]]

DELIMITERS = "\t,;|"
LINE_BREAK = re.compile(r"\r\n|\r|\n")
_MOST_HEADER_LINES = 50
_LINES_TRIED = 200
_LIST_ITEM = re.compile(r"(\d+(?:[,. ]\d{3})*)[.):]?(?:\s*[-–—=:])?\s+(\S.*)")
# What a spreadsheet shows for a failed formula, in any of its languages.
ERROR_VALUE = re.compile(r"#¿?¡?[^\W_a-z]{3,12}(?:/0)?[?!]|#N/[AVD]|Err:\d{3}")


def is_comment(cell: str) -> bool:
    return cell.lstrip().startswith("#") and not ERROR_VALUE.match(cell.lstrip())


def fills_columns(cells: Sequence[str], header: Header) -> bool:
    """Whether a line that starts with `#` is a row all the same. Prose has spaces after commas."""
    if len(cells) < 2 or cells[0].startswith("#@") or not "".join(cells[1:]).strip():
        return False
    if header.delimiter in ("", "\t"):
        return True
    is_prose = " " in cells[0].strip() and cells[1].startswith(" ")
    return len(cells) >= len(header.names) and not is_prose


def read_lines(path: Path) -> list[str]:
    text = read_text(path)
    refuse_if_long(path, max(text.count("\n"), text.count("\r")))
    if (zero := text.find("\0")) >= 0:
        problem = "holds zero bytes, so it is no UTF-8 text; save it as UTF-8 or as xlsx"
        raise InputError(problem, path, text.count("\n", 0, zero) + 1)
    return split_lines(text)


def split_lines(text: str) -> list[str]:
    return list(io.StringIO(text, newline=""))


def lines_of(cells: Iterable[str]) -> int:
    """How many lines a record of these cells takes."""
    return 1 + sum(len(LINE_BREAK.findall(cell)) for cell in cells)


def splittings(lines: list[str], index: int) -> Iterator[tuple[str, list[str]]]:
    """The record that starts at a line, as each delimiter would split it."""
    for delimiter in DELIMITERS:
        with suppress(csv.Error, StopIteration):
            following = lines[index : index + _MOST_HEADER_LINES]
            cells = next(csv.reader(following, delimiter=delimiter, skipinitialspace=True))
            # A wrapped name holds no delimiter, but what a stray quote swallows does.
            if any(delimiter in cell and LINE_BREAK.search(cell) for cell in cells):
                line = lines[index].rstrip("\r\n")
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            yield delimiter, cells


def headerless_records(lines: list[str], table: Header) -> tuple[Header, list[Record]]:
    """Split by the delimiter that most lines have; without one, after the number in front."""
    sample = [line for line in lines[:_LINES_TRIED] if line.strip()]
    counts = {delimiter: sum(delimiter in line for line in sample) for delimiter in DELIMITERS}
    delimiter = max(counts, key=lambda delimiter: counts[delimiter])
    if 2 * counts[delimiter] > len(sample):
        table = replace(table, delimiter=delimiter)
        return table, list(records(lines, replace(table, line=1, lines=0)))
    for number, line in enumerate(lines, 1):
        refuse_oversized([line], table.file, number)
    items = (_LIST_ITEM.fullmatch(line.strip()) or line.strip() for line in lines)
    cells = ([item] if isinstance(item, str) else list(item.groups()) for item in items)
    return replace(table, delimiter="\t"), list(enumerate(cells, 1))


def records(lines: list[str], header: Header) -> Iterator[Record]:
    index = header.line + header.lines - 1
    while index < len(lines):
        line, used = lines[index], 1
        cells = line.rstrip("\r\n").split(header.delimiter)
        if '"' in line and (not is_comment(line) or fills_columns(cells, header)):
            cells, used = _quoted_record(lines, index, header)
        refuse_oversized(cells, header.file, index + 1)
        yield index + 1, cells
        index += used


def _quoted_record(lines: list[str], index: int, header: Header) -> tuple[list[str], int]:
    """The cells of the record that starts at `index`, and how many lines it spans."""
    delimiter = header.delimiter
    following = (lines[position] for position in range(index, len(lines)))
    reader = csv.reader(
        following, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t"
    )
    try:
        cells = next(reader)
        # Two stray quotes would turn the rows between them into one cell.
        enough = max(len(header.names) - 1, 1)
        if reader.line_num == 1 or all(
            cell.count(delimiter) < enough for cell in cells if "\n" in cell or "\r" in cell
        ):
            return cells, reader.line_num
    except csv.Error as error:
        if "field limit" in str(error) and delimiter != "\t":
            raise InputError(LONG_CELL, header.file, index + 1) from None
    if delimiter == "\t":
        # Editors such as EDICTOR do not quote, so a quote there is text.
        return lines[index].rstrip("\r\n").split(delimiter), 1
    problem = 'a quote (") does not close at the end of its cell; close it, or double it'
    raise InputError(problem, header.file, index + 1)


def line_ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
