"""Inferring the value of each morpheme from the numbers of the words that use it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from numerals.checks.arithmetic.readings import MAX_TERMS, Value, cost, results

Morpheme = Hashable
# None is the value of a linker or an affix that adds nothing.
Values = Mapping[Morpheme, Value | None]

_SECOND_THOUGHTS, _THOUGHTS_A_ROUND = 16, 5
_VOTERS, _PROPOSERS = 12, 3


class Word(NamedTuple):
    number: int
    morphemes: tuple[Morpheme, ...]

    def terms(self, values: Values) -> tuple[Value, ...]:
        return tuple([value for m in self.morphemes if (value := values[m]) is not None])

    def adds_up(self, values: Values) -> bool:
        return cost(self.terms(values), self.number) is not None


def infer_values(words: Iterable[Word], declared: Values) -> Values:
    """Work up from the simple words. Then try what the words that fail would have instead."""
    ordered = sorted(dict.fromkeys(words), key=lambda word: word.number)
    pinned = dict(declared)
    values = _Deduction(ordered, pinned).run()
    merit = _merit(ordered, values)
    tried: set[tuple[Morpheme, Value | None]] = set()
    while len(tried) < _SECOND_THOUGHTS:
        fresh = (o for o in _objections(ordered, values) if o[0] not in declared and o not in tried)
        for morpheme, value in islice(fresh, _THOUGHTS_A_ROUND):
            tried.add((morpheme, value))
            other = _Deduction(ordered, {**pinned, morpheme: value}).run()
            if (other_merit := _merit(ordered, other)) > merit:
                pinned[morpheme], values, merit = value, other, other_merit
                break
        else:
            break
    return values


def _merit(words: Sequence[Word], values: Values) -> float:
    """Ten words that go back to one slip weigh little, so pairs of neighbours count, not words."""
    costs = {
        word: price
        for word in words
        if (price := cost(word.terms(values), word.number)) is not None
    }
    pairs = {pair for word in costs for pair in pairwise((None, *word.morphemes, None))}
    return len(pairs) + sum(0.15 * 0.95**price for price in costs.values())


def _objections(words: Sequence[Word], values: Values) -> list[tuple[Morpheme, Value | None]]:
    """The other values that would mend a word: first those that mend most of a morpheme's uses."""
    failing = _spread([word for word in words if not word.adds_up(values)], 2 * _VOTERS)
    uses = Counter(morpheme for word in words for morpheme in word.morphemes) if failing else {}
    trial = dict(values)
    votes = Counter(
        (morpheme, value)
        for word in failing
        for morpheme in dict.fromkeys(word.morphemes[:MAX_TERMS])
        for value in _solutions(morpheme, word, trial)
    )
    return sorted(votes, key=lambda vote: -(votes[vote] ** 2) / uses[vote[0]])


class _Deduction:
    """Settles next the morphemes that most often stand among settled ones."""

    def __init__(self, words: Sequence[Word], pinned: Values) -> None:
        self.words = [word for word in words if len(word.morphemes) <= 3 * MAX_TERMS]
        self.values: dict[Morpheme, Value | None] = {m: None for w in words for m in w.morphemes}
        self.held: set[Value | None] = set()
        self.open = {word: set(word.morphemes) for word in self.words}
        self.uses: dict[Morpheme, list[Word]] = defaultdict(list)
        # The words in which a morpheme is the only one still open.
        self.ready: dict[Morpheme, list[Word]] = defaultdict(list)
        for word in self.words:
            for morpheme in dict.fromkeys(word.morphemes):
                self.uses[morpheme].append(word)
            if len(self.open[word]) == 1:
                self.ready[word.morphemes[0]].append(word)
        simple = {w.morphemes[0]: w.number for w in reversed(words) if len(w.morphemes) == 1}
        for morpheme, value in {**simple, **pinned}.items():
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

    def _guess(self, word: Word) -> tuple[Morpheme, Value | None]:
        """Of several open morphemes, the likeliest to carry the value; on a tie, the rarest."""
        candidates = [morpheme for morpheme in word.morphemes if morpheme in self.open[word]]
        candidates.sort(key=lambda morpheme: len(self.uses[morpheme]))
        if word.adds_up(self.values):
            return candidates[-1], None
        votes = {m: self._vote(m, [word], self.uses[m][: 2 * _VOTERS]) for m in candidates}
        carrier = max(candidates, key=lambda morpheme: round(votes[morpheme][0]))
        return carrier, votes[carrier][1]

    def _vote(
        self, morpheme: Morpheme, proposers: Sequence[Word], voters: Sequence[Word]
    ) -> tuple[float, Value | None]:
        """The value with which most of the voters add up, and about how many do."""
        if all(word.adds_up(self.values) for word in voters):
            return len(voters), None
        proposals = dict.fromkeys(
            value
            for word in _spread(proposers, _PROPOSERS)
            for value in _solutions(morpheme, word, self.values)
        )
        best: tuple[float, Value | None] = 0.0, None
        for value in proposals:
            self.values[morpheme] = value
            prices = (cost(word.terms(self.values), word.number) for word in voters)
            score = sum(0.99**price for price in prices if price is not None)
            # A bound form mostly stands for a number that has a free form too.
            score *= 1.005 if value in self.held else 1
            best = max(best, (score, value), key=lambda vote: vote[0])
        self.values[morpheme] = None
        return best


def _solutions(
    morpheme: Morpheme, word: Word, values: dict[Morpheme, Value | None]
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
    if 0 < len(rest) < MAX_TERMS:
        guesses.update(range(1, 11), (20, 100, 1000))
        for other in (*islice(results(rest, False), 4), *rest):
            guesses.update((max(number - other, other - number), number + other))
            if other and number % other == 0:
                guesses.add(number // other)
    yield from sorted(guess for guess in guesses if 0 < guess <= 2 * number + 10)


def _spread(words: Sequence[Word], most: int) -> Sequence[Word]:
    count = min(len(words), most)
    return [words[index * len(words) // count] for index in range(count)]
