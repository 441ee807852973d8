"""Writing xlsx: a new workbook, and new cells in one that a user made."""

import io
import os
import re
import zipfile
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from errno import ENOSPC
from itertools import chain
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from lxml import etree
from openpyxl import Workbook
from openpyxl.styles.numbers import BUILTIN_FORMATS_REVERSE, FORMAT_TEXT
from openpyxl.utils import get_column_letter
from openpyxl.utils.cell import coordinate_to_tuple

from numerals.errors import InputError

# New text by line and column, which count from 1.
SheetCells = Mapping[int, Mapping[int, str]]

_MOST_CHARACTERS = 32_767
_MOST_LINES = 2**20
# What XML cannot hold, and an underscore that would be taken for the escape of such a thing.
_TO_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDE_COLUMNS = ("FORM", "TOKENS", "MORPHEMES")
_STYLES = "xl/styles.xml"
_PRESERVE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


def new_workbook(name: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """One sheet, with every cell typed as text."""
    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "numerals", "A2"
    for position, heading in enumerate(columns, 1):
        column = sheet.column_dimensions[get_column_letter(position)]
        # Also in rows added later, `-/ə` must not turn into a formula, nor `1 2` into a date.
        column.number_format = FORMAT_TEXT
        column.width = 36 if heading in _WIDE_COLUMNS else 14
    style = str(column.style_id)
    empty, result = io.BytesIO(), io.BytesIO()
    try:
        book.save(empty)
        part = sheet.path.lstrip("/")
        root = _parse(zipfile.ZipFile(empty).read(part))
    except etree.LxmlError:
        # openpyxl spools each sheet to a temporary file, and may not notice if that is cut short.
        raise OSError(ENOSPC, os.strerror(ENOSPC), gettempdir()) from None
    with (
        zipfile.ZipFile(empty) as old,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for member in old.namelist():
            with new.open(member, "w") as stream:
                if member == part:
                    _stream_rows(name, root, chain([columns], rows), style, stream)
                else:
                    stream.write(old.read(member))
    return result.getvalue()


def _stream_rows(
    name: Path, root: Any, rows: Iterable[Sequence[object]], style: str, stream: Any
) -> None:
    """Fill an empty sheet. openpyxl would cut long cells, and spool the rows to the disk."""
    with etree.xmlfile(stream, encoding="utf-8") as xml, xml.element(root.tag, nsmap=root.nsmap):
        for element in root:
            if etree.QName(element).localname == "sheetData":
                with xml.element(element.tag):
                    for line, values in enumerate(rows, 1):
                        xml.write(_new_row(name, line, values, style))
            elif etree.QName(element).localname != "dimension":
                xml.write(element)


def _new_row(name: Path, line: int, values: Sequence[object], style: str) -> Any:
    # Without a namespace of its own, it takes that of the sheet into which it is written.
    row = etree.Element("row", r=str(line))
    for column, value in enumerate(values, 1):
        cell = etree.SubElement(row, "c", r=f"{get_column_letter(column)}{line}", s=style)
        _set_text(name, line, cell, "" if value is None else str(value))
    return row


def with_cells(name: Path, workbook: bytes, sheets: Mapping[str, SheetCells]) -> bytes:
    """The workbook with new text in some cells of the sheets, which are named by their part.

    Saving through openpyxl would lose charts, drawings and more. No cell moves, so that comments,
    merges and formulas keep their meaning.
    """
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(result, "w") as new:
        parts = {part: _parse(old.read(part)) for part in sheets}
        fresh = [cell for part in sheets for cell in _set_cells(name, parts[part], sheets[part])]
        if fresh and _STYLES in old.namelist():
            parts[_STYLES] = _parse(old.read(_STYLES))
            style = _text_style(parts[_STYLES])
            for cell in fresh:
                cell.set("s", style)
        for member in old.infolist():
            if (root := parts.get(member.filename)) is None:
                new.writestr(copy(member), old.read(member))
            else:
                xml = etree.tostring(root, encoding="UTF-8", standalone=True)
                new.writestr(copy(member), xml)
    return result.getvalue()


def last_line(workbook: bytes, part: str) -> int:
    """The last line of a sheet in which anything stands."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        rows = _numbered_rows(_parse(archive.read(part)).find("{*}sheetData"))
    return max((line for line, row in rows if any(map(len, row))), default=0)


def _parse(xml: bytes) -> Any:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _text_style(styles: Any) -> str:
    """The number of a plain style for text, which is added if the workbook has none."""
    formats = styles.find("{*}cellXfs")
    if formats is None or not len(formats):
        return "0"
    wanted = dict(formats[0].attrib)
    wanted |= {"numFmtId": str(BUILTIN_FORMATS_REVERSE[FORMAT_TEXT]), "applyNumberFormat": "1"}
    if wanted not in (present := [dict(style.attrib) for style in formats]):
        etree.SubElement(formats, formats[0].tag, wanted)
        formats.set("count", str(len(formats)))
    return str([*present, wanted].index(wanted))


def _set_cells(name: Path, sheet: Any, changes: SheetCells) -> list[Any]:
    """Return the cells that had neither text nor style."""
    fresh = []
    data = sheet.find("{*}sheetData")
    rows = _numbered_rows(data)
    for line, texts in changes.items():
        row = _child(data, rows, line, "row", r=str(line))
        row.attrib.pop("spans", None)
        cells = _numbered_cells(row, line)
        for column, text in texts.items():
            reference = f"{get_column_letter(column)}{line}"
            cell = _child(row, cells, column, "c", r=reference)
            if cell.find("{*}f") is not None:
                problem = f"cell {reference} is a formula; replace it by its text, and try again"
                raise InputError(problem, name, line)
            if cell.get("s", "0") == "0" and not len(cell):
                fresh.append(cell)
            _set_text(name, line, cell, text)
    if (dimension := sheet.find("{*}dimension")) is not None:
        width = max(coordinate_to_tuple(row[-1].get("r", "A1"))[1] for _, row in rows if len(row))
        dimension.set("ref", f"A1:{get_column_letter(width)}{rows[-1][0]}")
    return fresh


def _numbered_rows(data: Any) -> list[tuple[int, Any]]:
    rows, line = [], 0
    for row in data:
        line = int(row.get("r", line + 1))
        row.set("r", str(line))
        rows.append((line, row))
    return rows


def _numbered_cells(row: Any, line: int) -> list[tuple[int, Any]]:
    cells, column = [], 0
    for cell in row.iterfind("{*}c"):
        column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
        cell.set("r", f"{get_column_letter(column)}{line}")
        cells.append((column, cell))
    return cells


def _child(parent: Any, children: list[tuple[int, Any]], number: int, tag: str, r: str) -> Any:
    """The row or cell of that number, which is put in its place if it is missing."""
    index = bisect_left(children, number, key=lambda child: child[0])
    if index == len(children) or children[index][0] != number:
        child = etree.SubElement(parent, _namespace(parent) + tag, r=r)
        if index < len(children):
            children[index][1].addprevious(child)
        children.insert(index, (number, child))
    return children[index][1]


def _namespace(element: Any) -> str:
    return str(element.tag[: element.tag.find("}") + 1])


def _set_text(name: Path, line: int, cell: Any, text: str) -> None:
    if len(text) > _MOST_CHARACTERS or line > _MOST_LINES:
        limit = f"{_MOST_LINES:,} rows and {_MOST_CHARACTERS:,} characters in a cell"
        problem = f"cell {cell.get('r')} does not fit, as xlsx holds {limit}; write TSV instead"
        raise InputError(problem, name, line)
    del cell[:]
    cell.attrib.pop("t", None)
    if text:
        cell.set("t", "inlineStr")
        space = _namespace(cell)
        string = etree.SubElement(etree.SubElement(cell, space + "is"), space + "t")
        string.text = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
        if text != text.strip() or "\n" in text:
            string.attrib.update(_PRESERVE)
