"""Inferring the value of each morpheme from the numbers of the words that use it."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from numerals.arithmetic.readings import (
    MAX_TERMS,
    MAX_TERMS_COUNTING_BACK,
    Value,
    cost,
    is_odd,
    is_plain,
    results,
)

Morpheme = Hashable
# None is the value of a linker or an affix that adds nothing.
Values = Mapping[Morpheme, Value | None]

_SECOND_THOUGHTS, _THOUGHTS_A_ROUND = 16, 5
_WORDS_RETHOUGHT = 3000
_VOTERS, _PROPOSERS = 12, 3


class Composition(NamedTuple):
    """A word as the arithmetic sees it."""

    number: int
    morphemes: tuple[Morpheme, ...]

    def terms(self, values: Values) -> tuple[Value, ...]:
        return tuple([value for m in self.morphemes if (value := values[m]) is not None])

    def adds_up(self, values: Values) -> bool:
        return cost(self.terms(values), self.number) is not None

    def is_plain(self, values: Values) -> bool:
        return is_plain(self.terms(values), self.number)


def infer_values(
    words: Iterable[Composition], declared: Values, glossed: Values
) -> Iterator[Values]:
    """The values that follow from the simple words, then ever better ones that doubt them.

    `glossed` are those that the glosses name. They stand in where a list lacks the simple words.
    """
    ordered = sorted(dict.fromkeys(words), key=lambda word: word.number)
    simple = {word.morphemes[0]: word.number for word in ordered[::-1] if len(word.morphemes) == 1}
    given: Values = {**(glossed if lacks_simple_words(ordered) else {}), **simple, **declared}
    values = _Deduction(ordered, given).run()
    yield values
    merit = _merit(ordered, values)
    tried: list[Values] = []
    # In a long list, a few wrong words cannot mislead the first deduction much.
    allowed = min(_SECOND_THOUGHTS, 2 + _WORDS_RETHOUGHT // (len(ordered) + 1))
    while len(tried) < allowed:
        thoughts = ({**other, **declared} for other in _alternatives(ordered, given, values))
        fresh = (other for other in thoughts if other != given and other not in tried)
        for other in islice(fresh, min(_THOUGHTS_A_ROUND, allowed - len(tried))):
            tried.append(other)
            deduced = _Deduction(ordered, other).run()
            if (other_merit := _merit(ordered, deduced)) > merit:
                given, values, merit = other, deduced, other_merit
                yield values
                break
        else:
            break


def lacks_simple_words(words: Iterable[Composition]) -> bool:
    return len({word.number for word in words if 0 < word.number <= 5}) < 3


def _merit(words: Sequence[Composition], values: Values) -> float:
    """Ten words that go back to one slip weigh little, so pairs of neighbours count, not words."""
    plain = {word for word in words if word.is_plain(values)}
    in_plain = {morpheme for word in plain for morpheme in word.morphemes}
    pairs: dict[Hashable, float] = {}
    odd: set[Value] = set()
    merit = 0.0
    for word in words:
        terms = word.terms(values)
        if cost(terms, word.number) is not None:
            # Counting back is plausible where a morpheme stands for it and for nothing else.
            marked = any(values[m] is None and m not in in_plain for m in word.morphemes)
            weight = 1.0 if word in plain else 0.9 if marked else 0.5
            if len(terms) > 1:
                odd.update(filter(is_odd, terms))
            merit += 0.3 * weight
            for pair in pairwise((None, *word.morphemes, None)):
                pairs[pair] = max(weight, pairs.get(pair, 0))
    valued = sum(value is not None for value in values.values())
    return merit + sum(pairs.values()) - 0.2 * valued - len(odd)


def _alternatives(words: Sequence[Composition], given: Values, values: Values) -> Iterator[Values]:
    """Other starting points, which differ in the morphemes that often fail."""
    failing = [word for word in words if not word.is_plain(values)]
    # A morpheme for "less" is at home in words that count back.
    failures = Counter(
        morpheme
        for word in failing
        for morpheme in set(word.morphemes)
        if values[morpheme] is not None or not word.adds_up(values)
    )
    uses = Counter(morpheme for word in words for morpheme in set(word.morphemes))
    doubts = {m: count / uses[m] for m, count in failures.items() if 3 * count > uses[m]}
    # Simple words that are swapped must be doubted together.
    yield {morpheme: value for morpheme, value in given.items() if morpheme not in doubts}
    trial = dict(values)
    votes: dict[tuple[Morpheme, Value | None], float] = defaultdict(float)
    for word in _spread(_shortest(failing, values), 2 * _VOTERS):
        for morpheme in dict.fromkeys(word.morphemes[:MAX_TERMS]):
            for value in _solutions(morpheme, word, trial) if morpheme in doubts else ():
                support = _support(word, ChainMap({morpheme: value}, trial))
                votes[morpheme, value] += doubts[morpheme] * support
    for morpheme, value in sorted(votes, key=lambda vote: -votes[vote]):
        if value != values[morpheme]:
            yield {**given, morpheme: value}


class _Deduction:
    """Settles next the morphemes that most often stand among settled ones."""

    def __init__(self, words: Sequence[Composition], given: Values) -> None:
        self.words = [word for word in words if len(word.morphemes) <= 3 * MAX_TERMS]
        self.values: dict[Morpheme, Value | None] = {m: None for w in words for m in w.morphemes}
        self.held: set[Value | None] = set()
        self.open = {word: set(word.morphemes) for word in self.words}
        self.uses: dict[Morpheme, list[Composition]] = defaultdict(list)
        # The words in which a morpheme is the only one still open.
        self.ready: dict[Morpheme, list[Composition]] = defaultdict(list)
        for word in self.words:
            for morpheme in dict.fromkeys(word.morphemes):
                self.uses[morpheme].append(word)
            if len(self.open[word]) == 1:
                self.ready[word.morphemes[0]].append(word)
        for morpheme, value in given.items():
            self._settle(morpheme, value)

    def run(self) -> Values:
        for word in self.words:
            while self.ready or self.open[word]:
                if not self.ready:
                    self._settle(*self._guess(word))
                    continue
                most = max(map(len, self.ready.values()))
                for morpheme in sorted(self.ready, key=lambda m: -len(self.ready[m])):
                    if 2 * len(self.ready[morpheme]) > most:
                        voters = _spread(self.ready[morpheme], _VOTERS)
                        self._settle(morpheme, self._vote(morpheme, voters, voters)[1])
        return self.values

    def _settle(self, morpheme: Morpheme, value: Value | None) -> None:
        self.values[morpheme] = value
        self.held.add(value)
        self.ready.pop(morpheme, None)
        for word in self.uses[morpheme]:
            self.open[word].discard(morpheme)
            if len(self.open[word]) == 1:
                self.ready[next(iter(self.open[word]))].append(word)

    def _guess(self, word: Composition) -> tuple[Morpheme, Value | None]:
        """Of several open morphemes, the likeliest to carry the value; on a tie, the rarest."""
        candidates = [morpheme for morpheme in word.morphemes if morpheme in self.open[word]]
        candidates.sort(key=lambda morpheme: len(self.uses[morpheme]))
        if word.adds_up(self.values):
            return candidates[-1], None
        votes = {}
        for morpheme in candidates:
            nearly = (w for w in self.uses[morpheme] if len(self.open[w] - self.open[word]) < 2)
            voters = list(islice(nearly, 2 * _VOTERS))
            score, value = self._vote(morpheme, [word], voters)
            votes[morpheme] = round(score - 0.2 * len(voters), 1), value
        carrier = max(candidates, key=lambda morpheme: votes[morpheme][0])
        return carrier, votes[carrier][1]

    def _vote(
        self, morpheme: Morpheme, proposers: Sequence[Composition], voters: Sequence[Composition]
    ) -> tuple[float, Value | None]:
        """The value with which most of the voters add up, and about how many do."""
        # Given a value, a linker would soak up the mistakes of the words that it stands in.
        if 3 * (fine := sum(word.is_plain(self.values) for word in voters)) >= 2 * len(voters):
            return fine, None
        proposals = dict.fromkeys(
            value
            for word in _spread(_shortest(proposers, self.values), _PROPOSERS)
            for value in _solutions(morpheme, word, self.values)
        )
        best: tuple[float, Value | None] = 0.0, None
        for value in proposals:
            self.values[morpheme] = value
            score = sum(_support(word, self.values) for word in voters)
            # A bound form mostly stands for a number that has a free form too.
            score *= 1.005 if value in self.held else 1
            score *= 1.35 if value is None else 1
            best = max(best, (score, value), key=lambda vote: vote[0])
        self.values[morpheme] = None
        return best


def _support(word: Composition, values: Values) -> float:
    terms = word.terms(values)
    if (price := cost(terms, word.number)) is None:
        return 0.0
    if len(terms) == 1:
        return 1.3
    plainness = 1.0 if is_plain(terms, word.number) else 0.7
    return plainness * (0.6 if any(map(is_odd, terms)) else 1) * 0.99**price


def _solutions(
    morpheme: Morpheme, word: Composition, values: dict[Morpheme, Value | None]
) -> list[Value | None]:
    """The values of one morpheme with which a word adds up."""
    present, values[morpheme] = values[morpheme], None
    solutions = []
    for guess in _guesses(word.number, word.terms(values)):
        values[morpheme] = guess
        if word.adds_up(values):
            solutions.append(guess)
    values[morpheme] = present
    return solutions


def _guesses(number: int, rest: tuple[Value, ...]) -> Iterator[Value | None]:
    yield None
    guesses: set[Value] = {number}
    if 0 < len(rest) < MAX_TERMS_COUNTING_BACK:
        guesses.update(range(1, 11), (20, 100, 1000))
        for other in (*islice(results(rest), 4), *rest):
            guesses.update((max(number - other, other - number), number + other))
            if other and number % other == 0:
                guesses.add(number // other)
    yield from sorted(guess for guess in guesses if 0 < guess <= 2 * number + 10)


def _shortest(words: Sequence[Composition], values: Values) -> list[Composition]:
    """Long words can be read in too many ways to say much about one morpheme."""
    lengths = [len(word.terms(values)) for word in words]
    longest = max(min(lengths, default=0), 3)
    return [word for word, length in zip(words, lengths, strict=True) if length <= longest]


def _spread(words: Sequence[Composition], most: int) -> Sequence[Composition]:
    count = min(len(words), most)
    return [words[index * len(words) // count] for index in range(count)]
