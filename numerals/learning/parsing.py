"""Parse every word of a list into two parts and linkers."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from numerals.annotation import Sounds
from numerals.arrays import Floats
from numerals.learning.affixes import possible_stems
from numerals.learning.alphabet import Alphabet
from numerals.learning.bases import hinted_bases
from numerals.learning.choice import Ballot, choose
from numerals.learning.constructions import in_reach
from numerals.learning.options import Options, Slot, options_of
from numerals.learning.proposals import CUTS, ODDS, RULE, SCORE, WEIGHT, propose
from numerals.learning.sources import Sources
from numerals.learning.words import Parse, Word

# In a word with spaces or hyphens, the weight of a cut at one and of a cut elsewhere.
AT_BREAK, OFF_BREAK = 8.0, 0.1
# A word that the user annotated counts as this many, and its cuts have this weight.
KNOWN_VOTES, KNOWN_CUT = 4.0, 30.0
# The odds from which a part is likelier a copy than new.
RECOGNISED = 0.3

# The second round also looks for the bound forms that the first one found.
_ROUNDS = 2
_MOST_PROPOSALS = 150


class Parser:
    """`parses` has the best parse of each word; `rivals` has a compound one, where plausible."""

    def __init__(self, words: Sequence[Word], alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        forms = defaultdict(list)
        for word in words:
            forms[word.number].append(word.sounds)
        self.forms: dict[int, list[Sounds]] = dict(forms)
        self._bases = hinted_bases(self.forms)
        self._stems = possible_stems(words)
        self.parses: list[Parse] = []
        for _ in range(_ROUNDS):
            self._sources = Sources(words, self.parses, alphabet)
            ballots = [self._ballot(word) for word in words]
            outcome = choose(ballots, alphabet)
            self.parses = _parses(words, ballots, outcome.best, outcome.chances)
        self._habits = outcome.habits
        recognised = outcome.compounds[:, ODDS][:, Slot.FIRST : Slot.SECOND + 1].max(axis=1)
        rivals = _parses(words, ballots, outcome.compounds, 1 - outcome.chances)
        self.rivals = {
            rival.word: rival
            for rival, odds in zip(rivals, recognised.tolist(), strict=True)
            if odds > RECOGNISED
        }

    def parse(self, word: Word) -> Parse:
        """Parse a further word by the habits of the list, without changing them."""
        ballots = [self._ballot(word)]
        outcome = choose(ballots, self.alphabet, self._habits)
        return _parses([word], ballots, outcome.best, outcome.chances)[0]

    def options(self, word: Word) -> Options:
        return options_of(word.number, tuple([b for b in self._bases if in_reach(word.number, b)]))

    def _ballot(self, word: Word) -> Ballot:
        options = self.options(word)
        rows = propose(
            self._sources.copies(word, options.values),
            options.rules,
            options.priors,
            np.array([(0, len(word.sounds)), *self._stems.get(word, ())]),
            _edges(word),
            self.alphabet.syllabic[self.alphabet.encode(word.sounds)],
        )
        if word.cuts and word.number > 10:
            # The user has cut this word, and above ten that is seldom for the sake of an affix.
            rows[rows[:, RULE] == 0, WEIGHT] /= KNOWN_CUT**3
        if len(rows) > _MOST_PROPOSALS:
            rows = rows[np.argsort(-rows[:, SCORE], kind="stable")[:_MOST_PROPOSALS]]
        return Ballot(word.sounds, options, rows, KNOWN_VOTES if word.known else 1.0)


def _edges(word: Word) -> Floats:
    """The weight of a cut at each position."""
    if word.cuts is not None:
        marked, at, off = word.cuts, KNOWN_CUT, 0.0
    else:
        marked, at, off = word.breaks, AT_BREAK, OFF_BREAK if word.breaks else 1.0
    return np.array([1.0, *[at if i in marked else off for i in range(1, len(word.sounds))], 1.0])


def _parses(
    words: Sequence[Word], ballots: Sequence[Ballot], rows: Floats, chances: Floats
) -> list[Parse]:
    whole = rows[:, : CUTS.stop].astype(np.int64).tolist()
    return [
        Parse(word, ballot.options.constructions[row[RULE]], tuple(row[CUTS]), chance)
        for word, ballot, row, chance in zip(words, ballots, whole, chances.tolist(), strict=True)
    ]
