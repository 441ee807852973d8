"""The cells of an xlsx file, as they look on screen.

openpyxl's fast reader has no raised or struck text, no merged cells, and no end to empty rows.
"""

import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element, XMLPullParser, fromstring

from numerals.errors import InputError
from numerals.io.text import refuse_if_large, refuse_if_long
from numerals.limits import MAX_COLUMNS

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_STRICT = "{http://purl.oclc.org/ooxml/"
_ROW, _VALUE, _FORMULA, _TEXT, _RUN = (_MAIN + tag for tag in ("row", "v", "f", "t", "r"))
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2}|FFF[EF])_")
_CHUNK = 2**16


@dataclass(frozen=True)
class Sheet:
    """`part` names the sheet's file in the archive; `uncomputed` its formulas without a result."""

    title: str
    part: str
    hidden: bool
    rows: dict[int, list[str]] = field(default_factory=dict)
    uncomputed: list[tuple[int, str, str]] = field(default_factory=list)


def read_sheets(path: Path) -> list[Sheet]:
    try:
        with zipfile.ZipFile(path) as archive:
            refuse_if_large(path, sum(member.file_size for member in archive.infolist()))
            return list(_Workbook(path, archive).sheets())
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None
    except (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, ValueError, RuntimeError):
        problem = "is no readable workbook; save it as xlsx, without a password"
        raise InputError(problem, path) from None


class _Workbook:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self._path, self._archive = path, archive
        self._book = fromstring(archive.read("xl/workbook.xml"))
        if self._book.tag.startswith(_STRICT):
            problem = "is a Strict OOXML (Strict Open XML) file; save it as Excel Workbook (xlsx)"
            raise InputError(problem, path)
        self._links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        styles = self._linked("styles")
        fonts = styles.findall("{*}fonts/{*}font")
        self._styles = [
            (fonts[int(style.get("fontId", 0))] if fonts else None, style.get("numFmtId", "0"))
            for style in styles.iterfind("{*}cellXfs/{*}xf")
        ] or [(None, "0")]
        self._looks = [_look(font) for font, _ in self._styles]
        formats = styles.iterfind("{*}numFmts/{*}numFmt")
        self._formats = {code.get("numFmtId"): code.get("formatCode") for code in formats}
        self._strings = list(self._linked("sharedStrings"))

    def sheets(self) -> Iterator[Sheet]:
        parts = {link.get("Id"): _part(link) for link in self._links}
        for entry in self._book.iterfind("{*}sheets/{*}sheet"):
            (link,) = (value for key, value in entry.attrib.items() if key.endswith("}id"))
            is_hidden = entry.get("state", "visible") != "visible"
            sheet = Sheet(entry.attrib["name"], parts[link], is_hidden)
            self._fill(sheet)
            yield sheet

    def _linked(self, kind: str) -> Element:
        parts = (_part(link) for link in self._links if link.attrib["Type"].endswith(kind))
        return next((fromstring(self._archive.read(part)) for part in parts), Element(kind))

    def _fill(self, sheet: Sheet) -> None:
        line = 0
        for element in _elements(self._archive.read(sheet.part)):
            if element.tag == _ROW:
                line = int(element.get("r", line + 1))
                if cells := self._cells(element, line, sheet):
                    sheet.rows[line] = cells
                    refuse_if_long(self._path, len(sheet.rows))
                element.clear()
            elif element.tag == _MAIN + "mergeCell":
                _fill_down(sheet.rows, element.attrib["ref"])

    def _cells(self, row: Element, line: int, sheet: Sheet) -> list[str]:
        cells: list[str] = []
        position = -1
        for cell in row:
            reference = cell.get("r", "")
            position = _position(reference.rstrip("0123456789")) if reference else position + 1
            if text := len(cell) and self._text(cell):
                if position >= MAX_COLUMNS:
                    problem = f"has more than {MAX_COLUMNS} columns; remove some"
                    raise InputError(problem, self._path, line)
                cells += [""] * (position - len(cells))
                cells.append(text)
            elif cell.find(_FORMULA) is not None and cell.get("t") != "str":
                sheet.uncomputed.append((line, reference, cell.findtext(_FORMULA, "")))
        return cells

    def _text(self, cell: Element) -> str:
        kind, style, value = cell.get("t", "n"), int(cell.get("s", 0)), cell.findtext(_VALUE, "")
        look = self._looks[style] if style < len(self._looks) else ""
        if kind == "inlineStr":
            return "".join(_rich(string, look) for string in cell.iterfind(_MAIN + "is"))
        if not value:
            return ""
        if kind == "s":
            return _rich(self._strings[int(value)], look)
        if kind == "b":
            value = "FALSE" if value == "0" else "TRUE"
        elif kind == "n":
            value = self._date(value) if style in self._dates else _number(value)
        return _shown(value, look)

    @cached_property
    def _dates(self) -> set[int]:
        codes = {index: code for index, (_, code) in enumerate(self._styles) if code not in "049"}
        if not codes:
            return set()
        from openpyxl.styles.numbers import builtin_format_code, is_date_format

        return {
            index
            for index, code in codes.items()
            if is_date_format(self._formats.get(code) or builtin_format_code(int(code)))
        }

    def _date(self, serial: str) -> str:
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        settings = self._book.find("{*}workbookPr")
        is_mac = settings is not None and settings.get("date1904") in ("1", "true")
        try:
            moment = from_excel(float(serial), MAC_EPOCH if is_mac else WINDOWS_EPOCH)
        except OverflowError:
            return _number(serial)
        return str(moment).removesuffix(" 00:00:00")


