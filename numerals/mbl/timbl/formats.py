"""Reading TiMBL's data files: a line an item, the class last."""

import logging
import re
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from numerals.arrays import Floats, Ints, as_numbers, number_symbols, offsets
from numerals.errors import InputError
from numerals.io.text import read_text
from numerals.mbl import native
from numerals.mbl.kernels.tokens import tokenize
from numerals.mbl.vectors import Vectors

SEPARATORS = {"C4.5": ",", "Columns": " ", "Tabbed": "\t", "Compact": "", "ARFF": ","}
_BLANKS = " \t"
_MOST_NAMED = 10


@dataclass(frozen=True)
class Instances:
    """`numbers` holds what ends each line, if asked for: a weight or a count."""

    X: Vectors
    y: NDArray[Any]
    numbers: Floats | None
    format: str


def read_instances(
    path: str | Path,
    format: str | None = None,
    *,
    width: int | None = None,
    target: int | None = None,
    numbered: bool = False,
    n_features: int | None = None,
) -> Instances:
    """Read a file in one of TiMBL's formats; C4.5 and Columns are told apart by the first line.

    `width` is the length of a value in the Compact format. `target` is the field of the class,
    from 1, if not the last. `numbered` says that a number ends each line. Given `n_features`, as
    for a test file, other lines are skipped with a warning; otherwise they are an error.
    """
    text = read_text(Path(path))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    format = format or _detect(text, numbered)
    if format not in SEPARATORS:
        raise InputError(f"the format {format} is not supported; use {', '.join(SEPARATORS)}")
    if format == "ARFF":
        text = _arff_data(text, path)
    numbers = None
    if numbered:
        text, numbers = _split_numbers(text)
    if format == "Compact":
        fields, ends, symbols = _compact_fields(text, width)
    else:
        fields, ends, symbols = _separated_fields(text, SEPARATORS[format])

    lines, size = _item_lines(fields, ends, symbols, n_features, path)
    if len(lines) * size != len(fields):
        fields = fields[ends[lines, None] - np.arange(size, 0, -1)]
    table = fields.reshape(len(lines), size)
    if numbers is not None:
        numbers = numbers[lines]
        if not (numbers >= 0).all():
            problem = "the line must end in a space and a number from 0 up"
            raise InputError(problem, path, lines[(numbers >= 0).argmin()] + 1)
    names = symbols
    if SEPARATORS[format] == ",":
        names = [symbol.removesuffix(".").rstrip(_BLANKS) for symbol in symbols]
    if target and target > size:
        raise InputError(f"has {size} fields, so the class cannot be field {target}", path)
    if target and target < size:
        # The last field may end in a full stop, as the class otherwise does.
        numbered_anew, symbols = number_symbols([*symbols, *names])
        last = numbered_anew[len(names) :][table[:, -1]]
        table = np.column_stack(
            [np.delete(table[:, :-1], target - 1, 1), last, table[:, target - 1]]
        )
        names = symbols
    labels = np.array(names, object)[table[:, -1]]
    if not n_features and "" in names and (labels == "").any():
        problem = "the class is empty; fill it in, or remove the separator at the end"
        raise InputError(problem, path, lines[(labels == "").argmax()] + 1)
    return Instances(Vectors(table[:, :-1], symbols), labels, numbers, format)


def _detect(text: str, numbered: bool) -> str:
    first = re.search(r"\S.*", text)
    if first and re.match(r"(%.*\s+)*+@relation\s", text[:100_000].lstrip(), re.I):
        return "ARFF"
    line = first[0] if first else ""
    blanks = len(line.split()) - 1 - numbered
    return "C4.5" if line.count(",") >= max(blanks, 1) else "Columns"


def _arff_data(text: str, path: str | Path) -> str:
    """The text with its header and comments blanked, so that line numbers hold."""
    marker = re.search(r"^[ \t]*@data\b.*", text, re.I | re.M)
    if not marker:
        raise InputError("has no line @data, which an ARFF file needs", path)
    data = re.sub(r"^[ \t]*%.*", "", text[marker.end() :], flags=re.M)
    return "\n" * text.count("\n", 0, marker.end()) + data


def _split_numbers(text: str) -> tuple[str, Floats]:
    parts = [line.rsplit(None, 1) for line in text.split("\n")]
    numbers = as_numbers([part[1] if len(part) == 2 else None for part in parts])
    lines = [" ".join(p) if np.isnan(n) else p[0] for p, n in zip(parts, numbers, strict=True)]
    return "\n".join(lines), numbers


def _compact_fields(text: str, width: int | None) -> tuple[Ints, Ints, list[str]]:
    if not width:
        raise InputError("the Compact format needs the length of a value, as in -l 2")
    lines = [re.findall(f".{{1,{width}}}", line.rstrip(_BLANKS)) for line in text.split("\n")]
    fields, symbols = number_symbols(chain.from_iterable(lines))
    return fields, offsets(list(map(len, lines)))[1:], symbols


def _separated_fields(text: str, separator: str) -> tuple[NDArray[Any], Ints, list[str]]:
    """All fields as symbol numbers, where each line's fields end, and the symbols."""
    data = (text if text.endswith("\n") else text + "\n").encode()
    codes = np.frombuffer(data, np.uint8)
    n_lines = int(np.count_nonzero(codes == ord("\n")))
    delimiters = _BLANKS if separator == " " else separator
    most = n_lines + sum(int(np.count_nonzero(codes == ord(mark))) for mark in delimiters)
    slots = np.zeros(2 << most.bit_length(), np.uint32)
    spans, fields = np.empty((most, 2), np.int64), np.empty(most, np.uint32)
    ends = np.empty(n_lines, np.int64)
    arguments = codes, ord(separator), slots, spans, fields, ends
    n_symbols = native.run(tokenize, *arguments, steps=len(data))
    raw = (data[start:end].decode() for start, end in spans[:n_symbols].tolist())
    trimmed, symbols = number_symbols(f.strip(_BLANKS) if separator == "," else f for f in raw)
    fields = fields[: ends[-1]]
    return fields if len(symbols) == n_symbols else trimmed[fields], ends, symbols


def _item_lines(
    fields: Ints, ends: Ints, symbols: list[str], n_features: int | None, path: str | Path
) -> tuple[Ints, int]:
    """The lines that hold items, from 0, and the number of fields in each."""
    sizes = np.diff(ends, prepend=0)
    if "" in symbols:
        filled = np.diff(offsets(fields != symbols.index(""))[ends], prepend=0)
        sizes[filled == 0] = 0
    if not sizes.any():
        raise InputError("holds no items", path)
    size = n_features + 1 if n_features else int(np.bincount(sizes[sizes > 0]).argmax())
    if size < 2:
        raise InputError("needs features and a class, separated by commas or spaces", path, 1)
    lines, odd = np.flatnonzero(sizes == size), np.flatnonzero((sizes != size) & (sizes > 0))
    if len(odd) and not (n_features and len(lines)):
        problem = f"has {sizes[odd[0]]} fields, but items have {size}; correct or remove the line"
        raise InputError(problem, path, odd[0] + 1)
    if len(odd):
        more = f" and {len(odd) - _MOST_NAMED} more" if len(odd) > _MOST_NAMED else ""
        named = ", ".join(map(str, odd[:_MOST_NAMED] + 1)) + more
        message = "%s: skipped line %s, for not having %d fields"
        logging.getLogger(__name__).warning(message, path, named, size)
    return lines, size
