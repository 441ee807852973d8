"""The values and formulas of the words that the user annotated."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from numerals.annotation import NO_COGNATE, Annotation, Level, Sounds
from numerals.annotation.analysis import Entry
from numerals.annotation.formula import Formula, Operation, Term
from numerals.annotation.numbers import glossed_number
from numerals.arithmetic import values as inference
from numerals.learning.assembly import assemble
from numerals.learning.pieces import Piece, Role, Tree
from numerals.learning.words import Key

Values = tuple[int | None, ...]


class Example(NamedTuple):
    number: int
    sounds: Sounds
    annotation: Annotation

    @property
    def key(self) -> Key:
        return self.number, self.sounds

    @property
    def morphemes(self) -> tuple[Hashable, ...]:
        """A name for each morpheme: its ID, or its underlying form where it has none."""
        morphs = self.annotation.morphs
        cognates = self.annotation.cognates or (NO_COGNATE,) * len(morphs)
        return tuple([c or morph.underlying for c, morph in zip(cognates, morphs, strict=True)])


def examples_among(entries: Iterable[Entry]) -> list[Example]:
    """The distinct annotated entries, in an order of their own."""
    return sorted(
        {Example(entry.number, entry.sounds, entry.known) for entry in entries if entry.known},
        key=lambda e: (e.key, e.annotation.tokens, e.annotation.cognates, e.annotation.glosses),
    )


def interpret(
    examples: Sequence[Example], guesses: Mapping[Key, Tree], words: int
) -> dict[Example, Tree]:
    """A tree for each example, with the user's morphs as its pieces.

    One morpheme has one value wherever that adds up. `guesses` are the model's own trees for the
    examples, and `words` is the length of the whole list.
    """
    own = {example: _overlaid(example, guesses[example.key]) for example in examples}
    stated = _stated(examples)
    lexicons = [{**_voted(own), **stated}]
    # The numbers alone settle the values better than sounds do, but only in a list of many words.
    if 2 * len(examples) > words:
        sums = [inference.Composition(example.number, example.morphemes) for example in examples]
        *_, inferred = inference.infer_values(sums, stated, {})
        lexicons.insert(0, {m: value for m, value in inferred.items() if isinstance(value, int)})
    trees = {}
    for example in examples:
        readings = [tuple(map(lexicon.get, example.morphemes)) for lexicon in lexicons]
        values, formula = _first_sum(example, [*readings, own[example]], guesses[example.key])
        pieces = [
            Piece(sounds, value, Role.LINK if value is None else Role.NUMBER)
            for sounds, value in zip(example.annotation.pieces(Level.SURFACE), values, strict=True)
        ]
        trees[example] = Tree(tuple(pieces), formula, 1.0)
    return trees


def _first_sum(example: Example, readings: Sequence[Values], guess: Tree) -> tuple[Values, Formula]:
    """The first reading that adds up; failing that, the longest morph stands for the number."""
    number, morphs = example.number, example.annotation.morphs
    for implied, values in product((False, True), readings) if len(morphs) > 1 else ():
        terms = tuple([value for value in values if value is not None])
        if terms == guess.formula.parts and (
            implied or all(t.spoken for t in guess.formula.terms())
        ):
            return values, guess.formula
        if formula := assemble(number, terms, implied):
            return values, formula
    stem = max(range(len(morphs)), key=lambda index: len(morphs[index].surface))
    return tuple([number if i == stem else None for i in range(len(morphs))]), Term(number)


def _overlaid(example: Example, guess: Tree) -> Values:
    """Give each morph the value of the largest part of the guessed formula that lies in it."""
    spans = _spans(example.annotation.pieces(Level.SURFACE))
    homes = []
    guessed = _spans(piece.sounds for piece in guess.pieces)
    for value, (start, end) in zip(guess.values, guessed, strict=True):
        if value is not None:
            overlaps = [min(end, b) - max(start, a) for a, b in spans]
            homes.append(overlaps.index(max(overlaps)))
    values: list[int | None] = [None] * len(spans)

    def place(formula: Formula, morphs: Sequence[int]) -> None:
        if isinstance(formula, Operation) and (len(set(morphs)) > 1 or len(morphs) == 1):
            first, second = formula.operands
            place(first, morphs[: len(first.parts)])
            place(second, morphs[len(first.parts) :])
        elif morphs:
            values[morphs[0]] = formula.value

    place(guess.formula, homes)
    return tuple(values)


def _voted(readings: Mapping[Example, Values]) -> dict[Hashable, int | None]:
    votes: dict[Hashable, Counter[int | None]] = defaultdict(Counter)
    for example, values in readings.items():
        for morpheme, value in zip(example.morphemes, values, strict=True):
            votes[morpheme][value] += 1
    return {morpheme: counts.most_common(1)[0][0] for morpheme, counts in votes.items()}


def _stated(examples: Sequence[Example]) -> dict[Hashable, int | None]:
    """The values that glosses such as `three` or `ten2` name, and those of whole words."""
    stated: dict[Hashable, int | None] = {}
    for example in examples:
        for morpheme, gloss in zip(example.morphemes, example.annotation.glosses, strict=False):
            if value := glossed_number(gloss):
                stated[morpheme] = value
    for example in reversed(examples):
        if len(example.morphemes) == 1:
            stated[example.morphemes[0]] = example.number
    return stated


def _spans(pieces: Iterable[Sounds]) -> list[tuple[int, int]]:
    return list(pairwise(accumulate(map(len, pieces), initial=0)))
