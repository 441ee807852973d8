"""Writing xlsx: a new workbook, and new cells in one that a user made."""

import io
import re
import zipfile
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

from numerals.errors import InputError
from numerals.io.workbook import column_position
from numerals.limits import MAX_CELL

# New text by line and position.
SheetCells = Mapping[int, Mapping[int, str]]

_MOST_LINES = 2**20
# What XML cannot hold, and an underscore that would be taken for the escape of such a thing.
_TO_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDE_COLUMNS = ("FORM", "TOKENS", "MORPHEMES")
_STYLES = "xl/styles.xml"
_PRESERVE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


def new_workbook(name: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """One sheet of text. openpyxl only makes it empty, since it would spool rows to the disk."""
    book, empty = Workbook(), io.BytesIO()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "numerals", "A2"
    for position, heading in enumerate(columns, 1):
        column = sheet.column_dimensions[get_column_letter(position)]
        # Also in rows added later, `-/ə` must not turn into a formula, nor `1 2` into a date.
        column.number_format = FORMAT_TEXT
        column.width = 36 if heading in _WIDE_COLUMNS else 14
    try:
        book.save(empty)
        part = sheet.path.lstrip("/")
        root = _part(empty.getvalue(), part)
    except etree.LxmlError:
        raise OSError(ENOSPC, "No space left on device", gettempdir()) from None
    lines = enumerate(chain([columns], rows), 1)
    data = b"".join(_new_row(name, line, values, str(column.style_id)) for line, values in lines)
    xml = _xml(root).replace(b"<sheetData/>", b"<sheetData>%b</sheetData>" % data)
    return _with_parts(empty.getvalue(), {part: xml})


def _new_row(name: Path, line: int, values: Sequence[object], style: str) -> bytes:
    # Without a namespace of its own, it takes that of the sheet into which it is written.
    row = etree.Element("row", r=str(line))
    for column, value in enumerate(values, 1):
        cell = etree.SubElement(row, "c", r=f"{get_column_letter(column)}{line}", s=style)
        _set_text(name, line, cell, "" if value is None else str(value))
    return bytes(etree.tostring(row, encoding="utf-8"))


def with_cells(name: Path, workbook: bytes, sheets: Mapping[str, SheetCells]) -> bytes:
    """The workbook with new text in some cells of the sheets, which are named by their part.

    Saving through openpyxl would lose charts, drawings and more. No cell moves, so that comments,
    merges and formulas keep their meaning.
    """
    parts = {part: _part(workbook, part) for part in sheets}
    fresh = [cell for part in sheets for cell in _set_cells(name, parts[part], sheets[part])]
    if fresh and _STYLES in zipfile.ZipFile(io.BytesIO(workbook)).namelist():
        parts[_STYLES] = _part(workbook, _STYLES)
        style = _text_style(parts[_STYLES])
        for cell in fresh:
            cell.set("s", style)
    return _with_parts(workbook, {part: _xml(root) for part, root in parts.items()})


def last_line(workbook: bytes, part: str) -> int:
    """The last line of a sheet in which anything stands."""
    rows = _rows(_part(workbook, part).find("{*}sheetData"))
    return max((line for line, row in rows.items() if any(map(len, row))), default=0)


def _part(workbook: bytes, part: str) -> Any:
    xml = zipfile.ZipFile(io.BytesIO(workbook)).read(part)
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _xml(root: Any) -> bytes:
    # A sheet need not state its size, and must not state an old one.
    etree.strip_elements(root, "{*}dimension")
    return bytes(etree.tostring(root, encoding="UTF-8", standalone=True))


def _with_parts(workbook: bytes, parts: Mapping[str, bytes]) -> bytes:
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(result, "w") as new:
        for member in old.infolist():
            new.writestr(copy(member), parts.get(member.filename) or old.read(member))
    return result.getvalue()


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
    rows = _rows(data)
    for line, texts in changes.items():
        row = rows.setdefault(line, etree.Element(_namespace(data) + "row", r=str(line)))
        row.attrib.pop("spans", None)
        cells, position = {}, -1
        for cell in row.iterfind("{*}c"):
            position = column_position(cell.get("r", ""), position)
            cells[position] = cell
        cells |= {at: etree.Element(_namespace(row) + "c") for at in texts.keys() - cells}
        for position, cell in cells.items():
            cell.set("r", f"{get_column_letter(position + 1)}{line}")
        for position, text in texts.items():
            cell = cells[position]
            if cell.find("{*}f") is not None:
                problem = f"cell {cell.get('r')} is a formula; replace it by its text"
                raise InputError(problem, name, line)
            if cell.get("s", "0") == "0" and not len(cell):
                fresh.append(cell)
            _set_text(name, line, cell, text)
        row[:] = [*(cells[at] for at in sorted(cells)), *row.iterfind("{*}extLst")]
    if len(rows) > len(data):
        data[:] = [rows[line] for line in sorted(rows)]
    return fresh


def _rows(data: Any) -> dict[int, Any]:
    rows, line = {}, 0
    for row in data:
        line = int(row.get("r", line + 1))
        row.set("r", str(line))
        rows[line] = row
    return rows


def _namespace(element: Any) -> str:
    return str(element.tag[: element.tag.find("}") + 1])


def _set_text(name: Path, line: int, cell: Any, text: str) -> None:
    if len(text) > MAX_CELL or line > _MOST_LINES:
        limit = f"{_MOST_LINES:,} rows and {MAX_CELL:,} characters in a cell"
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
