"""The forms that a part may copy: words, their stems, and what earlier parses found or suggest."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from numerals.annotation import Sounds
from numerals.arrays import Floats, Ints
from numerals.learning.alphabet import Alphabet
from numerals.learning.constructions import Kind
from numerals.learning.copying import copy_odds
from numerals.learning.words import Key, Parse, Word
from numerals.limits import MAX_NUMBER

# The weight of a number's stems, of its bound forms and of a guess at it, where its words have 1.
STEM, BOUND, EXPECTED = 0.4, 0.03, 0.4
# Further forms of a number add time and nothing else.
_FORMS_A_NUMBER = 24
_SHARED = -1

# A value, its form, the index of the one word that it comes from, and its weight.
Source = tuple[int, Sounds, int, float]


class Sources:
    def __init__(self, words: Sequence[Word], parses: Sequence[Parse], alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self._indices = {word.key: index for index, word in enumerate(words)}
        found = (*self._weighed(words, parses), *_expected_products(words, parses))
        ranked = sorted(found, key=lambda source: (source[0], -source[3], source[1]))
        ranks: Counter[int] = Counter()
        kept = []
        for source in ranked:
            ranks[source[0]] += 1
            if 0 < source[0] <= MAX_NUMBER and ranks[source[0]] <= _FORMS_A_NUMBER:
                kept.append(source)
        values, forms, owners, weights = zip(*kept, strict=True) if kept else ((),) * 4
        self._codes, ends = alphabet.concatenate(forms)
        self._table = np.array([values, ends[:-1], ends[1:], owners], np.int64)
        self._weights = np.array(weights, np.float64)

    def copies(self, word: Word, values: Ints) -> Floats:
        """The odds that each span of a word copies a form of each value."""
        alphabet = self._alphabet
        odds: Floats = copy_odds(
            alphabet.encode(word.sounds),
            self._indices.get(word.key, len(self._indices)),
            values,
            self._table,
            self._weights,
            self._codes,
            alphabet.likeness,
            alphabet.edits,
        )
        return odds

    def _weighed(self, words: Sequence[Word], parses: Sequence[Parse]) -> Iterator[Source]:
        variants = Counter(word.number for word in words)
        for index, word in enumerate(words):
            yield word.number, word.sounds, index, 1 / variants[word.number]
        users: dict[Key, list[int]] = defaultdict(list)
        uses: Counter[int] = Counter()
        for index, parse in enumerate(parses):
            for value, form in parse.parts:
                if form and value != parse.word.number:
                    users[value, form].append(index)
                    uses[value] += 1
                elif parse.kind == Kind.ATOM and form != parse.word.sounds:
                    yield value, form, index, STEM / variants[value]
        for (value, form), indices in users.items():
            if (value, form) not in self._indices:
                owner = indices[0] if len(indices) == 1 else _SHARED
                yield value, form, owner, BOUND * len(indices) / uses[value]


def _expected_products(words: Sequence[Word], parses: Sequence[Parse]) -> Iterator[Source]:
    """A guess at each multiple of a base that the list lacks: 40 for the sake of 45."""
    forms = {word.number: word.sounds for word in words}
    patterns: dict[int, Counter[tuple[Sounds, Sounds, bool]]] = defaultdict(Counter)
    for parse in parses:
        kind, base, _, _, head_first = parse.construction
        if kind == Kind.PRODUCT and base >= 10:
            patterns[base][parse.head, parse.linker, head_first] += 1
    for base, counts in patterns.items():
        [((head, linker, head_first), _)] = counts.most_common(1)
        for factor in range(2, 10):
            if factor in forms and factor * base not in forms:
                first, second = (head, forms[factor]) if head_first else (forms[factor], head)
                yield factor * base, first + linker + second, _SHARED, EXPECTED
