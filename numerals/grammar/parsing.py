"""Split every word of a list into two parts and linkers, so that the list repeats itself most."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from numerals.annotation import Sounds
from numerals.grammar.arithmetic import LARGEST, Construction, Kind, hinted_bases
from numerals.grammar.choice import Ballot, choose
from numerals.grammar.entry import MAX_SOUNDS
from numerals.grammar.kernels import Floats, Ints, copy_odds, propose
from numerals.grammar.options import options
from numerals.grammar.sounds import Alphabet

ROUNDS = 2
HOPE = 2.0
BEAM = 1e-6
MOST_PARSES = 64
BOUND_SHARE = 0.03
BREAK = 8.0
NO_BREAK = 0.3
KNOWN_VOTES = 4.0
LINKER = 0.4
OUTER = 0.03
AFFIX = 0.1
LINKER_LEN = 0.6
PART_LEN = 0.7
STEM = 0.1

ANY_WORD = -1
NEW_WORD = -2


class Word(NamedTuple):
    """A distinct word. `cuts` are the only boundaries that it may have, if the user gave them."""

    number: int
    sounds: Sounds
    breaks: frozenset[int] = frozenset()
    cuts: frozenset[int] | None = None


class Parse(NamedTuple):
    """The first part spans `cuts[:2]` and the second `cuts[2:]`; the rest are linkers.

    An atom has one part, its stem, between affixes that it shares with other atoms.
    """

    construction: Construction
    cuts: tuple[int, ...]
    chance: float

    def head(self, sounds: Sounds) -> Sounds:
        a, b, c, d = self.cuts
        return sounds[a:b] if self.construction.head_first else sounds[c:d]

    def other(self, sounds: Sounds) -> Sounds:
        a, b, c, d = self.cuts
        return sounds[c:d] if self.construction.head_first else sounds[a:b]

    def linker(self, sounds: Sounds) -> Sounds:
        return sounds[self.cuts[1] : self.cuts[2]]

    def parts(self) -> tuple[tuple[int, int, int], ...]:
        """The value, start and end of each part, in the order spoken."""
        kind, head, other, _, head_first = self.construction
        a, b, c, d = self.cuts
        if kind == Kind.ATOM:
            return ((head, a, b),)
        return ((head, a, b), (other, c, d)) if head_first else ((other, a, b), (head, c, d))


def _lengths() -> Floats:
    size = np.arange(MAX_SOUNDS + 1)
    part = size * PART_LEN**size
    part /= part.sum()
    linker = LINKER_LEN**size * (1 - LINKER_LEN) / LINKER_LEN
    linker[0] = 0
    return np.array([part, *(np.where(size, p * linker, 1 - p) for p in (OUTER, LINKER, AFFIX))])


class Parser:
    def __init__(self, words: Sequence[Word], alphabet: Alphabet) -> None:
        self.words = words
        self.alphabet = alphabet
        self.forms: dict[int, list[Sounds]] = defaultdict(list)
        for word in words:
            self.forms[word.number].append(word.sounds)
        self.bases = hinted_bases(self.forms)
        self.lengths = _lengths()
        self.stems = _stems(words)
        self.parses: list[Parse] = []
        for _ in range(ROUNDS):
            self._learn_sources()
            ballots = [self._ballot(word, index) for index, word in enumerate(words)]
            chosen, chances, compounds = choose(ballots, alphabet)
            self.parses = _parses(ballots, chosen, chances)
        self.compounds = dict(zip(words, _parses(ballots, compounds, np.full(len(words), 0.5))))
        self.support = dict(zip(words, compounds[:, 6:8].max(axis=1).tolist()))
        self._settled = ballots, chosen

    def parse(self, word: Word, alphabet: Alphabet) -> Parse:
        ballots = [Ballot(b.sounds, b.options, row[None], b.votes) for b, row in zip(*self._settled, strict=True)]
        ballots.append(self._ballot(word, NEW_WORD))
        chosen, chances, _ = choose(ballots, alphabet)
        return _parses(ballots[-1:], chosen[-1:], chances[-1:])[0]

    def _learn_sources(self) -> None:
        bound = self.bound = defaultdict(list)
        stems = []
        for index, (word, parse) in enumerate(zip(self.words, self.parses, strict=False)):
            for value, start, end in parse.parts():
                if end > start and value != word.number:
                    bound[value, word.sounds[start:end]].append(index)
                elif 0 < end - start < len(word.sounds) and 0 < value <= LARGEST and not parse.construction.kind:
                    stems.append((value, word.sounds[start:end], index, STEM / len(self.forms[value])))
        uses: Counter[int] = Counter()
        for (value, _), users in bound.items():
            uses[value] += len(users)
        sources = [
            (word.number, word.sounds, index, 1 / len(self.forms[word.number]))
            for index, word in enumerate(self.words)
            if 0 < word.number <= LARGEST
        ]
        sources += stems
        sources += [
            (value, form, users[0] if len(users) == 1 else -1, BOUND_SHARE * len(users) / uses[value])
            for (value, form), users in bound.items()
            if form not in self.forms.get(value, ())
        ]
        sources.sort()
        self.codes, ends = self.alphabet.concatenate([source[1] for source in sources])
        self.sources = np.array(
            [[s[0] for s in sources], ends[:-1], ends[1:], [s[2] for s in sources]], np.int64
        ).T.copy()
        self.weights = np.array([source[3] for source in sources])

    def _edges(self, word: Word) -> Floats:
        size = len(word.sounds)
        edges = np.full(size + 1, NO_BREAK if word.breaks else 1.0)
        edges[0] = edges[size] = 1
        for position in word.breaks:
            edges[position] = BREAK
        if word.cuts is not None:
            edges[1:size] = 0
            edges[list(word.cuts)] = 1e3
        return edges

    def _ballot(self, word: Word, index: int) -> Ballot:
        table = options(word.number, self.bases)
        codes = self.alphabet.encode(word.sounds)
        copies = copy_odds(codes, index, table.values, self.sources, self.weights, self.codes, self.alphabet.likeness)
        stems = self.stems.get(word, NO_STEMS)
        rows = propose(copies, table.rules, table.priors, stems, self.lengths, self._edges(word), self.alphabet.alone[codes], BEAM, HOPE)
        if len(rows) > MOST_PARSES:
            rows[rows[:, 0] == 0, -1] = np.inf
            rows = rows[np.argsort(-rows[:, -1], kind="stable")[:MOST_PARSES]]
        return Ballot(word.sounds, table, rows, 1.0 if word.cuts is None else KNOWN_VOTES)


NO_STEMS = np.zeros((0, 2), np.int64)


def _stems(words: Sequence[Word]) -> dict[Word, Ints]:
    """For each digit, what is left without a beginning or end that it shares with another digit."""
    digits = [word for word in words if word.number <= 10][:60]
    starts = {word: {0} for word in digits}
    ends = {word: {0} for word in digits}
    for index, word in enumerate(digits):
        for other in digits[:index]:
            if other.number != word.number:
                if word.sounds[0] == other.sounds[0]:
                    size = _common(word.sounds, other.sounds)
                    starts[word].add(size)
                    starts[other].add(size)
                if word.sounds[-1] == other.sounds[-1]:
                    size = _common(word.sounds[::-1], other.sounds[::-1])
                    ends[word].add(size)
                    ends[other].add(size)
    return {
        word: np.array(
            [(a, len(word.sounds) - b) for a in sorted(starts[word]) for b in sorted(ends[word]) if 0 < a + b < len(word.sounds)], np.int64
        ).reshape(-1, 2)
        for word in digits
    }


def _common(one: Sounds, other: Sounds) -> int:
    size = 0
    for a, b in zip(one, other, strict=False):
        if a != b:
            break
        size += 1
    return size


def _parses(ballots: Sequence[Ballot], chosen: Floats, chances: Floats) -> list[Parse]:
    rows = chosen[:, :5].astype(np.int64).tolist()
    return [
        Parse(ballot.options.constructions[row[0]], tuple(row[1:]), chance)
        for ballot, row, chance in zip(ballots, rows, chances.tolist(), strict=True)
    ]