def _part(link: Element) -> str:
    return posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).lstrip("/")


def _elements(xml: bytes) -> Iterator[Element]:
    """Each element as it ends, without the rows after the last value, which may be a million."""
    last = max(xml.rfind(end) for end in (b"</v>", b"</is>", b"</f>"))
    start, stop = xml.find(b"</row>", max(last, 0)), xml.rfind(b"</sheetData>")
    if 0 <= start < stop:
        xml = xml[:start] + b"</row>" + xml[stop:]
    parser: XMLPullParser[Element] = XMLPullParser()
    for offset in range(0, len(xml), _CHUNK):
        parser.feed(xml[offset : offset + _CHUNK])
        yield from (event[-1] for event in parser.read_events() if isinstance(event[-1], Element))
    parser.close()


@lru_cache(maxsize=2**10)
def _position(letters: str) -> int:
    return sum((ord(c) - ord("@")) * 26**power for power, c in enumerate(letters[::-1])) - 1


def _fill_down(rows: dict[int, list[str]], merged: str) -> None:
    """A cell merged downwards holds for each of its rows, as a language's name does."""
    (column, top), *_, (_, bottom) = re.findall(r"([A-Z]+)(\d+)", merged) * 2
    position, first = _position(column), rows.get(int(top), [])
    lines = range(int(top) + 1, min(int(bottom), next(reversed(rows), 0)) + 1)
    for cells in filter(None, map(rows.get, lines if position < len(first) else ())):
        cells += [""] * (position + 1 - len(cells))
        cells[position] = first[position]


def _number(value: str) -> str:
    """Spreadsheets show fifteen digits."""
    if value.isdigit():
        return value
    number = float(value)
    return str(int(number)) if number.is_integer() and abs(number) < 1e19 else f"{number:.15g}"


def _look(font: Element | None) -> str:
    """`strike`, `superscript`, `subscript`, or nothing."""
    if font is None:
        return ""
    strike, height = font.find(_MAIN + "strike"), font.find(_MAIN + "vertAlign")
    if strike is not None and strike.get("val", "1") not in ("0", "false"):
        return "strike"
    return "" if height is None else height.get("val", "").replace("baseline", "")


def _rich(string: Element, look: str) -> str:
    """A run of text has a font of its own, or else that of its cell."""
    text = _shown(string.findtext(_TEXT, ""), look)
    for run in string.findall(_RUN):
        font = run.find(_MAIN + "rPr")
        text += _shown(run.findtext(_TEXT, ""), look if font is None else _look(font))
    return text


def _shown(text: str, look: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
    if not look:
        return text
    return "" if look == "strike" else text.translate(_shifted(look))


@cache
def _shifted(look: str) -> dict[int, str]:
    """Each character that Unicode also has raised, or lowered."""
    mark = "<super> " if look == "superscript" else "<sub> "
    blocks = (range(0xB2, 0xBA), range(0x2B0, 0x2E5), range(0x1D2C, 0x2100))
    pairs = ((unicodedata.decomposition(chr(c)), chr(c)) for block in blocks for c in block)
    shifted = {int(old[len(mark) :], 16): new for old, new in pairs if old.startswith(mark)}
    return shifted | ({ord("ʔ"): "ˀ", ord("-"): "⁻"} if look == "superscript" else {})
