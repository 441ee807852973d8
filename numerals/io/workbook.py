"""The cells of an xlsx file: reading them, and replacing single ones."""

import io
import posixpath
import re
import warnings
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter, range_boundaries

from numerals.annotation import Row
from numerals.errors import InputError
from numerals.io.text import refuse_if_large, refuse_if_long
from numerals.limits import MAX_COLUMNS, MAX_ROWS

# openpyxl's streaming reader tells neither merged cells nor formulas from empty cells.
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell ref=\"([A-Z]+\d+:[A-Z]+\d+)\"")
_UNCOMPUTED = re.compile(
    rb"<c r=\"([A-Z]+)(\d+)\"(?![^>]*t=\"str\")[^>]*><f[^>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>"
)
_CELL = re.compile(rb"<(\w+:)?c r=\"([A-Z]+\d+)\"([^>]*?)(?:/>|>.*?</(?:\w+:)?c>)", re.S)


@dataclass(frozen=True)
class Sheet:
    """`part` names the sheet's file in the archive; `uncomputed` its formulas without a result."""

    title: str
    part: str
    rows: list[list[str]]
    uncomputed: list[tuple[int, str, str]]


def read_sheets(path: Path) -> list[Sheet]:
    try:
        with zipfile.ZipFile(path) as archive, warnings.catch_warnings(action="ignore"):
            refuse_if_large(path, sum(member.file_size for member in archive.infolist()))
            parts = _parts(archive)
            for part in parts.values():
                refuse_if_long(path, archive.read(part).count(b"</row>"))
            with path.open("rb") as stream:
                book = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
                return [
                    _sheet(path, sheet, parts[sheet.title], archive.read(parts[sheet.title]))
                    for sheet in book.worksheets
                ]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, ValueError, TypeError):
        problem = "is no readable workbook; save it as xlsx, without a password"
        raise InputError(problem, path) from None


def _parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The file in the archive that holds each sheet."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): posixpath.join("/xl", link.attrib["Target"]) for link in links}
    return {
        sheet.attrib["name"]: posixpath.normpath(targets[link]).lstrip("/")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, link in sheet.attrib.items()
        if key.endswith("}id")
    }


def _sheet(path: Path, sheet: Any, part: str, xml: bytes) -> Sheet:
    sheet.reset_dimensions()
    rows = []
    for values in islice(sheet.iter_rows(values_only=True), MAX_ROWS + 2):
        cells = [_text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise InputError(f"has more than {MAX_COLUMNS} columns; remove some", path)
        rows.append(cells)
    refuse_if_long(path, len(rows))
    for reference in _MERGED.findall(xml):
        # A cell merged downwards holds for each of its rows, as a language's name does.
        column, top, _, bottom = range_boundaries(reference.decode())
        if top <= len(rows) and column <= len(rows[top - 1]):
            for cells in filter(None, rows[top:bottom]):
                cells += [""] * (column - len(cells))
                cells[column - 1] = rows[top - 1][column - 1]
    uncomputed = [
        (int(line), column.decode() + line.decode(), formula.decode())
        for column, line, formula in (_UNCOMPUTED.findall(xml) if b"</f>" in xml else ())
    ]
    return Sheet(sheet.title, part, rows, uncomputed)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def with_cells_replaced(workbook: bytes, changes: Mapping[Row, Mapping[int, str]]) -> bytes:
    """The workbook with new text in some cells. Saving through openpyxl would lose much else."""
    texts = {
        (row.header.part, f"{get_column_letter(position + 1)}{row.line}"): text
        for row, cells in changes.items()
        for position, text in cells.items()
    }
    parts = {part for part, _ in texts}

    def replaced(cell: re.Match[bytes]) -> bytes:
        prefix, reference = (cell[1] or b"").decode(), cell[2].decode()
        if (member.filename, reference) not in texts or re.search(rb"<(\w+:)?f[ >/]", cell[0]):
            return cell[0]
        text = escape(texts.pop((member.filename, reference)), quote=False)
        attributes = re.sub(r' t="\w+"', "", cell[3].decode())
        return (
            f'<{prefix}c r="{reference}"{attributes} t="inlineStr"><{prefix}is>'
            f'<{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is></{prefix}c>'
        ).encode()

    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(result, "w") as new:
        for member in old.infolist():
            content = old.read(member)
            new.writestr(
                member, _CELL.sub(replaced, content) if member.filename in parts else content
            )
    if texts:
        reference = next(iter(texts))[1]
        problem = f"cell {reference} is a formula, or cannot be rewritten; correct it yourself"
        raise InputError(problem, next(iter(changes)).header.file)
    return result.getvalue()
