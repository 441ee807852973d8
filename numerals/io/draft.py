"""The table that annotate and predict write."""

import filecmp
import os
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from numerals.annotation import Corpus
from numerals.annotation.analysis import Analysis
from numerals.errors import Finding
from numerals.io.formats import is_workbook
from numerals.io.marks import LAYERS
from numerals.io.output import write_table
from numerals.text import counted

COLUMNS = (
    *("ID", "DOCULECT", "CONCEPT", "NUMBER", "FORM"),
    *LAYERS,
    *("CONFIDENCE", "PROVENANCE", "CHECKSUM"),
)


@dataclass(frozen=True, repr=False)
class Draft:
    """Rows of text under `columns`. `problems` name the rows that were not fully analysed."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    problems: tuple[Finding, ...] = ()
    inputs: frozenset[Path] = frozenset()

    def __iter__(self) -> Iterator[dict[str, str]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        position = self.columns.index("PROVENANCE")
        kinds = Counter(row[position].rpartition("; ")[2] or "not analysed" for row in self.rows)
        listed = ", ".join(f"{size} {kind}" for kind, size in kinds.most_common())
        return counted(len(self), "row") + (f" ({listed})" if listed else "")

    def write(self, out: str | os.PathLike[str], *, force: bool = False) -> Path | None:
        """Write TSV, CSV or xlsx. If that could lose anything, return the copy that keeps it."""
        target, copy = Path(out), None
        if force and target.is_file() and not self._holds_all_of(target):
            names = (target.with_name(f"{target.name}.{n}.bak") for n in count(1))
            copy = next(name for name in names if not name.exists())
            shutil.copy2(target, copy)
        write_table(target, self.columns, self.rows, overwrite=force)
        if copy and filecmp.cmp(copy, target, shallow=False):
            copy.unlink()
            return None
        return copy

    def _holds_all_of(self, path: Path) -> bool:
        """A workbook may have notes and further sheets; a text file of just our rows has not."""
        plain = not is_workbook(path) and self.inputs == {path.resolve()}
        return plain and len(path.read_bytes().splitlines()) == len(self.rows) + 1


def fresh_ids(corpus: Corpus) -> Iterator[str]:
    taken = {numeral.row["ID"] for numeral in corpus.numerals()}
    return (identifier for identifier in map(str, count(1)) if identifier not in taken)


def layer_cells(analysis: Analysis) -> dict[str, str]:
    annotation = analysis.annotation
    return {
        "TOKENS": annotation.tokens,
        "MORPHEMES": " ".join(annotation.glosses),
        "COGIDS": " ".join(map(str, annotation.cognates)),
        "FORMULA": str(analysis.formula),
    }


def confidence_cell(confidence: float) -> str:
    """A confidence of 1 is left for the rows that the user vouches for."""
    return f"{min(confidence, 0.999):.3f}"
