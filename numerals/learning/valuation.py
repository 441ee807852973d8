"""The value of each morpheme, from the numbers of the words that use it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from itertools import islice

from numerals.annotation.formula import HALF, Value
from numerals.annotation.numbers import is_round
from numerals.learning.bracketing import COUNTING_BACK, FEW_TERMS, Device, cost
from numerals.learning.inventory import Inventory, Key, Phrase, Values
from numerals.learning.series import WORDS_OF_A_SERIES, Formulas

_VOTERS, _PROPOSERS, _TRIALS_A_ROUND, _MOST_TRIALS = 12, 3, 5, 20
_UNSPOKEN_TENS = frozenset({Device.TENS})
# Penalties for a word and for a morpheme, where a compound that does not add up costs 1.
_WRONG_SIMPLE_WORD, _IMPLIED, _NOT_AS_STATED, _SAME_SLIP, _DEVICE = 1.9, 0.7, 0.5, 0.3, 0.1
_ODD_VALUE, _NOT_AS_SUGGESTED, _NEW_VALUE, _VALUED = 0.6, 0.45, 0.15, 0.1


def is_odd(value: Value | None) -> bool:
    """Few languages have a morpheme for 13 or 27, outside the word for that number."""
    return value is not None and value > 10 and value % 5 != 0


class Valuation:
    """The search for the values with which most words add up.

    `declared` values are law. `suggested` ones, such as those that glosses name, are evidence.
    """

    def __init__(
        self, words: Iterable[Phrase], inventory: Inventory, declared: Values, hints: Values
    ) -> None:
        self.words = sorted(dict.fromkeys(words), key=lambda word: word.number)
        self.uses: dict[Key, list[Phrase]] = defaultdict(list)
        for word in self.words:
            for morpheme in dict.fromkeys(word.morphemes):
                self.uses[morpheme].append(word)
        # Of the words above a hundred, each morpheme's shortest say all that is needed.
        shortest = {w for uses in self.uses.values() for w in nsmallest(4, uses, key=_length)}
        self.evidence = [word for word in self.words if word.number <= 100 or word in shortest]
        self.simple = {w.morphemes[0]: w.number for w in self.words[::-1] if len(w.morphemes) == 1}
        self.declared, self.glossed = declared, inventory.glossed
        suggested = {**inventory.resembling(self.simple), **hints, **inventory.glossed}
        self.suggested = {m: value for m, value in suggested.items() if m in self.uses}
        self.usual_values = {*self.simple.values(), 10, 100, 1000}
        # The likeliest stems come first. An affix recurs, among the digits above all, and is short.
        spread = {m: {w.number for w in ws if w.number <= 10} or ws for m, ws in self.uses.items()}
        stems = sorted(spread, key=lambda m: (len(spread[m]), -len(inventory.sounds[m])))
        self.rank = {morpheme: rank for rank, morpheme in enumerate(stems)}

    def best(self) -> dict[Key, Value | None]:
        """Doubt what was given for the first deduction, as long as that helps."""
        given: Values = {**self.suggested, **self.simple, **self.declared}
        values = self._deduced(given)
        penalty, failing = self._judged(values)
        # In a long list, a few wrong words cannot mislead the first deduction much.
        trials = min(_MOST_TRIALS, 2 + 3000 // (len(self.evidence) + 1))
        while trials > 0:
            for other in islice(self._doubts(given, values, failing), min(trials, _TRIALS_A_ROUND)):
                trials -= 1
                deduced = self._deduced(other)
                if (judged := self._judged(deduced))[0] < penalty - 0.01:
                    given, values, (penalty, failing) = other, deduced, judged
                    break
            else:
                break
        return values

    def aligned(self, word: Phrase, values: Values) -> tuple[Value | None, ...]:
        """The stated parts, on the morphs that have such values, or else on the likelier stems."""
        own = [values.get(m, self.suggested.get(m, 0)) for m in word.morphemes]
        places = sorted(
            range(len(own)),
            key=lambda i: (own[i] not in word.stated, own[i] is None, self.rank[word.morphemes[i]]),
        )
        parts = dict(zip(sorted(places[: len(word.stated)]), word.stated, strict=True))
        return tuple(map(parts.get, range(len(own))))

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
        few = [word for word in ready if len(word.terms(values)) < FEW_TERMS]
        # The smallest words are the plainest evidence.
        return [*few[:4], *_spread(few[4:], _VOTERS - 4)] or nsmallest(
            _PROPOSERS, ready, key=_length
        )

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
            strains = [_strain(word, values | start) for word in voters]
            fine = sum((strain < _DEVICE) + (strain < _IMPLIED) for strain in strains)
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

    def _doubts(
        self, given: Values, values: dict[Key, Value | None], failing: Sequence[Phrase]
    ) -> Iterator[Values]:
        """Other starting points, which differ in the morphemes of words that fail."""
        if (as_suggested := {**given, **self.suggested, **self.declared}) != given:
            yield as_suggested
        failures = Counter(m for word in failing for m in dict.fromkeys(word.morphemes))
        uses = Counter(m for word in self.evidence for m in dict.fromkeys(word.morphemes))
        share = {m: n / uses[m] for m, n in failures.items() if m not in self.declared}
        # Simple words that are swapped must be doubted together.
        if len(rest := {m: v for m, v in given.items() if share.get(m, 0) < 1 / 3}) < len(given):
            yield rest
        changes = []
        seen = Counter(m for m, _ in {(m, w.number // 10) for w in failing for m in w.morphemes})
        decades = {m for m, count in seen.items() if count >= WORDS_OF_A_SERIES}
        doubted = sorted(
            (m for m in share if share[m] > 1 / 5 or m in decades), key=lambda m: -share[m]
        )
        for morpheme in doubted[:_VOTERS]:
            voters = _spread([word for word in failing if morpheme in word.morphemes], _VOTERS)
            change = self._vote([morpheme], voters, values)
            before, after = (self._penalty(v, change, voters) for v in (values, values | change))
            if after < before:
                changes.append((share[morpheme] * (after - before), change))
        for _, change in sorted(changes, key=lambda item: item[0]):
            yield {**given, **change}

    def _judged(self, values: Values) -> tuple[float, list[Phrase]]:
        """The penalty of the whole list, and the words that fail."""
        found = Formulas(self.evidence, values)
        wrong = [word for word in self.evidence if word not in found.of]
        unstated = [word for word in self.evidence if word.stated not in ((), found.terms[word])]
        simple = sum(len(word.morphemes) == 1 for word in wrong)
        # One slip is easily copied to the words that follow.
        slips = len({word.number // 10 for word in wrong if len(word.morphemes) > 1})
        penalty = self._penalty(values, self.uses, ()) + _DEVICE * len(found.licensed)
        penalty += _NOT_AS_STATED * len(unstated) + _WRONG_SIMPLE_WORD * simple
        return penalty + slips + _SAME_SLIP * (len(wrong) - simple - slips), wrong + unstated

    def _penalty(self, values: Values, morphemes: Iterable[Key], words: Iterable[Phrase]) -> float:
        strain = sum(_strain(word, values) for word in words)
        return strain + sum(self._oddness(morpheme, values) for morpheme in morphemes)

    def _oddness(self, morpheme: Key, values: Values) -> float:
        """How unlikely its value is, before any word is added up."""
        value, uses, penalty = values[morpheme], self.uses[morpheme], 0.0
        if value == self.suggested.get(morpheme, 0):
            return 0
        if morpheme in self.suggested:
            penalty += _NOT_AS_SUGGESTED * (2 if len(uses) > 2 and morpheme in self.glossed else 1)
        if value is None or value == self.simple.get(morpheme):
            return penalty
        if not isinstance(value, int):
            # One or two words do not show a half.
            penalty += len(uses) < WORDS_OF_A_SERIES
        elif value not in self.usual_values:
            # A bound form mostly stands for a number that has a free form too.
            penalty += _NEW_VALUE
        if value == 1 and uses[0].number != 1:
            # A linker could multiply by one anywhere; "minus" stands before round numbers.
            penalty += _VALUED * sum(w.number < 100 and w.number % 5 != 4 for w in uses) / 3
        if is_odd(value):
            is_word = any(word.terms(values) == (word.number,) for word in uses[:_VOTERS])
            penalty += _ODD_VALUE if is_word else 1
        return penalty + _VALUED


def _strain(word: Phrase, values: Values) -> float:
    """How far the word is from adding up, whatever the other words do."""
    terms = word.terms(values)
    if terms == (word.stated or (word.number,)):
        return 0
    unstated = _NOT_AS_STATED * bool(word.stated)
    if len(word.morphemes) == 1:
        return unstated + _WRONG_SIMPLE_WORD
    if (price := cost(terms, word.number)) is not None:
        return unstated + 0.02 * price
    if len(terms) <= FEW_TERMS and (price := cost(terms, word.number, COUNTING_BACK)) is not None:
        return unstated + min(_DEVICE + 0.06 * price, 1)
    implies = len(terms) < 3 and cost(terms, word.number, _UNSPOKEN_TENS) is not None
    return unstated + (_IMPLIED if implies else 1)


def _solutions(morpheme: Key, word: Phrase, values: dict[Key, Value | None]) -> Iterator[Value]:
    """The values of one morpheme with which a word adds up."""
    number, others = word.number, word.terms(values | {morpheme: None})
    if len(others) > 2 * FEW_TERMS:
        return
    total = sum(others)
    guesses: set[Value] = {*range(1, 11), 20, number, number - total, total - number}
    guesses.add(number + total)
    for unit in {*others, *(10**power for power in range(1, len(str(number)) + 1))} - {0}:
        guesses |= {unit, number // unit, number - number % unit}
    tried: list[Value] = [*sorted(guess for guess in guesses if isinstance(guess, int)), HALF]
    for guess in tried:
        # In a long word, only a digit or a base can be told from a patch.
        likely = guess in (number, 20, HALF) or is_round(guess)
        if not likely and len(others) > (2 if guess < 100 else 1):
            continue
        if 0 < guess <= 2 * number and _strain(word, values | {morpheme: guess}) < _IMPLIED:
            yield guess


def _length(word: Phrase) -> int:
    return len(word.morphemes)


def _spread(words: Sequence[Phrase], most: int) -> Sequence[Phrase]:
    count = min(len(words), most)
    return [words[index * len(words) // count] for index in range(count)]
