"""The cells of an xlsx file, as they look on screen.

openpyxl's fast reader has no raised or struck text, no merged cells, and no end to empty rows.
"""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from xml.etree.ElementTree import Element, XMLPullParser, fromstring

from numerals.errors import InputError
from numerals.io.text import refuse_if_large, refuse_if_long, refuse_oversized
from numerals.limits import MAX_COLUMNS
from numerals.text import shifted

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_STRICT = "{http://purl.oclc.org/ooxml/"
_ROW, _VALUE, _FORMULA, _TEXT, _RUN = (_MAIN + tag for tag in ("row", "v", "f", "t", "r"))
_COLUMN, _MERGED = _MAIN + "col", _MAIN + "mergeCell"
_TRUE = ("1", "true")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2}|FFF[EF])_")
_PLAIN = frozenset(["0", "49"])  # the formats General and Text
_CHUNK = 2**16
_CONTENT = (b"</v>", b"</is>", b"</f>", b"sheetData")
_EMPTY_ROWS_ALLOWANCE = 10


@dataclass(frozen=True)
class Sheet:
    """`part` names the sheet's file in the archive; `uncomputed` its formulas without a result.

    `concealed` are lines that have cells in a hidden row or column.
    """

    title: str
    part: str
    hidden: bool
    rows: dict[int, list[str]] = field(default_factory=dict)
    uncomputed: list[tuple[int, str, str]] = field(default_factory=list)
    concealed: list[int] = field(default_factory=list)


# The last workbook, by its digest: a save is read to verify it, to show it, and to patch it next.
_last_read: dict[bytes, list[Sheet]] = {}


def read_sheets(path: Path) -> list[Sheet]:
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
            refuse_if_large(path, size // _EMPTY_ROWS_ALLOWANCE)
            digest = sha256(path.read_bytes()).digest()
            if (sheets := _last_read.get(digest)) is None:
                _last_read.clear()
                sheets = _last_read[digest] = list(_Workbook(path, archive).sheets())
            return sheets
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
        self._size = 0
        self._book = self._tree("xl/workbook.xml")
        if self._book.tag.startswith(_STRICT):
            problem = "is a Strict OOXML (Strict Open XML) file; save it as Excel Workbook (xlsx)"
            raise InputError(problem, path)
        self._links = self._tree("xl/_rels/workbook.xml.rels")
        styles = self._linked("styles")
        fonts = styles.findall("{*}fonts/{*}font")
        cell_styles = styles.findall("{*}cellXfs/{*}xf")
        self._looks = [_look(fonts[int(one.get("fontId", 0))]) for one in cell_styles if fonts]
        self._dates = _date_styles(styles)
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
        return next(map(self._tree, parts), Element(kind))

    def _tree(self, part: str) -> Element:
        return fromstring(b"".join(self._blocks(part)))

    def _blocks(self, part: str) -> list[bytes]:
        """A file of the archive without its stretches of empty rows, which may number a million."""
        blocks, rest = [], bytearray()
        with self._archive.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                rest += chunk
                end = max(rest.rfind(b"<row ", -_CHUNK), 0)
                if any(rest.find(mark, 0, end) >= 0 for mark in _CONTENT):
                    blocks.append(bytes(rest[:end]))
                    self._size += end
                del rest[:end]
                refuse_if_large(self._path, self._size + len(rest))
        self._size += len(rest)
        return [*blocks, bytes(rest)]

    def _fill(self, sheet: Sheet) -> None:
        line, hidden = 0, list[int]()
        for element in _elements(self._blocks(sheet.part)):
            if element.tag == _ROW:
                line = int(element.get("r", line + 1))
                if cells := self._cells(element, line, sheet):
                    sheet.rows[line] = cells
                    refuse_if_long(self._path, len(sheet.rows))
                    refuse_oversized(cells, self._path, line)
                    in_columns = hidden and any(cells[at] for at in hidden if at < len(cells))
                    if in_columns or element.get("hidden") in _TRUE:
                        sheet.concealed.append(line)
                element.clear()
            elif element.tag == _COLUMN and element.get("hidden") in _TRUE:
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                hidden += range(first - 1, min(last, MAX_COLUMNS))
            elif element.tag == _MERGED:
                _fill_down(sheet.rows, element.attrib["ref"])

    def _cells(self, row: Element, line: int, sheet: Sheet) -> list[str]:
        cells: list[str] = []
        position = -1
        for cell in row:
            reference = cell.get("r", "")
            position = column_position(reference, position)
            if text := len(cell) and self._text(cell):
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

    def _date(self, serial: str) -> str:
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        is_mac = any(one.get("date1904") in _TRUE for one in self._book.iterfind("{*}workbookPr"))
        try:
            moment = from_excel(float(serial), MAC_EPOCH if is_mac else WINDOWS_EPOCH)
        except OverflowError:
            return _number(serial)
        return str(moment).removesuffix(" 00:00:00")


def _date_styles(styles: Element) -> set[int]:
    codes = [style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/{*}xf")]
    if _PLAIN.issuperset(codes):
        return set()
    from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

    own = styles.iterfind("{*}numFmts/{*}numFmt")
    formats = BUILTIN_FORMATS | {int(one.attrib["numFmtId"]): one.get("formatCode") for one in own}
    return {index for index, code in enumerate(codes) if is_date_format(formats.get(int(code)))}


def _part(link: Element) -> str:
    return posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).lstrip("/")


def _elements(blocks: list[bytes]) -> Iterator[Element]:
    """Each element as it ends."""
    parser: XMLPullParser[Element] = XMLPullParser()
    for block in blocks:
        parser.feed(block)
        yield from (event[-1] for event in parser.read_events() if isinstance(event[-1], Element))
    parser.close()


def column_position(reference: str, previous: int) -> int:
    """That of a cell such as `C4`, from 0. A cell without a reference follows the previous."""
    return _position(reference.rstrip("0123456789")) if reference else previous + 1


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


def _look(font: Element) -> str:
    """`strike`, `superscript`, `subscript`, or nothing."""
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
    return "" if look == "strike" else shifted(text, up=look == "superscript")
