"""Split every word of a list into two parts and linkers, so that the list repeats itself most."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from numerals.annotation import Sounds
from numerals.grammar.arithmetic import (
    LARGEST,
    Construction,
    Kind,
    constructions,
    hinted_bases,
    series,
)
from numerals.grammar.entry import MAX_SOUNDS
from numerals.grammar.kernels import Floats, Ints, copy_odds, propose, settle
from numerals.grammar.sounds import Alphabet

ROUNDS = 2
SWEEPS = 5
BEAM = 1e-5
MOST_PARSES = 64
NEW_HEAD, NEW_OTHER = 0.2, 0.03
BOUND_SHARE = 0.3
BREAK = 10.0
KNOWN_VOTES = 4.0
SILENT = 0.01
LINKER, OUTER = 0.3, 0.03
LINKER_LEN = 0.6
PART_LEN = 0.6
BARE = 20.0
OPEN_T, OPEN_T2, OPEN_P, OPEN_P2, OPEN_L, OPEN_L2 = 1.0, 2.0, 3.0, 2.0, 2.0, 1.0
FAINT = 0.3


class Word(NamedTuple):
    """A distinct word. `cuts` are the only boundaries that it may have, if the user gave them."""

    number: int
    sounds: Sounds
    breaks: frozenset[int] = frozenset()
    cuts: frozenset[int] | None = None


class Parse(NamedTuple):
    """The first part spans `cuts[:2]` and the second `cuts[2:]`; the rest are linkers."""

    construction: Construction
    cuts: tuple[int, int, int, int]
    chance: float

    def parts(self) -> tuple[tuple[int, int, int], ...]:
        """The value, start and end of each part, in the order spoken."""
        kind, head, other, _, head_first = self.construction
        if kind == Kind.ATOM:
            return ()
        a, b, c, d = self.cuts
        return ((head, a, b), (other, c, d)) if head_first else ((other, a, b), (head, c, d))


class Options(NamedTuple):
    """The constructions of one number, as the kernels take them."""

    constructions: tuple[Construction, ...]
    values: Ints
    rules: Ints
    priors: Floats
    contexts: Ints


def _lengths() -> Floats:
    size = np.arange(MAX_SOUNDS + 1)
    part = size * PART_LEN**size
    part /= part.sum()
    part[0] = SILENT
    linker = LINKER_LEN**size * (1 - LINKER_LEN) / LINKER_LEN
    outer, inner = OUTER * linker, LINKER * linker
    outer[0], inner[0] = 1 - OUTER, 1 - LINKER
    return np.array([part, outer, inner])


def _key(*fields: int) -> int:
    return hash(fields)


@lru_cache(maxsize=2**13)
def _options(number: int, bases: tuple[int, ...]) -> Options:
    weights = constructions(number, bases)
    total = sum(weights.values())
    wide, narrow = series(number)
    values: dict[int, int] = {}
    rules, priors, contexts = [], [], []
    for (kind, head, other, base, head_first), weight in weights.items():
        # "One ten" cannot take its ten from the words that took theirs from it.
        single = kind == Kind.PRODUCT and other == 1
        if kind == Kind.ATOM or single:
            head = 0
        sides = [(head, 1.0 if single else NEW_HEAD, 0), (other, NEW_OTHER, 1)][
            :: 1 if head_first else -1
        ]
        opaque = kind in (Kind.SUM, Kind.PRODUCT) and base in (5, 10, 20) and not single
        rules.append([*(values.setdefault(value, len(values)) for value, _, _ in sides), opaque])
        priors.append([weight / total, *(new for _, new, _ in sides)])
        parts = [
            [_key(1, value), _key(2, value, kind, role, wide)] if value else [0, 0]
            for value, _, role in sides
        ]
        linkers = [
            [_key(3, place == 1), _key(4, place, kind, wide, head_first)] if kind else [0, 0]
            for place in range(3)
        ]
        template = [
            [_key(5, wide), _key(6, wide, narrow)],
            [_key(kind, base, head_first, single), 0],
        ]
        contexts.append([template[0], *parts, *linkers, template[1]])
    return Options(
        tuple(weights),
        np.array(list(values), np.int64),
        np.array(rules, np.int64),
        np.array(priors),
        np.array(contexts, np.int64),
    )


class Parser:
    def __init__(self, words: Sequence[Word], alphabet: Alphabet) -> None:
        self.words = words
        self.alphabet = alphabet
        self.forms: dict[int, list[Sounds]] = defaultdict(list)
        for word in words:
            self.forms[word.number].append(word.sounds)
        self.bases = hinted_bases(self.forms)
        self.lengths = _lengths()
        self.parses: list[Parse] = []
        self.bound: dict[tuple[int, Sounds], list[int]] = {}
        self.rows: list[Floats] = []
        for _ in range(ROUNDS):
            self._learn_sources()
            rows = [self._propose(word, index) for index, word in enumerate(words)]
            self.parses, self.rows = self._settle(words, rows)

    def parse(self, words: Sequence[Word]) -> list[Parse]:
        rows = [self._propose(word, -2) for word in words]
        parses, _ = self._settle([*self.words, *words], [*self.rows, *rows])
        return parses[len(self.words) :]

    def _learn_sources(self) -> None:
        bound = self.bound = defaultdict(list)
        for index, (word, parse) in enumerate(zip(self.words, self.parses, strict=False)):
            for value, start, end in parse.parts():
                if end > start and value != word.number:
                    bound[value, word.sounds[start:end]].append(index)
        uses: Counter[int] = Counter()
        for (value, _), users in bound.items():
            uses[value] += len(users)
        sources = [
            (word.number, word.sounds, index, 1 / len(self.forms[word.number]))
            for index, word in enumerate(self.words)
            if 0 < word.number <= LARGEST
        ]
        sources += [
            (
                value,
                form,
                users[0] if len(users) == 1 else -1,
                BOUND_SHARE * len(users) / uses[value],
            )
            for (value, form), users in bound.items()
            if form not in self.forms.get(value, ())
        ]
        sources.sort()
        self.codes, ends = self.alphabet.concatenate([source[1] for source in sources])
        self.sources = np.array(
            [[s[0] for s in sources], ends[:-1], ends[1:], [s[2] for s in sources]], np.int64
        ).T.copy()
        self.weights = np.array([source[3] for source in sources])
        self.shared = defaultdict(list)
        for (value, form), users in bound.items():
            if len(users) > 1:
                self.shared[value].append(form)

    def _edges(self, word: Word) -> Floats:
        size = len(word.sounds)
        edges = np.ones(size + 1)
        for form in self.shared.get(word.number, ()):
            if word.number in (5, 10, 20, 100, 1000) and size > len(form) > 1:
                if word.sounds[: len(form)] == form:
                    edges[len(form)] = BARE
                elif word.sounds[-len(form) :] == form:
                    edges[size - len(form)] = BARE
        for position in word.breaks:
            edges[position] *= BREAK
        if word.cuts is not None:
            edges[1:size] = 0
            edges[list(word.cuts)] = 1e3
        return edges

    def _propose(self, word: Word, index: int) -> Floats:
        options = _options(word.number, self.bases)
        codes = self.alphabet.encode(word.sounds)
        copies = copy_odds(
            codes,
            index,
            options.values,
            self.sources,
            self.weights,
            self.codes,
            self.alphabet.likeness,
        )
        rows = propose(copies, options.rules, options.priors, self.lengths, self._edges(word), BEAM)
        if len(rows) > MOST_PARSES:
            rows[0, 8] = np.inf
            rows = rows[np.argsort(-rows[:, 8], kind="stable")[:MOST_PARSES]]
        return rows

    def _settle(
        self, words: Sequence[Word], proposals: Sequence[Floats]
    ) -> tuple[list[Parse], list[Floats]]:
        options = [_options(word.number, self.bases) for word in words]
        sizes = [len(rows) for rows in proposals]
        starts = np.cumsum([0, *sizes])
        rows = np.concatenate(proposals)
        owner = np.repeat(np.arange(len(words)), sizes)
        rule = rows[:, 0].astype(np.int64)
        every_rule = rule + np.cumsum([0, *(len(o.rules) for o in options)])[owner]
        contexts = np.concatenate([o.contexts for o in options])[every_rule]
        priors = np.concatenate([o.priors for o in options])[every_rule, 0]
        codes, ends = self.alphabet.concatenate([word.sounds for word in words])
        cuts = np.column_stack(
            [ends[owner], rows[:, 1:5].astype(np.int64) + ends[owner, None], ends[owner + 1]]
        )
        left, right = cuts[:, [1, 3, 0, 2, 4]], cuts[:, [2, 4, 1, 3, 5]]
        powers = np.cumprod(np.full(len(codes) + 1, 0x1E3779B97F4A7C15, np.int64))
        sums = np.concatenate([[0], np.cumsum((codes + 1) * powers[:-1])])
        names = (sums[right] - sums[left]) * powers[::-1][left]
        logs = np.concatenate([[0], np.cumsum(np.log(self.alphabet.rarity)[codes])])
        reused = np.column_stack([np.ones(len(rows)), np.exp(logs[right] - logs[left])])
        reused *= contexts[:, :6, 0] != 0
        span = right - left
        novel = np.column_stack([priors, rows[:, 5:7], self.lengths[[1, 2, 1], span[:, 2:]]])
        novel[rule == 0, 3:] = 1
        choices = np.column_stack([contexts[:, 6, 0], names])
        keys = np.stack(
            [
                contexts[:, :6, 0] + choices + 1,
                contexts[:, :6, 0],
                contexts[:, :6, 1] + choices + 1,
                contexts[:, :6, 1],
            ],
            axis=2,
        )
        tallies = np.unique(keys.ravel(), return_inverse=True)[1].reshape(keys.shape)
        votes = np.array([1.0 if word.cuts is None else KNOWN_VOTES for word in words])
        openness = np.array(
            [
                [OPEN_T, OPEN_T2, FAINT],
                *[[OPEN_P, OPEN_P2, FAINT]] * 2,
                *[[OPEN_L, OPEN_L2, FAINT]] * 3,
            ]
        )
        chances = settle(starts, votes, rows[:, 7].copy(), tallies, novel, reused, openness, SWEEPS)
        best = np.lexsort((-chances, owner))[starts[:-1]]
        chosen = rows[best]
        parses = [
            Parse(option.constructions[row[0]], tuple(row[1:]), chance)
            for option, row, chance in zip(
                options,
                chosen[:, :5].astype(np.int64).tolist(),
                chances[best].tolist(),
                strict=True,
            )
        ]
        return parses, list(chosen[:, None])
