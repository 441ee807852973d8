"""The repairs that need no judgement: `numerals check --fix`."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from numerals.annotation import BOUNDARY, Corpus, NotationError, Row, parse_tokens
from numerals.checks import alignments
from numerals.checks.sounds import SoundInventory
from numerals.checks.waivers import Waivers
from numerals.errors import InputError
from numerals.io.corpus import Source, load_damaged
from numerals.io.damage import DECIMAL_ID
from numerals.io.delimited import split_lines
from numerals.io.locate import is_workbook
from numerals.io.patch import Patch, padded_like, patched
from numerals.io.replace import Original
from numerals.io.sources import bibliography_keys, respell_keys
from numerals.io.text import read_text
from numerals.text import nfc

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
    found = sorted(_repairs(corpus), key=lambda r: r.row.place)
    if found and not (found[0].row.header.delimiter or found[0].row.header.part):
        problem = "is compiled CLDF; repair the tables that it was built from"
        raise InputError(problem, found[0].row.header.file)
    return found


def fix(source: Source) -> list[Repair]:
    """Make the repairs in place, and change nothing else. Each file is kept as NAME.N.bak."""
    found = repairs(source)
    apply(found)
    return found


def apply(found: list[Repair]) -> list[Path]:
    """Return the backups. No file is replaced until all are ready."""
    ready = []
    for path, patch in _by_file(found).items():
        original = Original.read(path)
        original.refuse_read_only()
        original.patched(patch)
        ready.append((original, patch))
    return [backup for original, patch in ready if (backup := original.save(patch))]


def diff(found: list[Repair]) -> str:
    """The repairs as a unified diff; of a workbook, as one of its rows."""
    lines = []
    for path, patch in _by_file(found).items():
        lines += [f"--- {path}\n", f"+++ {path}\n"]
        if is_workbook(path):
            lines += _row_hunks(patch)
        else:
            text = read_text(path)
            lines += _hunks(split_lines(text), split_lines(patched(text, patch)))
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


def _row_hunks(patch: Patch) -> Iterator[str]:
    for row, cells in patch.changed.items():
        new = list(row.cells)
        for column, cell in cells.items():
            position = row.header.positions[column]
            new[position] = padded_like(new[position], cell)
        yield f"@@ -{row.line} +{row.line} @@ {row.header.sheet}".strip() + "\n"
        yield "-" + "\t".join(row.cells) + "\n"
        yield "+" + "\t".join(new) + "\n"


def _by_file(found: list[Repair]) -> dict[Path, Patch]:
    patches: dict[Path, Patch] = defaultdict(Patch)
    for repair in found:
        changed = patches[Path(repair.row.header.file)].changed
        changed[repair.row] = {**changed.get(repair.row, {}), repair.column: repair.new}
    return patches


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
        inventory = SoundInventory.of(system)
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
