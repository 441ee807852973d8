"""The forms that a part may copy: whole words, their stems, and the bound forms found so far."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from numerals.annotation import Sounds
from numerals.grammar.arithmetic import Kind
from numerals.grammar.arrays import Floats, Ints
from numerals.grammar.copying import copy_odds
from numerals.grammar.sounds import Alphabet
from numerals.grammar.words import Key, Parse, Word
from numerals.limits import MAX_NUMBER

# The weight of a number's stems and of its bound forms, where its words have 1.
STEM, BOUND = 0.4, 0.03
# Further forms of a number add time and nothing else.
_FORMS_A_NUMBER = 24
_SHARED = -1


class Sources:
    def __init__(self, words: Sequence[Word], parses: Sequence[Parse], alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self._indices = {word.key: index for index, word in enumerate(words)}
        ranked = sorted(self._weighed(words, parses), key=lambda s: (s[0], -s[3], s[1]))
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

    def _weighed(
        self, words: Sequence[Word], parses: Sequence[Parse]
    ) -> Iterator[tuple[int, Sounds, int, float]]:
        """Each source with the index of the one word that it comes from, and its weight."""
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
