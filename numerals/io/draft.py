"""The table that annotate and predict write."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, zip_longest
from pathlib import Path

from numerals.annotation import Corpus, Row
from numerals.annotation.analysis import Analysis
from numerals.errors import Finding
from numerals.io.columns import WORDS
from numerals.io.locate import is_workbook
from numerals.io.marks import LAYERS
from numerals.io.patch import Patch
from numerals.io.replace import Original, replace_table
from numerals.text import counted

COLUMNS = (
    *("ID", "DOCULECT", "CONCEPT", "NUMBER", "FORM"),
    *LAYERS,
    *("CONFIDENCE", "REVIEW", "PROVENANCE", "CHECKSUM"),
)


@dataclass(frozen=True, repr=False)
class Draft:
    """Rows of text under `columns`. `problems` name the rows that were not fully analysed.

    `inputs` are the files that were read, and `sources` the row from which each row was drafted.
    """

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    problems: tuple[Finding, ...] = ()
    inputs: frozenset[Path] = frozenset()
    sources: tuple[Row, ...] = ()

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
        """Write TSV, CSV or xlsx, and return the backup of a file that this changes.

        A file that the draft was read from is brought up to date, and keeps all else that it has.
        """
        target = Path(out)
        if not (force and target.resolve() in self.inputs):
            return replace_table(target, self.columns, self.rows, force=force)
        original = Original.read(target)
        patch = self.patch(original)
        lines = {line for row in patch.changed for line in (row.header.line, row.line)}
        is_all_drafted = len(patch.changed) == len(original.rows) and not is_workbook(target)
        if is_all_drafted and len(lines) == len(original.content.splitlines()):
            return original.rewrite(self.columns, self.rows)
        return original.save(patch)

    def patch(self, original: Original) -> Patch:
        """What turns a file into this draft of it. Rows from elsewhere are added to it."""
        positions = WORDS.positions(self.columns)
        patch = Patch(columns={name: self.columns[at] for name, at in positions.items()})
        files = {source.header.file for source in self.sources}
        own = {file for file in files if Path(file).resolve() == original.path.resolve()}
        for row, source in zip_longest(self.rows, self.sources):
            cells = {name: row[at] for name, at in positions.items()}
            if source and source.header.file in own:
                patch.changed[original.find(source)] = cells
            else:
                patch.added.append((original.rows[-1], cells))
        return patch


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
