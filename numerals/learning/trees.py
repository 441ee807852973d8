"""A word as a row of morphs with its arithmetic, and how a changed copy of it is cut."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from numerals.annotation.formula import Formula, Operation, Term, Value


class Role(StrEnum):
    """What a morph does. Each role without a value is also its gloss."""

    NUMBER = ""
    LINK = "LINK"
    MINUS = "MINUS"
    AFFIX = "AFFIX"


class Piece(NamedTuple):
    """A morph, in the codes of an `Alphabet`."""

    text: str
    value: Value | None
    role: Role = Role.NUMBER


class Tree(NamedTuple):
    """The pieces with a value are the spoken terms of the formula, in order.

    `chance` is that of all the decisions that it rests on.
    """

    pieces: tuple[Piece, ...]
    formula: Formula
    chance: float = 1.0

    @classmethod
    def atom(cls, value: Value, text: str, chance: float = 1.0) -> "Tree":
        return cls((Piece(text, value),), Term(value), chance)

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])

    @property
    def edges(self) -> list[int]:
        """Where each piece starts, and where the last one ends."""
        return [0, *accumulate([len(piece.text) for piece in self.pieces])]

    def audible(self) -> "Tree":
        """Without the morphs that a user wrote as silent; a number that one says is implied."""
        if all(piece.text for piece in self.pieces):
            return self
        return projected(self, self.text, range(len(self.text)))

    def constituents(self) -> Iterator[tuple[Formula, int, int]]:
        """Each spoken part of the formula, with the first and the last piece that says a term."""
        valued = [index for index, piece in enumerate(self.pieces) if piece.value is not None]
        pending = [(self.formula, 0)]
        while pending:
            formula, before = pending.pop()
            if size := len(formula.parts):
                yield formula, valued[before], valued[before + size - 1]
            if isinstance(formula, Operation):
                first, second = formula.operands
                pending += [(second, before + len(first.parts)), (first, before)]


class Word(NamedTuple):
    """A distinct word of the list. A predicted one has no `votes`.

    `fixed` is the user's analysis, and `stated` the user's formula.
    """

    number: int
    text: str
    breaks: frozenset[int] = frozenset()
    fixed: Tree | None = None
    votes: float = 1.0
    stated: Formula | None = None


def projected(source: Tree, text: str, origins: Sequence[int]) -> Tree:
    """`origins` aligns the text with the source; a sound without one joins the sound before it."""
    owners = [index for index, piece in enumerate(source.pieces) for _ in piece.text]
    owner = owners[next((origin for origin in origins if origin >= 0), 0)]
    copied: dict[int, str] = defaultdict(str)
    for sound, origin in zip(text, origins, strict=True):
        owner = owners[origin] if origin >= 0 else owner
        copied[owner] += sound
    heard = [i in copied for i, piece in enumerate(source.pieces) if piece.value is not None]
    formula = source.formula if all(heard) else _without_lost(source.formula, iter(heard))
    if formula is None or not any(heard):
        return Tree.atom(source.formula.value, text, source.chance)
    pieces = tuple([source.pieces[index]._replace(text=form) for index, form in copied.items()])
    return Tree(pieces, formula, source.chance)


def _without_lost(formula: Formula, heard: Iterator[bool]) -> Formula | None:
    """The formula with a lost base implied; None if anything else was lost."""
    if isinstance(formula, Term):
        return Term(formula.value, formula.spoken and next(heard))
    first, second = (_without_lost(operand, heard) for operand in formula.operands)
    if first is None or second is None:
        return None
    left = formula.with_operands(first, second)
    if formula.operator == "*" and left.other.value == 1:
        return left.head if not left.other.parts else formula if left.head.parts else None
    return None if formula.other.parts and not left.other.parts else left
