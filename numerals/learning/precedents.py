"""What the user has cut once is cut alike wherever the same sounds say the same numbers."""

from collections.abc import Sequence

from numerals.annotation.formula import Value
from numerals.learning.trees import Piece, Tree, Word

# A decision is local: it concerns a morph or two and their neighbours.
_LONGEST = 4


def following_precedents(words: Sequence[Word], trees: Sequence[Tree]) -> list[Tree]:
    precedents: dict[tuple[str, tuple[Value, ...]], tuple[Piece, ...]] = {}
    for pieces in (word.fixed.pieces for word in words if word.fixed):
        for start in range(len(pieces)):
            for end in range(start + 1, min(start + _LONGEST, len(pieces)) + 1):
                precedents.setdefault(_said(pieces[start:end]), pieces[start:end])

    def recut(tree: Tree) -> Tree:
        pieces: list[Piece] = []
        rest = tree.pieces
        while rest:
            sizes = range(min(_LONGEST, len(rest)), 0, -1)
            size = next((size for size in sizes if _said(rest[:size]) in precedents), 1)
            pieces += precedents.get(_said(rest[:size]), rest[:size])
            rest = rest[size:]
        return tree._replace(pieces=tuple(pieces))

    if not precedents:
        return list(trees)
    return [word.fixed or recut(tree) for word, tree in zip(words, trees, strict=True)]


def _said(pieces: Sequence[Piece]) -> tuple[str, tuple[Value, ...]]:
    values = tuple([piece.value for piece in pieces if piece.value is not None])
    return "".join([piece.text for piece in pieces]), values
