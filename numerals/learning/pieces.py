"""A word as a row of morphs, with its arithmetic."""

from enum import StrEnum
from typing import NamedTuple

from numerals.annotation import Sounds
from numerals.annotation.formula import Formula, Term


class Role(StrEnum):
    """What a morph does. Each role without a value is also its gloss."""

    NUMBER = ""
    LINK = "LINK"
    MINUS = "MINUS"
    AFFIX = "AFFIX"


class Piece(NamedTuple):
    sounds: Sounds
    value: int | None
    role: Role = Role.NUMBER


class Tree(NamedTuple):
    """The pieces with a value are the spoken terms of the formula, in order."""

    pieces: tuple[Piece, ...]
    formula: Formula
    chance: float

    @classmethod
    def atom(cls, number: int, sounds: Sounds, chance: float = 1.0) -> "Tree":
        return cls((Piece(sounds, number),), Term(number), chance)

    def audible(self) -> "Tree":
        """Without the morphs that a user wrote as silent; an atom if one of them has a value."""
        pieces = tuple([piece for piece in self.pieces if piece.sounds])
        if any(piece.value is not None and not piece.sounds for piece in self.pieces):
            return Tree.atom(self.formula.value, tuple([s for p in pieces for s in p.sounds]))
        return self._replace(pieces=pieces)

    @property
    def values(self) -> tuple[int | None, ...]:
        return tuple([piece.value for piece in self.pieces])
