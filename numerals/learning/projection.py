"""Cut a changed copy of a word where the word itself is cut."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from numerals.annotation import Sounds
from numerals.annotation.formula import Formula, Operation, Term
from numerals.learning.pieces import Tree


def project(source: Tree, number: int, sounds: Sounds, origins: Sequence[int]) -> Tree:
    """`origins` aligns the sounds with the source; one without an origin joins the one before."""
    owners = [index for index, piece in enumerate(source.pieces) for _ in piece.sounds]
    owner = owners[next((origin for origin in origins if origin >= 0), 0)]
    copied: dict[int, Sounds] = defaultdict(tuple)
    for sound, origin in zip(sounds, origins, strict=True):
        owner = owners[origin] if origin >= 0 else owner
        copied[owner] += (sound,)
    heard = [i in copied for i, piece in enumerate(source.pieces) if piece.value is not None]
    formula = source.formula if all(heard) else _without_lost(source.formula, iter(heard))
    if formula is None or not any(heard):
        return Tree.atom(number, sounds, source.chance)
    pieces = tuple([source.pieces[index]._replace(sounds=form) for index, form in copied.items()])
    return Tree(pieces, formula, source.chance)


def _without_lost(formula: Formula, heard: Iterator[bool]) -> Formula | None:
    """The formula with its lost terms implied; None if one of them cannot go without saying."""
    if isinstance(formula, Term):
        return Term(formula.value, formula.spoken and next(heard))
    first, second = (_without_lost(operand, heard) for operand in formula.operands)
    head, other = (first, second) if formula.head_first else (second, first)
    if head is None or other is None:
        return None
    if formula.operator == "*" and other.value == 1:
        return head if not other.parts else formula if head.parts else None
    if formula.operator == "+" and not other.parts:
        return None
    return Operation(formula.operator, head, other, formula.head_first)
