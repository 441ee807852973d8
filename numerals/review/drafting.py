"""One language with some cells changed, and drafted again, all in memory."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from numerals.annotation import Header, Numeral, Row, System
from numerals.annotation.analysis import Analysis
from numerals.grammar import Grammar
from numerals.io.marks import Provenance, provenance_of
from numerals.io.patch import Cells
from numerals.io.profile import Profile
from numerals.io.systems import annotation_in
from numerals.learning.annotate import drafted_cells
from numerals.learning.languages import Analysed, analyse_system
from numerals.learning.review import review_ranks

# Cells by the place of their row among those of its language.
Edits = Mapping[int, Cells]
# Rows that share a header go on sharing one.
_widened = lru_cache(maxsize=2**8)(Header.widened)


@dataclass(frozen=True)
class Drafted:
    """`system` has the rows as the page shows them, and `analysed` their analyses."""

    system: System
    analysed: Analysed
    profile: Profile | None

    @property
    def grammar(self) -> Grammar:
        return self.analysed.grammar

    @cached_property
    def words(self) -> dict[int, Analysis]:
        """By the place of their row, in the order of the grammar's entries."""
        return {place: word for place, (_, word) in enumerate(self.analysed.rows) if word}

    @cached_property
    def queue(self) -> list[int]:
        """The rows that await an answer, the most useful first."""
        ranks = zip(review_ranks(self.grammar), self.words, strict=True)
        return [place for _, place in sorted((rank, place) for rank, place in ranks if rank)]

    def row(self, place: int) -> Row:
        return self.system.numerals[place].row

    def is_users(self, place: int) -> bool:
        return "TOKENS" in self.analysed.rows[place][0].kept

    def with_cells(self, edits: Edits) -> "Drafted":
        """With cells that do not bear on the analyses."""
        return replace(self, system=_edited(self.system, edits))

    def again(self, edits: Edits) -> "Drafted":
        """The edits may not change the language, number or form of a row."""
        return drafted(_edited(self.system, edits), self.profile, edits.keys())


def drafted(system: System, profile: Profile | None = None, edited: Container[int] = ()) -> Drafted:
    """As `annotate` drafts it, except that the user's rows are left alone.

    Only the model's cells in a row that the user has just corrected are brought up to date.
    """
    draft = Drafted(system, analyse_system(system, profile), profile)
    made = {}
    for place, cells in enumerate(drafted_cells(draft.analysed)):
        row = draft.row(place)
        fresh = place in edited or provenance_of(row) in (Provenance.MACHINE, Provenance.PREDICTED)
        if place in draft.words and (not draft.is_users(place) or (fresh and row["CHECKSUM"])):
            made[place] = cells
    return draft.with_cells(made)


def _edited(system: System, edits: Edits) -> System:
    numerals = list(system.numerals)
    for place, cells in edits.items():
        numerals[place] = _with_cells(numerals[place], cells)
    return replace(system, numerals=tuple(numerals))


def _with_cells(numeral: Numeral, cells: Cells) -> Numeral:
    header = numeral.row.header
    if missing := tuple(name for name in cells if name not in header.positions):
        header = _widened(header, missing)
    texts = [*numeral.row.cells, *[""] * len(missing)]
    for name, text in cells.items():
        texts[header.positions[name]] = text
    row = replace(numeral.row, header=header, cells=tuple(texts))
    return replace(numeral, row=row, annotation=annotation_in(row, numeral.transcribed))
