"""Series: words that differ in one morpheme, and whose numbers follow its value."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from numerals.annotation.formula import Value
from numerals.learning.bracketing import MAX_TERMS
from numerals.learning.inventory import Key, Values
from numerals.learning.phrases import WORDS_OF_A_SERIES, Phrase
from numerals.learning.valuation import is_odd

# The morphemes before and after the one that varies.
Frame = tuple[tuple[Key, ...], tuple[Key, ...]]

_MEMBERS_OF_A_RUN, _MEMBERS_OF_A_FULL_RUN = 5, 7


@dataclass(frozen=True)
class Series:
    """`members` holds a word for each value that fills the frame."""

    frame: Frame
    start: Value
    step: Value
    members: dict[Value, Phrase]

    def number(self, value: Value) -> Value:
        return self.start + self.step * value

    def admits(self, value: Value) -> bool:
        """Could the value fill the frame? A plural of ten is not bound to be ten tens."""
        return value < self.step if self.step > 1 else value <= max(self.members) + 1

    def near(self, value: Value) -> Phrase:
        return self.members[min(self.members.keys() - {value}, key=lambda v: (abs(v - value), v))]


class SeriesIndex:
    """The series of one language."""

    def __init__(self, words: Collection[Phrase], values: Values) -> None:
        self.values = values
        # The affixes of simple words would only break up the series, and are passed over.
        single = [(word, terms[0]) for word in words if len(terms := word.terms(values)) == 1]
        affixes = Counter[Key]()
        for word, term in single:
            for morpheme in word.morphemes:
                if values[morpheme] is None:
                    affixes[morpheme] += 1 if term == word.number else -1
        self.affixes = +affixes
        self.slots = {word: list(self._slots(word)) for word in words}
        fillers: dict[Frame, list[tuple[Value, Phrase]]] = defaultdict(list)
        for word, slots in self.slots.items():
            for frame, _, value in slots:
                fillers[frame].append((value, word))
        self.by_frame = {f: _lines(f, p) for f, p in fillers.items() if len(p) >= WORDS_OF_A_SERIES}
        self.members: set[Phrase] = set()
        # How many series each morpheme fills.
        self.filled: Counter[Key] = Counter()
        # The series that count on by ones, by the number that they start from.
        self.runs: dict[Value, Series] = {}
        for (before, _), found in self.by_frame.items():
            for series in found:
                self.members.update(series.members.values())
                self.filled.update(self._core(w)[len(before)] for w in series.members.values())
                if series.step == 1 and len(series.members) >= _MEMBERS_OF_A_RUN:
                    self.runs[series.start] = series
        self.base = math.gcd(*map(int, self.runs))

    def broken(self, word: Phrase) -> list[tuple[Series, Key, Value]]:
        """The series whose frame the word has but not their number, the longest first."""
        broken = [
            (found[0], filler, value)
            for frame, filler, value in self.slots[word]
            if (found := self.by_frame.get(frame))
            and all(series.number(value) != word.number for series in found)
        ]
        return sorted(broken, key=lambda item: -len(item[0].members))

    def binding(self, word: Phrase) -> Iterator[tuple[Series, Value]]:
        """The series that make the word another number, even though it adds up."""
        for series, filler, value in self.broken(word):
            # A morpheme that fills no series, such as "one less", is not bound by this one.
            others = len(series.members.keys() - {value})
            if self.filled[filler] > 1 and others >= WORDS_OF_A_SERIES and series.admits(value):
                yield series, value

    def unlike(self, word: Phrase) -> Phrase | None:
        """A word of the run in which this one should stand, if it alone is built otherwise."""
        number, is_simple = word.number, word.terms(self.values) == (word.number,)
        if number in self.runs or number % 10 == 0 or (number <= 20 and not is_odd(number)):
            return None
        for value in range(1, 20) if is_simple or word not in self.members else ():
            run = self.runs.get(number - value)
            if not run or not run.start or value in run.members:
                continue
            if is_simple:
                # The first numbers after the base are often words of their own.
                if min(run.members) < value < max(run.members) or value < self.base < run.start:
                    return run.near(value)
            elif len(run.members) >= _MEMBERS_OF_A_FULL_RUN and run.admits(value):
                # The same morphemes in another order, or without a linker.
                usual = Counter(run.frame[0] + run.frame[1])
                for (before, after), _, filling in self.slots[word]:
                    own = Counter(before + after)
                    idle = all(self.values[morpheme] is None for morpheme in usual - own)
                    if filling == value and own <= usual and idle and (before, after) != run.frame:
                        return run.near(value)
        return None

    def _core(self, word: Phrase) -> tuple[Key, ...]:
        return tuple([morpheme for morpheme in word.morphemes if morpheme not in self.affixes])

    def _slots(self, word: Phrase) -> Iterator[tuple[Frame, Key, Value]]:
        core = self._core(word)
        for position, morpheme in enumerate(core if len(core) <= MAX_TERMS else ()):
            if (value := self.values[morpheme]) is not None:
                yield (core[:position], core[position + 1 :]), morpheme, value


def _lines(frame: Frame, fillers: list[tuple[Value, Phrase]]) -> list[Series]:
    """The straight lines through at least three of the words, the longest first."""
    free = {(value, word.number): word for value, word in reversed(fillers)}
    lines: Counter[tuple[Value, Value]] = Counter()
    points = sorted(free)
    for position, (value, number) in enumerate(points):
        for later_value, later_number in points[position + 1 : position + 4]:
            rise, run = later_number - number, later_value - value
            if rise and run and rise % run == 0:
                lines[number - rise // run * value, rise // run] += 1
    found: list[Series] = []
    for (start, step), _ in lines.most_common(4):
        members = {v: word for (v, number), word in free.items() if start + step * v == number}
        if len(members) >= WORDS_OF_A_SERIES:
            found.append(Series(frame, start, step, members))
            for value, word in members.items():
                del free[value, word.number]
    return sorted(found, key=lambda series: -len(series.members))
