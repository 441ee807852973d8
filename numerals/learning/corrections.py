"""Repeat in other words what the user changed in the model's cuts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from numerals.learning.assembly import assemble
from numerals.learning.pieces import Piece, Tree

Run = tuple[Piece, ...]


class Corrections:
    """Learnt from pairs of trees for one word: the model's, and the user's."""

    def __init__(self, pairs: Iterable[tuple[Tree, Tree]]) -> None:
        verdicts: dict[Run, Counter[Run]] = defaultdict(Counter)
        for guess, given in pairs:
            for guessed, wanted in _blocks(guess.pieces, given.pieces):
                unchanged = len(guessed) == len(wanted) == 1
                verdicts[guessed][guessed if unchanged else wanted] += 1
        wanted_runs = {run: counts.most_common(1)[0][0] for run, counts in verdicts.items()}
        self._changes = {run: wanted for run, wanted in wanted_runs.items() if run != wanted}
        self._sizes = sorted({len(run) for run in self._changes}, reverse=True)

    def apply(self, tree: Tree) -> Tree:
        """The tree with the changes made, if it then still adds up."""
        if not self._changes:
            return tree
        pieces: list[Piece] = []
        rest = tree.pieces
        while rest:
            run = next((rest[:n] for n in self._sizes if rest[:n] in self._changes), rest[:1])
            pieces += self._changes.get(run, run)
            rest = rest[len(run) :]
        terms = tuple([piece.value for piece in pieces if piece.value is not None])
        if terms == tree.formula.parts:
            return tree._replace(pieces=tuple(pieces))
        formula = assemble(tree.formula.value, terms, implied=True)
        return Tree(tuple(pieces), formula, tree.chance) if formula else tree


def _blocks(guessed: Run, given: Run) -> Iterator[tuple[Run, Run]]:
    """The stretches between the boundaries that both rows of pieces have."""
    ours: list[Piece] = []
    theirs: list[Piece] = []
    pending = iter(given)
    ahead = 0
    for piece in guessed:
        ours.append(piece)
        ahead += len(piece.sounds)
        while ahead > 0:
            theirs.append(next(pending))
            ahead -= len(theirs[-1].sounds)
        if ahead == 0:
            yield tuple(ours), tuple(theirs)
            ours, theirs = [], []
