"""Telling wrong words from right ones, and both from those about which nothing can be said."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from numerals.arithmetic.readings import MAX_TERMS, MAX_TERMS_COUNTING_BACK, Value, is_odd
from numerals.arithmetic.series import MEMBERS_OF_A_RUN, SeriesIndex
from numerals.arithmetic.values import (
    Composition,
    Morpheme,
    Values,
    infer_values,
    lacks_simple_words,
)

_CONFIRMATIONS = 2
_MOST_SLIPS = 2
_WORDS_OF_A_SHAPE = 3


class Doubt(Enum):
    WRONG_SUM = auto()
    OTHER_NUMBER = auto()
    OTHER_SHAPE = auto()
    CANNOT_TELL = auto()


@dataclass(frozen=True)
class Verdict:
    """`model` is a word of the series that speaks against this one, and makes it `expected`."""

    doubt: Doubt
    model: Composition | None = None
    expected: Value | None = None
    unsure: tuple[Morpheme, ...] = ()


def best_judge(words: Sequence[Composition], declared: Values, glossed: Values) -> "Judge":
    """The likeliest values are those that leave the fewest words at fault."""
    judges = [Judge(words, values, declared) for values in infer_values(words, declared, glossed)]
    judge = min(reversed(judges), key=lambda judge: judge.blame)
    faulted = [word for word, v in judge.verdicts.items() if v.doubt is not Doubt.CANNOT_TELL]
    if len(faulted) > _MOST_SLIPS and lacks_simple_words(words) and not (declared or glossed):
        # Nothing anchors the values, so they are likelier to be wrong than all these words.
        for word in faulted:
            judge.verdicts[word] = Verdict(
                Doubt.CANNOT_TELL, unsure=(*dict.fromkeys(word.morphemes),)
            )
    return judge


class Judge:
    """What the words of one language say about each other."""

    def __init__(self, words: Iterable[Composition], values: Values, declared: Values) -> None:
        self.words = dict.fromkeys(words)
        self.declared = declared
        self.values = values
        self.adding_up = {word for word in self.words if word.adds_up(values)}
        self.confirmed = Counter(m for word in self.adding_up for m in set(word.morphemes))
        self.uses = Counter(m for word in self.words for m in set(word.morphemes))
        self.index = SeriesIndex(self.words, values, self._affixes())
        self.shapes = Counter(self._shape(word) for word in self.adding_up)
        self.plain = {word for word in self.adding_up if word.is_plain(values)}
        self.plain_shapes = Counter(self._shape(word) for word in self.plain)
        self.plain_uses = Counter(m for word in self.plain for m in set(word.morphemes))
        self.forms: dict[int, list[Composition]] = defaultdict(list)
        for word in self.words:
            self.forms[word.number].append(word)
        self.highest = max(self.forms, default=0)
        self.verdicts = {word: v for word in self.words if (v := self._verdict(word))}

    @property
    def blame(self) -> float:
        """A simple word is the least likely to be wrong."""
        return sum(
            0.5 if verdict.doubt is Doubt.CANNOT_TELL else 1.9 if len(word.morphemes) == 1 else 1
            for word, verdict in self.verdicts.items()
        )

    def _verdict(self, word: Composition) -> Verdict | None:
        adds_up = word in self.adding_up
        unsure = tuple(m for m in dict.fromkeys(word.morphemes) if self._is_unsure(m, adds_up))
        if adds_up:
            # A value that rests on this word alone proves nothing about it.
            circular = tuple(morpheme for morpheme in unsure if self.confirmed[morpheme] == 1)
            if stranger := self._stranger(word):
                return stranger
            if not circular:
                return self._against_series(word) or self._unmarked(word) or self._misbuilt(word)
            value = self.values[circular[0]]
            if len(unsure) == 1 and is_odd(value) and value != word.number:
                return Verdict(Doubt.WRONG_SUM)
            return Verdict(Doubt.CANNOT_TELL, unsure=circular) if len(word.morphemes) > 1 else None
        if unsure or len(word.terms(self.values)) > MAX_TERMS:
            return Verdict(Doubt.CANNOT_TELL, unsure=unsure)
        implied = self._implies_a_number(word)
        broken = [
            item for item in self.index.broken(word) if not implied or item[0].admits(item[1])
        ]
        if broken:
            series, value = broken[0]
            return Verdict(Doubt.WRONG_SUM, series.nearest(value), series.number(value))
        if implied:
            return None
        is_long = len(word.terms(self.values)) > MAX_TERMS_COUNTING_BACK
        return Verdict(Doubt.CANNOT_TELL if is_long else Doubt.WRONG_SUM)

    def _is_unsure(self, morpheme: Morpheme, counting_this_word: bool) -> bool:
        """One other word is evidence enough for a linker, or if it is the morpheme on its own."""
        value = self.values[morpheme]
        direct = value is None or Composition(int(value), (morpheme,)) in self.words
        others = self.confirmed[morpheme] - counting_this_word
        return morpheme not in self.declared and others < (1 if direct else _CONFIRMATIONS)

    def _implies_a_number(self, word: Composition) -> bool:
        """Words may all fail alike and yet be right, as where "two three" is 23."""
        multiplies = any(series.step > 1 for series in self.index.followed(word))
        # An ending that is idle in some words may make tens of digits in others.
        if multiplies and len(word.terms(self.values)) == 1 < len(word.morphemes):
            return True
        if self.shapes[self._shape(word)] >= _WORDS_OF_A_SHAPE or not self.index.includes(word):
            return False
        return multiplies or any(
            self.values[m] is None and 3 * self.confirmed[m] < 2 * self.uses[m]
            for m in word.morphemes
        )

    def _against_series(self, word: Composition) -> Verdict | None:
        """The word for 32 adds up to 23 as well, but not in the way of this language."""
        for series, value in self.index.broken(word):
            # A morpheme that fills no series, such as "one less", is not bound by this one.
            bound = self.index.regular[self.index.filler(word, series)] >= _CONFIRMATIONS
            # Beyond the list, it is not known how the language tells the two numbers apart.
            listed = series.number(value) <= self.highest or word not in self.plain
            others = len(series.members.keys() - {value})
            if bound and listed and series.admits(value) and others >= 3:
                return Verdict(Doubt.OTHER_NUMBER, series.nearest(value), series.number(value))
        return None

    def _unmarked(self, word: Composition) -> Verdict | None:
        """A word that adds up only by counting back, with nothing in it that says so."""
        if word in self.plain:
            return None
        if any(2 * self.plain_uses[m] < self.confirmed[m] for m in word.morphemes):
            return None
        shape = self._shape(word)
        plain = self.plain_shapes[shape]
        if self.shapes[shape] - plain >= max(plain, 2):
            return None
        # "Sixty nineteen" counts on in the series of "sixty one".
        if any(len(series.members) >= MEMBERS_OF_A_RUN for series in self.index.followed(word)):
            return None
        return Verdict(Doubt.WRONG_SUM if plain else Doubt.CANNOT_TELL)

    def _stranger(self, word: Composition) -> Verdict | None:
        """A simple word where its neighbours are all compounds."""
        is_round = word.number <= 20 and not is_odd(word.number)
        if is_round or word.terms(self.values) != (word.number,):
            return None
        if sum(self.confirmed[morpheme] < _WORDS_OF_A_SHAPE for morpheme in word.morphemes) > 1:
            return None
        for value in range(1, 20) if len(self.forms[word.number]) == 1 else ():
            series = self.index.runs.get(word.number - value)
            if series and series.start and value not in series.members:
                # The first numbers after the base are often words of their own.
                inside = min(series.members) < value < max(series.members)
                later = value < self.index.base < series.start
                if (inside or later) and word.number not in self.index.runs and word.number % 10:
                    return Verdict(Doubt.OTHER_SHAPE, series.nearest(value))
        return None

    def _misbuilt(self, word: Composition) -> Verdict | None:
        """The only word of its decade with its parts the other way round, or without a linker."""
        if len(self.forms[word.number]) > 1 or self.index.includes(word):
            return None
        for (before, after), value in self.index.frames(word):
            series = self.index.full_series.get(
                (self.index.bag(before + after), word.number - value)
            )
            if series and series.step == 1 and value < series.start and series.admits(value):
                usual = Counter(series.frame[0] + series.frame[1])
                if Counter(before + after) <= usual and value not in series.members:
                    return Verdict(Doubt.OTHER_SHAPE, series.nearest(value))
        return None

    def _affixes(self) -> set[Morpheme]:
        """Morphemes that stand in simple words, and add nothing there or elsewhere."""
        return {
            morpheme
            for word in self.adding_up
            if len(word.terms(self.values)) == 1
            for morpheme in word.morphemes
            if self.values[morpheme] is None
            and self.confirmed[morpheme] >= 0.8 * self.uses[morpheme]
        }

    def _shape(self, word: Composition) -> Hashable:
        """The word with its smaller terms blanked: `_ ten and _`."""
        largest = max(word.terms(self.values), default=None)
        core = self.index.core(word)
        kept = (None, largest) if len(core) > 1 else (None,)
        return tuple([m if self.values[m] in kept else None for m in core])
