"""Choosing a parse for every word, so that the list reuses its constructions, forms and linkers.

Each word keeps a chance for all its proposals, and weighs them anew by what the other words
probably chose (mean-field inference). So no early choice runs through a whole series.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from numerals.annotation.formula import Formula, Operation
from numerals.arrays import Flags, Floats, Ints
from numerals.learning.constructions import Construction, Kind
from numerals.learning.evidence import HEAD_FORM, Candidates
from numerals.learning.network import Priors
from numerals.learning.proposals import Cuts
from numerals.learning.trees import Tree

ROUNDS = ("agreement 1", "agreement 2")
# Proposals with less of a chance on their own evidence are dropped.
_BEAM = 0.002
# A form counts as shared once this much of another word has it.
_SHARED = 0.3
# F1 gains from a cut whose chance is more than half of the F1 itself.
_WORTH_A_CUT = 0.45
_WEIGHT_OF_ARITHMETIC = 0.5


class Parse(NamedTuple):
    construction: Construction
    cuts: Cuts
    chance: float


class Agreement:
    """How far the other words share the decisions of each row."""

    def __init__(self, decisions: Ints, word: Ints, votes: Floats, fixed: Flags) -> None:
        self._decisions, self._votes = decisions, votes[word]
        own = decisions + (word * (decisions.max() + 1))[:, None, None]
        self._own = np.unique(own.ravel(), return_inverse=True)[1].reshape(own.shape)
        self._fixed = fixed[word]

    def evidence(self, chances: Floats) -> Floats:
        same, every = self.others(chances)
        users, asked = self.others(chances * self._fixed) if self._fixed.any() else (0 * same,) * 2
        # For a choice that the user made elsewhere, and against one that the user passed over.
        verdict = (2 * users - asked) / (asked + 0.5)
        own = np.log(chances + 1e-4)[:, None] / 4
        return np.hstack([np.log1p(same), same / (every + 1), verdict, own])

    def others(self, chances: Floats) -> tuple[Floats, Floats]:
        """For each row and decision, the other words that choose alike, and all that choose."""
        spread = np.repeat(chances * self._votes, self._decisions[0].size)
        every = np.bincount(self._decisions.ravel(), spread)[self._decisions]
        others = (every - np.bincount(self._own.ravel(), spread)[self._own]).clip(0)
        return others[:, :, 0], others[:, :, 1]


def normalised(log_odds: Floats, word: Ints) -> Floats:
    """Chances that add up to 1 over the rows of each word."""
    starts = np.flatnonzero(np.diff(word, prepend=-1))
    odds = np.exp(log_odds - np.maximum.reduceat(log_odds, starts)[word])
    chances: Floats = odds / np.add.reduceat(odds, starts)[word]
    return chances


def shortlist(candidates: Candidates, log_odds: Floats) -> tuple[Ints, Floats, Floats, Agreement]:
    """The rows worth a second look, what bars some of them, their chances, and their agreement."""
    words = candidates.words
    barred = np.zeros(len(log_odds))
    fixed = np.array([word.fixed is not None for word in words])
    bound = fixed | np.array([word.stated is not None for word in words])
    for row in np.flatnonzero(bound[candidates.word]).tolist():
        _, _, _, tree, _, stated = words[candidates.word[row]]
        construction = candidates.construction(row)
        if (tree and not fits(construction, candidates.cuts[row].tolist(), tree)) or (
            stated and not tree and not _states(stated, construction)
        ):
            barred[row] = -100.0
    chances = normalised(log_odds + barred, candidates.word)
    # The word left whole, which comes first, is always an option.
    rows = np.flatnonzero((chances > _BEAM) | (np.diff(candidates.word, prepend=-1) > 0))
    word = candidates.word[rows]
    # A user's word that no proposal fits must not vote for a parse that the user rejected.
    heard = np.bincount(word, barred[rows] == 0, len(words)) > 0
    votes = np.array([word.votes for word in words]) * heard
    agreement = Agreement(candidates.decisions(rows), word, votes, fixed)
    return rows, barred[rows], chances[rows], agreement


def parse(candidates: Candidates, priors: Priors) -> list[Parse]:
    """The best parse of each word."""
    evidence = candidates.evidence
    rows, barred, chances, agreement = shortlist(candidates, priors["parse"].log_odds(evidence))
    evidence, word = evidence[rows], candidates.word[rows]
    for name in ROUNDS:
        if name in priors:
            log_odds = priors[name].log_odds(np.hstack([evidence, agreement.evidence(chances)]))
            chances = normalised(log_odds + barred, word)
    # However usual a compound is for this number, something in the list must show that it is one.
    shown = candidates.recognised(rows) | (agreement.others(chances)[0][:, HEAD_FORM] > _SHARED)
    chances = normalised(np.log(chances + 1e-30) - 20.0 * ~shown, word)
    cuts = candidates.cuts[rows]
    sizes = np.array([len(word.text) for word in candidates.words])
    real = (np.diff(cuts, axis=1, prepend=0) > 0) & (cuts < sizes[word, None])
    places = cuts + np.cumsum(np.append(0, sizes + 1))[word, None]
    likely = np.bincount(places.ravel(), (chances[:, None] * real).ravel())[places]
    # Parses that differ in their arithmetic may still agree on a cut, and add to its chance.
    gain = ((likely - _WORTH_A_CUT) * real).sum(axis=1) + _WEIGHT_OF_ARITHMETIC * chances
    # Rounding lets the order of the rows, not of floating-point sums, settle a tie.
    best = np.lexsort((-gain.round(9), word))[np.flatnonzero(np.diff(word, prepend=-1))]
    boundaries = np.sort(cuts * real, axis=1)
    alike = np.bincount(word, chances * (boundaries == boundaries[best][word]).all(axis=1))
    return [
        Parse(candidates.construction(row), tuple(cut), chance)
        for row, cut, chance in zip(rows[best], cuts[best].tolist(), alike.tolist(), strict=True)
    ]


def _states(formula: Formula, construction: Construction) -> bool:
    if not isinstance(formula, Operation):
        return construction.kind == Kind.ATOM
    operands = construction.spoken(construction.head, construction.other)
    return operands == tuple(operand.value for operand in formula.operands)


def fits(construction: Construction, cuts: Sequence[int], tree: Tree) -> bool:
    """Whether a parse is the top of a tree. Morphs without a value may go to either side."""
    formula = tree.formula
    if not isinstance(formula, Operation) or construction.kind == Kind.ATOM:
        return not isinstance(formula, Operation) and construction.kind == Kind.ATOM
    edges = tree.edges
    if not set(cuts) <= set(edges):
        return False
    valued = [edges[i] for i, piece in enumerate(tree.pieces) if piece.value is not None]
    a, b, c, d = cuts
    sizes = sum(a <= start < b for start in valued), sum(c <= start < d for start in valued)
    said = {(part.value, first, len(part.parts)) for part, first, _ in tree.constituents()}
    firsts = [i for i, piece in enumerate(tree.pieces) if piece.value is not None]
    operands = construction.spoken(construction.head, construction.other)
    return sum(sizes) == len(valued) and all(
        (value, firsts[before], size) in said if size else start == end
        for value, before, size, start, end in zip(
            operands, (0, sizes[0]), sizes, (a, c), (b, d), strict=True
        )
    )
