"""How the user's rows reach the other words: only those that share a decision with them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from numerals.annotation.formula import Formula, Operation, Term, Value
from numerals.learning.trees import Piece, Tree, Word

# A decision is local: it concerns a morph or two and their neighbours.
_LONGEST = 4
# For the confidence: what is left of a word's chance if a correction has changed it, or nearly.
_SHAKEN = 0.6

# By number and text, the trees that the model finds when it is given no annotation.
Unguided = Mapping[tuple[int, str], Tree]
_Morphs = frozenset[Piece]


def corrected(
    words: Sequence[Word], unguided: Unguided, relearn: Callable[[Sequence[Word]], list[Tree]]
) -> list[Tree]:
    """The list is learned again with the user's words fixed, unless they only confirm the model.

    A word changes only if it loses a morph that the user rejected, or gains one that the user
    brought in.
    """
    trees = [word.fixed or unguided[word[:2]] for word in words]
    if unguided and (decisions := _Decisions(words, unguided)).introduced:
        for index, guided in enumerate(relearn(words)):
            before, after = _morphs(trees[index]), _morphs(guided)
            if before != after:
                tree = guided if decisions.bear_on(before - after, after - before) else trees[index]
                trees[index] = tree._replace(chance=tree.chance * _SHAKEN)
        if fused := decisions.fused:
            trees = [w.fixed or _left_whole(t, fused) for w, t in zip(words, trees, strict=True)]
    return following_precedents(words, trees)


class _Decisions:
    """The morphs in which the user's words differ from the model's."""

    def __init__(self, words: Sequence[Word], unguided: Unguided) -> None:
        free = {Piece(word.text, word.number) for word in words}
        self.digits = {morph for morph in free if (morph.value or 0) < 10}
        pairs = [(_morphs(unguided[w[:2]]), _morphs(w.fixed)) for w in words if w.fixed]
        changes = {(ours - theirs, theirs - ours) for ours, theirs in pairs}
        cases = Counter(morph for lost, gained in changes for morph in lost | gained)
        self.repeated = {morph for morph, count in cases.items() if count > 1}
        self.introduced = {morph for _, gained in changes for morph in gained}
        lost = {morph for lost, _ in changes for morph in lost}
        # To leave one word whole is no verdict on the affix or free word that it seems to hold.
        self.rejected = {m for m in lost if m in self.repeated or (m.value and m not in free)}
        kept = free.union(*(theirs for _, theirs in pairs))
        # The bound forms that the user has only ever left inside a larger morph: -teen, -ty.
        self.fused = {
            part
            for lost, gained in changes
            for part, whole in product(lost - kept, gained)
            if part.text in whole.text
            and part.text != whole.text
            and 5 <= (part.value or 0) < (whole.value or 0)
        }

    def bear_on(self, lost: _Morphs, gained: _Morphs) -> bool:
        """An affix of one word may be its own; it takes two to cut it from digits and linkers."""
        shared = lost & self.rejected | gained & self.introduced
        settled = any(morph in self.digits or morph.value is None for morph in lost)
        wary = settled and not any(morph.value for morph in shared)
        return bool(shared & self.repeated if wary else shared)


def _left_whole(tree: Tree, fused: set[Piece]) -> Tree:
    for part, first, last in tree.constituents():
        inner = Tree(tree.pieces[first : last + 1], part)
        if len(part.parts) == 2 and not fused.isdisjoint(inner.pieces):
            pieces = *tree.pieces[:first], Piece(inner.text, part.value), *tree.pieces[last + 1 :]
            before = sum(piece.value is not None for piece in tree.pieces[:first])
            return _left_whole(Tree(pieces, _opaque(tree.formula, before), tree.chance), fused)
    return tree


def _opaque(formula: Formula, before: int) -> Formula:
    """With one term for the part that consists of the next two after `before` spoken terms."""
    if not isinstance(formula, Operation) or (len(formula.parts), before) == (2, 0):
        return Term(formula.value)
    first, second = formula.operands
    if before < len(first.parts):
        return formula.with_operands(_opaque(first, before), second)
    return formula.with_operands(first, _opaque(second, before - len(first.parts)))


def _morphs(tree: Tree) -> _Morphs:
    return frozenset([Piece(text, value) for text, value, _ in tree.pieces])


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
