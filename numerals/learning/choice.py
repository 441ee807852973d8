"""Choose among the proposals, so that the list reuses its templates, parts and linkers.

Each slot of a parse draws from a narrow Chinese restaurant (three as a unit of the teens), which
backs off to a wide one (all forms of three), and then to the odds of a fresh draw. Words weigh all
their proposals by what the others probably chose, so no early choice spreads through a series.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from numerals.annotation import Sounds
from numerals.arrays import Floats, Ints
from numerals.learning.alphabet import Alphabet
from numerals.learning.compiling import kernel
from numerals.learning.options import Options, Slot
from numerals.learning.proposals import CUTS, ODDS, RULE, WEIGHT

# How readily the wide and the narrow restaurant of each slot take something new.
OPENNESS = np.array([(3.0, 5.0), (0.1, 2.0), (0.1, 2.0), (2.0, 1.0), (2.0, 1.0), (2.0, 1.0)])
# Counts well below this are discounted, lest the faint hopes of other words add up to a habit.
HABIT = 4.0
# The first sweep, in which a word has only its own evidence, flattens the odds by this power.
CAUTION = 0.6
SWEEPS = 5

_MULTIPLIER = 0x1E3779B97F4A7C15
_INVERSE = np.uint64(pow(_MULTIPLIER, -1, 2**64)).view(np.int64)


class Ballot(NamedTuple):
    """A word, its proposals, and how much its choice counts."""

    sounds: Sounds
    options: Options
    proposals: Floats
    votes: float


class Habits(NamedTuple):
    """The counts in all restaurants, under sorted keys."""

    keys: Ints
    counts: Floats


class Outcome(NamedTuple):
    """For each word its best proposal, the chance of its cuts, and its best one with two parts."""

    best: Floats
    chances: Floats
    compounds: Floats
    habits: Habits


def choose(ballots: Sequence[Ballot], alphabet: Alphabet, habits: Habits | None = None) -> Outcome:
    """Let the words settle together, on top of the habits of earlier ones."""
    sizes = [len(ballot.proposals) for ballot in ballots]
    starts = np.cumsum([0, *sizes])
    rows = np.concatenate([ballot.proposals for ballot in ballots])
    owner = np.repeat(np.arange(len(ballots)), sizes)
    every_key, reused = _describe(ballots, rows, owner, alphabet)
    keys, tallies = np.unique(every_key.ravel(), return_inverse=True)
    counts = np.zeros(len(keys))
    if habits:
        places = np.searchsorted(habits.keys[:-1], keys)
        counts += habits.counts[places] * (habits.keys[places] == keys)
    votes = np.array([ballot.votes for ballot in ballots])
    odds, weights = rows[:, ODDS].copy(), rows[:, WEIGHT].copy()
    chances = _settle(
        starts, votes, tallies.reshape(every_key.shape), counts, odds, reused, weights
    )
    best = rows[np.lexsort((-chances, owner))[starts[:-1]]]
    compounds = rows[np.lexsort((-chances, rows[:, RULE] == 0, owner))[starts[:-1]]]
    # The affixes of an atom are decided later, so its stem makes no difference here.
    atoms = (rows[:, RULE] == 0) & (best[owner, RULE] == 0)
    agreeing = atoms | (rows[:, CUTS] == best[owner, CUTS]).all(axis=1)
    certainty = np.add.reduceat(chances * agreeing, starts[:-1])
    return Outcome(best, certainty, compounds, Habits(keys, counts))


def _describe(
    ballots: Sequence[Ballot], rows: Floats, owner: Ints, alphabet: Alphabet
) -> tuple[Ints, Floats]:
    """For each slot of each row, the keys of its counts, and its odds if it is drawn again.

    The keys are [wide or narrow][this choice or any]. The odds are 0 where there is no restaurant.
    """
    options = [ballot.options for ballot in ballots]
    rule = rows[:, RULE].astype(np.int64) + np.cumsum([0, *(len(o.rules) for o in options)])[owner]
    restaurants = np.concatenate([o.restaurants for o in options])[rule]
    templates = np.concatenate([o.templates for o in options])[rule]
    codes, ends = alphabet.concatenate([ballot.sounds for ballot in ballots])
    inner = rows[:, CUTS].astype(np.int64) + ends[owner, None]
    cuts = np.column_stack([ends[owner], inner, ends[owner + 1]])
    # The spans of the slots from FIRST to AFTER.
    left, right = cuts[:, [1, 3, 0, 2, 4]], cuts[:, [2, 4, 1, 3, 5]]
    choices = np.column_stack([templates, _fingerprints(codes, left, right)])
    keys = np.stack([restaurants + choices[:, :, None] + 1, restaurants], axis=-1)
    surprise = np.cumsum(np.append(0, np.log(alphabet.rarity)[codes]))
    reused = np.ones((len(rows), len(Slot)))
    reused[:, Slot.FIRST :] = np.exp(surprise[right] - surprise[left])
    return keys, reused * (restaurants[:, :, 0] != 0)


def _fingerprints(codes: Ints, left: Ints, right: Ints) -> Ints:
    """A polynomial hash of each `codes[left:right]`, in integers that wrap around."""
    powers = np.cumprod(np.full(len(codes), _MULTIPLIER))
    sums = np.cumsum(np.append(0, (codes + 1) * powers))
    inverses = np.cumprod(np.append(_MULTIPLIER, np.full(len(codes), _INVERSE)))
    fingerprints: Ints = (sums[right] - sums[left]) * inverses[left]
    return fingerprints


@kernel
def _settle(
    starts: Ints,
    votes: Floats,
    tallies: Ints,
    counts: Floats,
    fresh: Floats,
    reused: Floats,
    weights: Floats,
) -> Floats:
    """The chance of each proposal. Word w has those from `starts[w]` to `starts[w + 1]`."""
    chances = np.zeros(len(weights))
    for sweep in range(SWEEPS + 1):
        for word in range(len(votes)):
            start, end = starts[word], starts[word + 1]
            _count(counts, tallies, chances, start, end, -votes[word])
            total = 0.0
            for row in range(start, end):
                chance = weights[row]
                for slot in range(len(OPENNESS)):
                    odds = fresh[row, slot]
                    for level in range(2 if sweep and reused[row, slot] else 0):
                        same = max(0.0, counts[tallies[row, slot, level, 0]])
                        every = counts[tallies[row, slot, level, 1]]
                        again = reused[row, slot] * same * same / (same + HABIT)
                        new = OPENNESS[slot, level]
                        odds = (again + new * odds) / (every + new)
                    chance *= odds
                chances[row] = chance if sweep else chance**CAUTION
                total += chances[row]
            for row in range(start, end):
                chances[row] /= total
            _count(counts, tallies, chances, start, end, votes[word])
    return chances


@kernel
def _count(
    counts: Floats, tallies: Ints, chances: Floats, start: int, end: int, votes: float
) -> None:
    for row in range(start, end):
        if chances[row] > 1e-4:
            for tally in tallies[row].flat:
                counts[tally] += votes * chances[row]
