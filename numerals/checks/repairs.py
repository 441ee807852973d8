"""The repairs that need no judgement: `numerals check --fix`."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from os import W_OK, access
from pathlib import Path

from numerals.annotation import BOUNDARY, Corpus, NotationError, Row, nfc, parse_tokens
from numerals.checks import alignments
from numerals.checks.sounds import Inventory
from numerals.checks.waivers import Waivers
from numerals.errors import InputError
from numerals.io import delimited
from numerals.io.corpus import Source, load_damaged
from numerals.io.damage import DECIMAL_ID
from numerals.io.output import atomic_file
from numerals.io.sources import bibliography_keys, respell_keys
from numerals.io.text import encoded_like, read_text

_Changes = dict[Row, dict[int, str]]

_BOUNDARY_REPAIRS = (
    (r"(?<!\S)_(?!\S)", BOUNDARY),
    (r"(?<=[^\s/])\+", " +"),
    (r"\+(?=[^\s/])", "+ "),
    (r"\+(\s+\+)+", BOUNDARY),
    (r"^\+\s+|\s+\+$", ""),
)


@dataclass(frozen=True)
class Repair:
    """New text for the cell of `row` under the standard name `column`."""

    row: Row
    column: str
    new: str

    @property
    def old(self) -> str:
        return self.row[self.column]


def repairs(source: Source) -> list[Repair]:
    """What `fix` would do. Nothing that a waiver covers is touched."""
    corpus = load_damaged(source)
    found = sorted(_repairs(corpus), key=lambda r: (r.row.header.file, r.row.line))
    if found and not (found[0].row.header.delimiter or found[0].row.header.part):
        problem = "is compiled CLDF; repair the tables that it was built from"
        raise InputError(problem, found[0].row.header.file)
    return found


def fix(source: Source) -> list[Repair]:
    """Make the repairs in place, and change nothing else."""
    found = repairs(source)
    with ExitStack() as stack:
        # No file is replaced until all are ready.
        for path, changes in _by_file(found).items():
            if not access(path, W_OK):
                raise InputError("is read-only; make it writable, or repair a copy", path)
            stack.enter_context(atomic_file(path)).write_bytes(_repaired(path, changes))
    return found


def diff(found: list[Repair]) -> str:
    """The repairs as a unified diff; of a workbook, as one of its rows."""
    lines = []
    for path, changes in _by_file(found).items():
        lines += [f"--- {path}\n", f"+++ {path}\n"]
        if next(iter(changes)).header.delimiter:
            text = read_text(path)
            old = delimited.split_lines(text)
            new = delimited.split_lines(delimited.with_cells_replaced(text, changes))
            lines += _hunks(old, new)
        else:
            for row, cells in changes.items():
                new = [cells.get(position, cell) for position, cell in enumerate(row.cells)]
                place = f"@@ -{row.line} +{row.line} @@ {row.header.sheet}".strip()
                lines += [
                    place + "\n",
                    "-" + "\t".join(row.cells) + "\n",
                    "+" + "\t".join(new) + "\n",
                ]
    return "".join(
        line if line.endswith(("\n", "\r")) else line + "\n\\ No newline at end of file\n"
        for line in lines
    )


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    if len(old) != len(new):
        yield from list(difflib.unified_diff(old, new, n=0))[2:]
        return
    # Lines pair off, and difflib would take quadratic time to find that out.
    for number, (before, after) in enumerate(zip(old, new, strict=True), 1):
        if before != after:
            yield from (f"@@ -{number} +{number} @@\n", f"-{before}", f"+{after}")


def _by_file(found: list[Repair]) -> dict[Path, _Changes]:
    files: dict[Path, _Changes] = defaultdict(lambda: defaultdict(dict))
    for repair in found:
        row = repair.row
        position = row.header.positions[repair.column]
        cell = row.cells[position].replace(repair.old, repair.new, 1)
        files[Path(row.header.file)][row][position] = cell
    return files


def _repaired(path: Path, changes: _Changes) -> bytes:
    if next(iter(changes)).header.delimiter:
        text = delimited.with_cells_replaced(read_text(path), changes)
        return encoded_like(path.read_bytes(), text)
    from numerals.io import workbook

    return workbook.with_cells_replaced(path.read_bytes(), changes)


def _repairs(corpus: Corpus) -> Iterator[Repair]:
    waivers = Waivers(corpus)
    keys = bibliography_keys(corpus.bibliography or "")
    by_case: dict[str, list[str]] = defaultdict(list)
    for key, spelling in keys.items():
        by_case[key.casefold()].append(spelling)

    def known_key(key: str) -> str:
        spellings = by_case.get(nfc(key).casefold(), ())
        return spellings[0] if len(spellings) == 1 and nfc(key) not in keys else key

    for system in corpus.systems:
        inventory = Inventory.of(system)
        numbers = {numeral.row: numeral.number for numeral in system.numerals}
        respellings = {
            sound: meant
            for sound, meant in inventory.respellings().items()
            if not waivers.cover(
                "lookalike", system.language, numbers[inventory.rows[sound]], f"'{sound}'"
            )
        }
        for row, number in numbers.items():
            is_waived = partial(waivers.cover, language=system.language, number=number)
            cells = _repaired_cells(row, respellings, is_waived)
            cells["SOURCE"] = respell_keys(row["SOURCE"], known_key)
            yield from (Repair(row, c, new) for c, new in cells.items() if new != row[c])


def _repaired_cells(
    row: Row, respellings: Mapping[str, str], is_waived: Callable[[str], bool]
) -> dict[str, str]:
    decimal = DECIMAL_ID.fullmatch(row["COGIDS"])
    tokens = row["TOKENS"]
    if respellings:
        tokens = re.sub(r"[^\s/+]+", lambda s: respellings.get(nfc(s[0]), s[0]), tokens)
    gap = "-/-" if is_waived("bare-gap") else "-(?:/-)?"
    tidy = re.sub(rf"^(?:{gap}\s+)+|\s+{gap}(?!\S)", "", tokens)
    for pattern, replacement in _BOUNDARY_REPAIRS:
        tidy = re.sub(pattern, replacement, tidy)
    # A doubled "+" beside three IDs is a missing morpheme, which only the annotator knows.
    counts = {len(row[column].split()) for column in ("COGIDS", "MORPHEMES") if row[column]}
    if (count := _morphemes(tidy)) and counts <= {count}:
        tokens = tidy
    cells = {"TOKENS": tokens}
    if decimal and _morphemes(tokens) == 1:
        cells["COGIDS"] = decimal[1]
    stale = alignments.is_stale(row["ALIGNMENT"], tokens) and not is_waived(alignments.CODE)
    # Beside damaged TOKENS, the alignment may be the only good copy.
    if stale and (count := _morphemes(tokens)) and counts <= {count}:
        cells["ALIGNMENT"] = tokens
    return cells


def _morphemes(tokens: str) -> int:
    try:
        return 0 if "#" in tokens or "=" in tokens else len(parse_tokens(tokens))
    except NotationError:
        return 0
