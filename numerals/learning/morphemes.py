"""Group pieces into morphemes, each with one ID, one gloss and one underlying form."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from numerals.annotation import NO_COGNATE, NO_GLOSS, Annotation, Morph, Sound, Sounds
from numerals.annotation.numbers import english_name
from numerals.learning.alphabet import RESEMBLES, Alphabet
from numerals.learning.known import Example
from numerals.learning.pieces import Piece, Tree
from numerals.learning.words import Key
from numerals.limits import MAX_NUMBER

_MOST_COMPARED = 40


class Morpheme(NamedTuple):
    cognate: int
    gloss: str
    underlying: Sounds


class Lexicon:
    """The morphemes of a language. Those of the user come first, and are never changed."""

    def __init__(
        self,
        alphabet: Alphabet,
        examples: Mapping[Example, Tree],
        trees: Mapping[Key, Tree],
    ) -> None:
        self._alphabet = alphabet
        self._entries: dict[Piece, tuple[Morph, Morpheme]] = {}
        # The allomorphs under each value, or under None for morphs that have none.
        self._allomorphs: dict[Hashable, dict[Sounds, tuple[Morph, Morpheme]]] = defaultdict(dict)
        annotations = [example.annotation for example in examples]
        self._glosses = {gloss for annotation in annotations for gloss in annotation.glosses}
        self._cognates = {cognate for annotation in annotations for cognate in annotation.cognates}
        self._last_cognate = NO_COGNATE
        self._adopt(examples)
        counts = Counter(piece for tree in trees.values() for piece in tree.pieces)

        def rank(piece: Piece) -> tuple[bool, int, bool, int, Piece]:
            """The first allomorph becomes the underlying form: the word, or else the commonest."""
            value = piece.value or 0
            return (
                piece.value is None,
                value,
                (value, piece.sounds) not in trees,
                -counts[piece],
                piece,
            )

        for piece in sorted(counts, key=rank):
            self._allomorphs[piece.value].setdefault(piece.sounds, self._look_up(piece))

    def annotate(self, tree: Tree) -> Annotation:
        entries = [self._look_up(piece) for piece in tree.pieces]
        return Annotation(
            tuple([morph for morph, _ in entries]),
            tuple([morpheme.cognate for _, morpheme in entries]),
            tuple([morpheme.gloss for _, morpheme in entries]),
        )

    def _adopt(self, examples: Mapping[Example, Tree]) -> None:
        """Enter the user's morphs. One without an ID keeps its underlying form under a new ID."""
        unlabelled, citations = [], []
        by_form: dict[tuple[int | None, Sounds], Morpheme] = {}
        for example, tree in examples.items():
            word = example.annotation
            layers = zip_longest(word.morphs, tree.pieces, word.cognates, word.glosses)
            for morph, piece, cognate, gloss in layers:
                if cognate:
                    morpheme = Morpheme(cognate, gloss or NO_GLOSS, morph.underlying)
                    by_form.setdefault((piece.value, morph.underlying), morpheme)
                    self._allomorphs[piece.value].setdefault(morph.surface, (morph, morpheme))
                    plain = self._aligned(morph.underlying, morph.underlying), morpheme
                    citations.append((piece.value, morph.underlying, plain))
                else:
                    unlabelled.append((morph, piece))
        for value, underlying, entry in citations:
            self._allomorphs[value].setdefault(underlying, entry)
        for morph, piece in unlabelled:
            key = piece.value, morph.underlying
            if morph.surface not in self._allomorphs[piece.value]:
                by_form[key] = by_form.get(key) or self._coin(
                    piece._replace(sounds=morph.underlying)
                )
                self._allomorphs[piece.value][morph.surface] = morph, by_form[key]

    def _look_up(self, piece: Piece) -> tuple[Morph, Morpheme]:
        if piece not in self._entries:
            entry = self._allomorphs[piece.value].get(piece.sounds)
            if not entry:
                morpheme = self._nearest(piece) or self._coin(piece)
                entry = self._aligned(piece.sounds, morpheme.underlying), morpheme
            self._entries[piece] = entry
        return self._entries[piece]

    def _nearest(self, piece: Piece) -> Morpheme | None:
        """The morpheme of the same value with the most similar allomorph, if any is similar."""
        best, nearest, align = RESEMBLES, None, self._alphabet.align
        for form, (_, morpheme) in list(self._allomorphs[piece.value].items())[:_MOST_COMPARED]:
            # Either may be the fuller form.
            odds = max(align(form, piece.sounds)[0], align(piece.sounds, form)[0])
            if odds > best:
                best, nearest = odds, morpheme
        return nearest

    def _coin(self, piece: Piece) -> Morpheme:
        name = str(piece.role or piece.value)
        if piece.value is not None and 0 <= piece.value <= MAX_NUMBER:
            name = english_name(piece.value).replace(" ", "_")
        gloss, count = name, 1
        while gloss in self._glosses:
            count += 1
            gloss = f"{name}{count}"
        self._glosses.add(gloss)
        self._last_cognate += 1
        while self._last_cognate in self._cognates:
            self._last_cognate += 1
        return Morpheme(self._last_cognate, gloss, piece.sounds)

    def _aligned(self, surface: Sounds, underlying: Sounds) -> Morph:
        if surface == underlying:
            return Morph(tuple([_sound(sound, sound) for sound in surface]))
        sounds, position = [], 0
        origins = self._alphabet.align(underlying, surface)[1]
        for sound, origin in zip(surface, origins, strict=True):
            if origin < 0:
                sounds.append(_sound(sound, ""))
            else:
                sounds += [_sound("", lost) for lost in underlying[position:origin]]
                sounds.append(_sound(sound, underlying[origin]))
                position = origin + 1
        sounds += [_sound("", lost) for lost in underlying[position:]]
        return Morph(tuple(sounds))


_sound = lru_cache(maxsize=2**14)(Sound.aligned)
