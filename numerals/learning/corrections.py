"""How the user's rows reach the other words: only those that share a decision with them."""

from collections.abc import Callable, Mapping, Sequence

from numerals.annotation.formula import Value
from numerals.learning.trees import Piece, Tree, Word

# A decision is local: it concerns a morph or two and their neighbours.
_LONGEST = 4
# For the confidence: what is left of a word's chance if a correction has changed it, or nearly.
_SHAKEN = 0.6

# By number and text, the trees that the model finds when it is given no annotation.
Unguided = Mapping[tuple[int, str], Tree]


def corrected(
    words: Sequence[Word], unguided: Unguided, relearn: Callable[[Sequence[Word]], list[Tree]]
) -> list[Tree]:
    """The list is learned again with the user's words fixed, unless they only confirm the model.

    A word changes only if it loses a morph that the user rejected, or gains one that the user
    brought in.
    """
    trees = [word.fixed or unguided[word[:2]] for word in words]
    rejected: set[Piece] = set()
    introduced: set[Piece] = set()
    for word in words if unguided else ():
        if word.fixed:
            theirs, ours = _morphs(word.fixed), _morphs(unguided[word[:2]])
            rejected |= ours - theirs
            introduced |= theirs - ours
    if rejected or introduced:
        for index, guided in enumerate(relearn(words)):
            before, after = _morphs(trees[index]), _morphs(guided)
            if before != after:
                shares = (before - after) & rejected or (after - before) & introduced
                tree = guided if shares else trees[index]
                trees[index] = tree._replace(chance=tree.chance * _SHAKEN)
    return following_precedents(words, trees)


def _morphs(tree: Tree) -> set[Piece]:
    return {Piece(text, value) for text, value, _ in tree.pieces}


def following_precedents(words: Sequence[Word], trees: Sequence[Tree]) -> list[Tree]:
    """What the user has cut once is cut alike wherever the same sounds say the same numbers."""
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
