"""Choose among the proposed parses, so that the list reuses its parts, linkers and templates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from numerals.annotation import Sounds
from numerals.grammar.kernels import Floats, Ints, settle
from numerals.grammar.options import Options, Slot
from numerals.grammar.sounds import Alphabet

SWEEPS = 5
WIDE = 0
HEAT = 0.6
# How readily the wide and the narrow restaurant of each slot accept something new.
OPEN_T = 3.0
OPEN_T2 = 5.0
OPEN_P = 0.1
OPEN_P2 = 2.0
OPEN_L = 2.0
OPEN_L2 = 1.0
FAINT = 4.0


class Ballot(NamedTuple):
    """A word, the rows that `propose` gave for it, and how much its choice counts."""

    sounds: Sounds
    options: Options
    proposals: Floats
    votes: float


def choose(ballots: Sequence[Ballot], alphabet: Alphabet) -> tuple[Floats, Floats]:
    """The best proposal of each word, and its probability."""
    forms, options, proposals, votes = zip(*ballots, strict=True)
    sizes = [len(rows) for rows in proposals]
    starts = np.cumsum([0, *sizes])
    rows = np.concatenate(proposals)
    owner = np.repeat(np.arange(len(ballots)), sizes)
    rule = rows[:, 0].astype(np.int64) + np.cumsum([0, *(len(o.rules) for o in options)])[owner]

    codes, ends = alphabet.concatenate(forms)
    inner = rows[:, 1:5].astype(np.int64) + ends[owner, None]
    cuts = np.column_stack([ends[owner], inner, ends[owner + 1]])
    left, right = cuts[:, [1, 3, 0, 2, 4]], cuts[:, [2, 4, 1, 3, 5]]
    rarity = np.cumsum(np.append(0, np.log(alphabet.rarity)[codes]))

    restaurants = np.concatenate([o.restaurants for o in options])[rule]
    templates = np.concatenate([o.templates for o in options])[rule]
    choices = np.column_stack([templates, _fingerprints(codes, left, right)])
    keys = np.stack([restaurants + choices[:, :, None] + 1, restaurants], axis=-1)
    tallies = np.unique(keys.ravel(), return_inverse=True)[1].reshape(len(rows), len(Slot), 4)
    reused = np.column_stack([np.ones(len(rows)), np.exp(rarity[right] - rarity[left])])
    reused *= restaurants[:, :, 0] != 0

    openness = np.array([[OPEN_T, OPEN_T2, FAINT], *[[OPEN_P, OPEN_P2, FAINT]] * 2, *[[OPEN_L, OPEN_L2, FAINT]] * 3])
    novel, weights = rows[:, 5:11].copy(), rows[:, 11].copy()
    chances = settle(starts, np.array(votes), weights, tallies, novel, reused, openness, SWEEPS, WIDE, HEAT)
    best = np.lexsort((-chances, owner))[starts[:-1]]
    compound = np.lexsort((-chances, rows[:, 0] == 0, owner))[starts[:-1]]
    return rows[best], chances[best], rows[compound]


def _fingerprints(codes: Ints, left: Ints, right: Ints) -> Ints:
    """A polynomial hash of each `codes[left:right]`, in integers that wrap around."""
    powers = np.cumprod(np.full(len(codes) + 1, 0x1E3779B97F4A7C15))
    sums = np.cumsum(np.append(0, (codes + 1) * powers[:-1]))
    fingerprints: Ints = (sums[right] - sums[left]) * powers[::-1][left]
    return fingerprints
