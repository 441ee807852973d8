"""Series: words that differ in one morpheme, and whose numbers follow its value."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass

from numerals.arithmetic.readings import MAX_TERMS, Value
from numerals.arithmetic.values import Composition, Morpheme, Values

# The morphemes before and after the one that varies.
Frame = tuple[tuple[Morpheme, ...], tuple[Morpheme, ...]]

_FEWEST_MEMBERS = 3
MEMBERS_OF_A_RUN = 5
_MEMBERS_OF_A_FULL_SERIES = 7


@dataclass(frozen=True)
class Series:
    """`members` holds a word for each value that fills the frame."""

    frame: Frame
    start: Value
    step: Value
    members: dict[Value, Composition]

    def number(self, value: Value) -> Value:
        return self.start + self.step * value

    def admits(self, value: Value) -> bool:
        """Could the value fill the frame? A plural of ten is not bound to be ten tens."""
        return value < self.step if self.step > 1 else value <= max(self.members) + 1

    def nearest(self, value: Value) -> Composition:
        return self.members[min(self.members.keys() - {value}, key=lambda v: (abs(v - value), v))]


class SeriesIndex:
    """`ignored` are the affixes that would only break up the series."""

    def __init__(
        self, words: Iterable[Composition], values: Values, ignored: Collection[Morpheme]
    ) -> None:
        self.values, self.ignored = values, ignored
        fillers: dict[Frame, dict[tuple[Value, int], Composition]] = defaultdict(dict)
        for word in words:
            for frame, value in self.frames(word):
                fillers[frame].setdefault((value, word.number), word)
        self.by_frame = {
            frame: found
            for frame, points in fillers.items()
            if len(points) >= _FEWEST_MEMBERS and (found := _series(frame, points))
        }
        # How many series each morpheme fills.
        self.regular: Counter[Morpheme] = Counter()
        # The series that count on by ones, by the number that they start from.
        self.runs: dict[Value, Series] = {}
        self.full_series: dict[Hashable, Series] = {}
        self._stems: set[Hashable] = set()
        for (before, after), found in self.by_frame.items():
            for series in found:
                self.regular.update(self.filler(word, series) for word in series.members.values())
                self._stems.update((self.bag(part), series.start) for part in (before, after))
                if series.step == 1 and len(series.members) >= MEMBERS_OF_A_RUN:
                    self.runs[series.start] = series
                if len(series.members) >= _MEMBERS_OF_A_FULL_SERIES:
                    self.full_series[self.bag(before + after), series.start] = series
        self.base = math.gcd(*map(int, self.runs))

    def bag(self, morphemes: Iterable[Morpheme]) -> Hashable:
        """The morphemes that have a value, in no order."""
        return frozenset(Counter(m for m in morphemes if self.values[m] is not None).items())

    def includes(self, word: Composition) -> bool:
        """As a member of a series, or as the round number on which the members build."""
        return bool(self.followed(word)) or (self.bag(word.morphemes), word.number) in self._stems

    def core(self, word: Composition) -> tuple[Morpheme, ...]:
        return tuple([morpheme for morpheme in word.morphemes if morpheme not in self.ignored])

    def frames(self, word: Composition) -> Iterator[tuple[Frame, Value]]:
        core = self.core(word)
        for position, morpheme in enumerate(core if len(core) <= 3 * MAX_TERMS else ()):
            if (value := self.values[morpheme]) is not None:
                yield (core[:position], core[position + 1 :]), value

    def filler(self, word: Composition, series: Series) -> Morpheme:
        return self.core(word)[len(series.frame[0])]

    def followed(self, word: Composition) -> list[Series]:
        return [
            series
            for frame, value in self.frames(word)
            for series in self.by_frame.get(frame, ())
            if series.number(value) == word.number
        ]

    def broken(self, word: Composition) -> list[tuple[Series, Value]]:
        """The series whose shape the word has but not their number, longest first."""
        broken = [
            (found[0], value)
            for frame, value in self.frames(word)
            if (found := self.by_frame.get(frame))
            and all(series.number(value) != word.number for series in found)
        ]
        return sorted(broken, key=lambda item: -len(item[0].members))


def _series(frame: Frame, points: dict[tuple[Value, int], Composition]) -> list[Series]:
    """The straight lines through at least three of the points, longest first."""
    lines: Counter[tuple[Value, Value]] = Counter()
    ordered = sorted(points)
    for position, (value, number) in enumerate(ordered):
        for later_value, later_number in ordered[position + 1 : position + 4]:
            rise, run = later_number - number, later_value - value
            if rise and run and rise % run == 0:
                lines[number - rise // run * value, rise // run] += 1
    found: list[Series] = []
    free = dict(points)
    for (start, step), _ in lines.most_common(4):
        members = {v: word for (v, number), word in free.items() if start + step * v == number}
        if len(members) >= _FEWEST_MEMBERS:
            found.append(Series(frame, start, step, members))
            for value, word in members.items():
                del free[value, word.number]
    return sorted(found, key=lambda series: -len(series.members))
