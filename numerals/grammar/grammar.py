"""The grammar of one language's numerals. Everything in it is read off the analysed words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from numerals.annotation import Sounds
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Formula, Value
from numerals.grammar.bases import bases_of
from numerals.grammar.composition import Composer
from numerals.grammar.description import Description, description_of
from numerals.grammar.doubt import Evidence
from numerals.grammar.induction import induce
from numerals.grammar.notation import Notation, in_sounds, in_spelling
from numerals.grammar.rbnf import rbnf
from numerals.grammar.reading import Reader
from numerals.phonology.spelling import spell

# The share of its confidence that a reading keeps if the rules would say the number otherwise.
_OTHERWISE_SAID = 0.5


class Word(NamedTuple):
    entry: Entry
    analysis: Analysis


@dataclass(frozen=True)
class Spellout:
    """A number with its word. `confidence` estimates the chance that the two belong together."""

    number: int
    form: str
    formula: Formula
    confidence: float
    attested: bool


@dataclass(frozen=True)
class Morpheme:
    """`value` is None for a linker or an affix. Each allomorph has the numbers that use it."""

    cognate: int
    gloss: str
    underlying: Sounds
    value: Value | None
    allomorphs: Mapping[Sounds, tuple[int, ...]]


class Speaker:
    """The rules of one notation, with all that is worked out from them on demand."""

    def __init__(
        self, notation: Notation, analyses: Mapping[int, Analysis], bases: Iterable[int]
    ) -> None:
        self.notation = notation
        self._analyses = {number: analyses[number] for number in notation.words}
        formulas = {number: analysis.formula for number, analysis in self._analyses.items()}
        self.rules = induce(notation.words, formulas, bases, notation.vowels)

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.rules)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.rules, self.notation)

    @cached_property
    def composer(self) -> Composer:
        return Composer(self.rules, self._analyses)


@dataclass(frozen=True, eq=False, repr=False)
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

    def say(self, number: int) -> str | None:
        """The word for a number as the list spells it; None if the list gives no way to say it."""
        speaker = self.spelling
        word = speaker.rules.say(number)
        return word and speaker.notation.form(word)

    def read(self, word: str) -> int | None:
        """The number that a word means, in spelling or in sounds; None if it is no numeral."""
        numbers = self.spelling.reader.numbers(word) or self.speech.reader.numbers(word)
        return numbers[0] if numbers else None

    def spellout(self, number: int) -> Spellout | None:
        """What `say` gives, with its arithmetic and how sure it is."""
        form = self.say(number)
        return self._spellout(self.spelling, number, form) if form else None

    def reading(self, word: str) -> Spellout | None:
        """What `read` gives. A word is less sure if it is ambiguous, or not as the rules say it."""
        speaker = self.spelling if self.spelling.reader.numbers(word) else self.speech
        if not (numbers := speaker.reader.numbers(word)):
            return None
        closeness = [speaker.reader.closeness(word, number) for number in numbers]
        found = self._spellout(speaker, numbers[0], word)
        share = (1 if closeness[0] else _OTHERWISE_SAID) / closeness.count(closeness[0])
        attested = found.attested and closeness[0] > 0
        return replace(found, confidence=found.confidence * share, attested=attested)

    def word(self, number: int) -> Word | None:
        """The attested word for a number, or else a predicted one with its sounds and morphs."""
        if number in self._first_words:
            return self._first_words[number]
        if not (sounds := self.sounds(number)):
            return None
        form = self.spelling.notation.form(self.spelling.rules.operand(number) or "")
        confidence = self.speech.evidence.confidence(number)
        if form and self.speech is not self.spelling:
            confidence = min(confidence, self.spelling.evidence.confidence(number))
        entry = Entry(sounds, number, form=form or "".join(sounds), predicted=True)
        return Word(entry, self.speech.composer.analysis(number, sounds, confidence))

    def sounds(self, number: int) -> Sounds:
        """Those of the word for a number; none if it cannot be said."""
        if number in self._first_words:
            return self._first_words[number].entry.sounds
        word = self.speech.rules.operand(number) or ""
        if self.speech is self.spelling and self._is_written:
            return spell(word).sounds
        return self.speech.notation.sounds_of(word)

    @cached_property
    def description(self) -> Description:
        return description_of(self, self.spelling.rules, self.spelling.notation)

    def rbnf(self) -> str:
        """Rules for ICU, whose entry point is `%spellout-numbering`."""
        return rbnf(self.spelling.rules, self.spelling.notation)

    def __repr__(self) -> str:
        return f"<Grammar of {len(self.words)} words>"

    def __str__(self) -> str:
        return str(self.description)

    @cached_property
    def spelling(self) -> Speaker:
        """The rules for the written words; for the sounds, if the list has only those."""
        entries = [word.entry for word in self.words]
        return self._speaker(in_spelling(entries) if self._is_written else in_sounds(entries, True))

    @cached_property
    def speech(self) -> Speaker:
        """The rules for the sounds, which are those for the spelling if that gives the sounds."""
        entries = [word.entry for word in self.words]
        if not self._is_written or all(spell(e.form).sounds == e.sounds for e in entries):
            return self.spelling
        return self._speaker(in_sounds(entries, False))

    @cached_property
    def _is_written(self) -> bool:
        return 2 * sum(bool(word.entry.form) for word in self.words) > len(self.words)

    @cached_property
    def _first_words(self) -> dict[int, Word]:
        return {word.entry.number: word for word in reversed(self.words)}

    def _speaker(self, notation: Notation) -> Speaker:
        analyses = {number: word.analysis for number, word in self._first_words.items()}
        return Speaker(notation, analyses, self.bases)

    def _spellout(self, speaker: Speaker, number: int, form: str) -> Spellout:
        formula, confidence = speaker.composer.formula(number), speaker.evidence.confidence(number)
        return Spellout(number, form, formula, confidence, number in speaker.rules.words)
