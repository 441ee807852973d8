"""The value of each morpheme, from the numbers of the words that use it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from numerals.annotation.formula import Value
from numerals.learning.bracketing import COUNTING_BACK, HALF, Terms, cost

# What tells a morpheme from the others: its cognate ID, its gloss or its sounds.
Key: TypeAlias = Hashable
# None is the value of a linker or an affix.
Values: TypeAlias = Mapping[Key, Value | None]

_VOTERS, _PROPOSERS, _TRIALS_A_ROUND, _MOST_TRIALS = 12, 3, 5, 20
# Penalties, in words that do not add up. A simple word is the least likely to be wrong.
_WRONG_SIMPLE_WORD, _COUNTED_BACK, _OTHER_FORMULA = 1.9, 0.29, 0.5
_VALUED, _NEW_VALUE, _ODD_VALUE, _NOT_AS_SUGGESTED = 0.1, 0.15, 0.6, 0.45


class Phrase(NamedTuple):
    """A word as the arithmetic sees it. `stated` are the parts of the formula that it came with."""

    number: int
    morphemes: tuple[Key, ...]
    stated: Terms = ()

    def terms(self, values: Values) -> Terms:
        return tuple([value for m in self.morphemes if (value := values.get(m)) is not None])

    def penalty(self, values: Values) -> float:
        terms = self.terms(values)
        if terms == (self.stated or (self.number,)):
            return 0
        unstated = _OTHER_FORMULA * bool(self.stated)
        if (price := cost(terms, self.number)) is not None:
            return unstated + 0.02 * price
        if (price := cost(terms, self.number, COUNTING_BACK)) is not None:
            return unstated + min(0.1 * price, 1)
        return unstated + (_WRONG_SIMPLE_WORD if len(self.morphemes) == 1 else 1)


def is_odd(value: Value | None) -> bool:
    """Few languages have a morpheme for 13 or 27, outside the word for that number."""
    return value is not None and value > 10 and value % 5 != 0


class Valuation:
    """The search for the values with which most words add up.

    `declared` values are law. `suggested` ones, such as those that glosses name, are evidence.
    """

    def __init__(
        self, words: Iterable[Phrase], declared: Values, suggested: Values, sizes: Mapping[Key, int]
    ) -> None:
        self.words = sorted(dict.fromkeys(words), key=lambda word: word.number)
        self.declared, self.suggested = declared, suggested
        self.uses: dict[Key, list[Phrase]] = defaultdict(list)
        for word in self.words:
            for morpheme in dict.fromkeys(word.morphemes):
                self.uses[morpheme].append(word)
        self.simple = {w.morphemes[0]: w.number for w in self.words[::-1] if len(w.morphemes) == 1}
        self.numbers_of_simple_words = set(self.simple.values())
        # The likeliest stems come first. An affix recurs, among the digits above all, and is short.
        order = {
            m: (len({w.number for w in uses if w.number <= 10} or uses), -sizes[m])
            for m, uses in self.uses.items()
        }
        self.rank = {m: rank for rank, m in enumerate(sorted(order, key=order.__getitem__))}

    def best(self) -> dict[Key, Value | None]:
        """Deduce all from the simple words and suggestions; then doubt them while that helps."""
        given: Values = {**self.suggested, **self.simple, **self.declared}
        values = self._deduced(given)
        penalty = self._penalty(values, self.uses, self.words)
        # In a long list, a few wrong words cannot mislead the first deduction much.
        trials = min(_MOST_TRIALS, 2 + 3000 // (len(self.words) + 1))
        while trials > 0:
            for other in islice(self._doubts(given, values), min(trials, _TRIALS_A_ROUND)):
                trials -= 1
                deduced = self._deduced(other)
                if (lower := self._penalty(deduced, self.uses, self.words)) < penalty - 0.01:
                    given, values, penalty = other, deduced, lower
                    break
            else:
                break
        return values

    def aligned(self, word: Phrase, values: Values) -> tuple[Value | None, ...]:
        """The stated parts, each on the morph that it fits best; on a tie, on the likelier stem."""
        morphemes, parts = word.morphemes, word.stated

        @cache
        def best(position: int, placed: int) -> tuple[float, tuple[Value | None, ...]]:
            if position == len(morphemes):
                return 0, ()
            morpheme, options = morphemes[position], []
            if placed < len(parts):
                fit, rest = best(position + 1, placed + 1)
                own = values.get(morpheme, self.suggested.get(morpheme))
                fit += 2 * (own == parts[placed]) + 1 / (self.rank[morpheme] + 2)
                options.append((fit, (parts[placed], *rest)))
            if len(parts) - placed < len(morphemes) - position:
                fit, rest = best(position + 1, placed)
                options.append((fit + (values.get(morpheme, 0) is None), (None, *rest)))
            return max(options, key=lambda option: option[0])

        return best(0, 0)[1]

    def _deduced(self, given: Values) -> dict[Key, Value | None]:
        """From the smallest word up. Morphemes are guessed together only if no word parts them."""
        values = dict(given)
        for word in self.words:
            while unsettled := [m for m in dict.fromkeys(word.morphemes) if m not in values]:
                ready = {m: self._voters([m], values) for m in unsettled}
                first = max(unsettled, key=lambda m: len(ready[m]))
                if voters := ready[first]:
                    values |= self._vote([first], voters, values)
                else:
                    values |= self._vote(unsettled, self._voters(unsettled, values), values)
        return values

    def _voters(self, morphemes: Sequence[Key], values: Values) -> Sequence[Phrase]:
        """The words in which nothing else is unsettled."""
        words = dict.fromkeys(word for m in morphemes for word in _spread(self.uses[m], 100))
        ready = [w for w in words if all(m in values or m in morphemes for m in w.morphemes)]
        return _spread(ready, _VOTERS)

    def _vote(
        self, morphemes: Sequence[Key], voters: Sequence[Phrase], values: Values
    ) -> dict[Key, Value | None]:
        near = {m: values[m] for word in voters for m in word.morphemes if m in values}
        return min(
            self._proposals(morphemes, voters, near),
            key=lambda proposal: self._penalty(near | proposal, morphemes, voters),
        )

    def _proposals(
        self, morphemes: Sequence[Key], voters: Sequence[Phrase], values: dict[Key, Value | None]
    ) -> Iterator[dict[Key, Value | None]]:
        """One morpheme, the likeliest stem first, takes a value that makes a short word add up."""
        suggested = {m: self.suggested.get(m) for m in morphemes}
        idle: dict[Key, Value | None] = dict.fromkeys(morphemes)
        for start in (idle, suggested):
            yield start
            # Given a value, a linker would soak up the mistakes of the words that it stands in.
            fine = sum(word.penalty(values | start) < _COUNTED_BACK for word in voters)
            if 3 * fine >= 2 * len(voters) and (start == suggested or len(voters) > 2):
                return
        shortest = sorted(voters, key=lambda word: len(word.terms(values)))
        for word in _spread(shortest[: 2 * _PROPOSERS], _PROPOSERS):
            if word.stated:
                pairs = zip(word.morphemes, self.aligned(word, values), strict=True)
                yield suggested | {m: value for m, value in pairs if m in idle}
            for morpheme in sorted(morphemes, key=self.rank.__getitem__)[:_PROPOSERS]:
                for start in (idle, suggested) if idle != suggested else (idle,):
                    for value in _solutions(morpheme, word, values | start):
                        yield start | {morpheme: value}

    def _doubts(self, given: Values, values: dict[Key, Value | None]) -> Iterator[Values]:
        """Other starting points, which differ in the morphemes of words that fail."""
        failing = [word for word in self.words if word.penalty(values) >= _COUNTED_BACK]
        failures = Counter(m for word in failing for m in dict.fromkeys(word.morphemes))
        share = {m: n / len(self.uses[m]) for m, n in failures.items() if m not in self.declared}
        # Simple words that are swapped must be doubted together.
        if len(rest := {m: v for m, v in given.items() if share.get(m, 0) < 1 / 3}) < len(given):
            yield rest
        changes = []
        for morpheme in sorted(share, key=lambda m: -share[m])[:_VOTERS]:
            voters = _spread([word for word in failing if morpheme in word.morphemes], _VOTERS)
            change = self._vote([morpheme], voters, values)
            if change[morpheme] != values[morpheme]:
                before, after = (
                    self._penalty(v, change, voters) for v in (values, values | change)
                )
                changes.append((share[morpheme] * (after - before), change))
        for gain, change in sorted(changes, key=lambda item: item[0]):
            if gain < 0:
                yield {**given, **change}

    def _penalty(self, values: Values, morphemes: Iterable[Key], words: Iterable[Phrase]) -> float:
        penalty = sum(word.penalty(values) for word in words)
        for morpheme in morphemes:
            value = values[morpheme]
            if value == self.suggested.get(morpheme, 0):
                continue
            penalty += _NOT_AS_SUGGESTED * (morpheme in self.suggested)
            if value is not None and value != self.simple.get(morpheme):
                # A bound form mostly stands for a number that has a free form too.
                new = value not in self.numbers_of_simple_words and value != HALF
                penalty += _VALUED + _NEW_VALUE * new + _ODD_VALUE * is_odd(value)
        return penalty


def _solutions(morpheme: Key, word: Phrase, values: dict[Key, Value | None]) -> Iterator[Value]:
    """The values of one morpheme with which a word adds up."""
    number, others = word.number, word.terms(values | {morpheme: None})
    guesses: set[Value] = {*range(1, 11), 20, HALF, number, abs(number - sum(others))}
    guesses.add(number + sum(others))
    for unit in {*others, *(10**power for power in range(1, len(str(number)) + 1))}:
        count, rest = divmod(number, unit)
        guesses |= {unit, count, count + 1, count % 10, count % 10 * unit, rest, number - rest}
    for guess in sorted(guesses):
        if 0 < guess <= 2 * number and word.penalty(values | {morpheme: guess}) < 1:
            yield guess


def _spread(words: Sequence[Phrase], most: int) -> Sequence[Phrase]:
    count = min(len(words), most)
    return [words[index * len(words) // count] for index in range(count)]
