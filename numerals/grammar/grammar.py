"""The grammar of one language's numerals. Everything in it is read off the analysed words."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from numerals.annotation import Sounds
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Value
from numerals.grammar.bases import bases_of


class Word(NamedTuple):
    entry: Entry
    analysis: Analysis


@dataclass(frozen=True)
class Morpheme:
    """`value` is None for a linker or an affix. Each allomorph has the numbers that use it."""

    cognate: int
    gloss: str
    underlying: Sounds
    value: Value | None
    allomorphs: Mapping[Sounds, tuple[int, ...]]


@dataclass(frozen=True, eq=False)
class Grammar:
    """`analyses` has an item for each entry, in order."""

    entries: tuple[Entry, ...]
    analyses: tuple[Analysis, ...]

    @cached_property
    def words(self) -> tuple[Word, ...]:
        """The attested words by number, and a number's variants in the order of the list."""
        words = map(Word, self.entries, self.analyses)
        attested = (word for word in words if not word.entry.predicted)
        return tuple(sorted(attested, key=lambda word: word.entry.number))

    @cached_property
    def morphemes(self) -> tuple[Morpheme, ...]:
        """By value; those without one come last."""
        labels: dict[int, tuple[str, Sounds]] = {}
        values: dict[int, Counter[Value | None]] = defaultdict(Counter)
        uses: dict[int, dict[Sounds, dict[int, None]]] = defaultdict(lambda: defaultdict(dict))
        for entry, analysis in self.words:
            word = analysis.annotation
            layers = zip(word.morphs, word.cognates, word.glosses, analysis.values, strict=True)
            for morph, cognate, gloss, value in layers:
                labels.setdefault(cognate, (gloss, morph.underlying))
                values[cognate][value] += 1
                uses[cognate][morph.surface][entry.number] = None
        morphemes = (
            Morpheme(
                cognate,
                *label,
                values[cognate].most_common(1)[0][0],
                {morph: tuple(numbers) for morph, numbers in uses[cognate].items()},
            )
            for cognate, label in labels.items()
        )
        return tuple(sorted(morphemes, key=lambda m: (m.value is None, m.value or 0, m.cognate)))

    @cached_property
    def bases(self) -> tuple[int, ...]:
        return bases_of([word.analysis.formula for word in self.words])
