"""The file at one moment, with a key for each row that outlasts changes by other programs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from numerals.annotation import Numeral, Row
from numerals.errors import InputError
from numerals.io.corpus import load_damaged
from numerals.io.replace import ChangedOnDisk, Original

# What shows that two rows are the same, the surest first.
_LIKENESSES: tuple[Callable[[Numeral], Hashable], ...] = (
    lambda numeral: numeral.row.cells,
    lambda numeral: (numeral.row["ID"], numeral.number, numeral.form),
    lambda numeral: (numeral.number, numeral.form),
    lambda numeral: (numeral.row["ID"], numeral.number),
    lambda numeral: (numeral.row["ID"], numeral.form),
)


class Spot(NamedTuple):
    """A row, by its place among those of its language."""

    language: str
    place: int


class Sheet:
    def __init__(self, path: Path, earlier: "Sheet | None" = None) -> None:
        if path.suffix.lower() == ".json":
            raise InputError("is no table; name a TSV, CSV or xlsx file", path)
        self.original = Original.read(path)
        self.corpus = load_damaged(path)
        if not self.original.is_current():
            raise ChangedOnDisk(path)
        if any(n.row.header.column or not n.row.header.lines for n in self.corpus.numerals()):
            draft = path.with_name(f"{path.stem}-draft.tsv")
            problem = (
                "has no header, or several words a row, so an analysis has no cell to go in; "
                f'run `numerals annotate "{path}" --out "{draft}"`, and edit that file'
            )
            raise InputError(problem, path)
        self.systems = {system.language.id: system for system in self.corpus.systems}
        self._fresh_keys: Iterator[int] = earlier._fresh_keys if earlier else count(1)
        kept = _matched(earlier, self) if earlier else {}
        spots = sorted(self._spots(), key=self._position)
        self.keys = {spot: kept.get(spot) or next(self._fresh_keys) for spot in spots}
        self.spots = {key: spot for spot, key in self.keys.items()}

    def numeral(self, spot: Spot) -> Numeral:
        return self.systems[spot.language].numerals[spot.place]

    def row(self, spot: Spot) -> Row:
        return self.numeral(spot).row

    def fresh_id(self) -> str:
        ids = (numeral.row["ID"] for numeral in self.corpus.numerals())
        return str(max((int(i) for i in ids if i.isdecimal() and len(i) < 19), default=0) + 1)

    def _spots(self) -> Iterator[Spot]:
        for language, system in self.systems.items():
            yield from (Spot(language, place) for place in range(len(system.numerals)))

    def _position(self, spot: Spot) -> tuple[int, int]:
        row = self.row(spot)
        return row.header.sheets_before, row.line


def _matched(earlier: Sheet, sheet: Sheet) -> dict[Spot, int]:
    """Rows that look alike are told apart by their order, unless their number has changed."""
    kept: dict[Spot, int] = {}
    old, new = list(earlier._spots()), list(sheet._spots())
    for likeness in _LIKENESSES:
        groups: dict[Hashable, tuple[list[Spot], list[Spot]]] = defaultdict(lambda: ([], []))
        for side, (source, spots) in enumerate([(earlier, old), (sheet, new)]):
            for spot in spots:
                groups[spot.language, likeness(source.numeral(spot))][side].append(spot)
        old, new = [], []
        for before, after in groups.values():
            if len(before) == len(after):
                kept.update(zip(after, (earlier.keys[spot] for spot in before), strict=True))
            else:
                old += before
                new += after
        old.sort()
        new.sort()
    return kept
