"""Group pieces into morphemes, each with one ID, one gloss and one underlying form."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from numerals.annotation import NO_COGNATE, Annotation, Morph, Sound, Sounds
from numerals.annotation.numbers import english_name
from numerals.grammar.sounds import Alphabet
from numerals.grammar.trees import Piece
from numerals.limits import MAX_NUMBER

ALLOMORPH = 3.0


class Morpheme(NamedTuple):
    cognate: int
    gloss: str
    underlying: Sounds


class Lexicon:
    """The morphemes of a language. It grows with each new piece that it is asked for."""

    def __init__(self, alphabet: Alphabet, known: Iterable[Annotation], allomorphy: bool) -> None:
        self.alphabet = alphabet
        self._allomorphy = allomorphy
        self._entries: dict[Piece, tuple[Morph, Morpheme]] = {}
        self._by_value: dict[int | None, list[tuple[Sounds, Morpheme]]] = defaultdict(list)
        self._glosses: set[str] = set()
        self._last_cognate = 0
        for annotation in known:
            self._glosses.update(annotation.glosses)
            self._last_cognate = max((self._last_cognate, *annotation.cognates))

    def adopt(self, piece: Piece, morph: Morph, cognate: int, gloss: str) -> None:
        """Take over the user's analysis of a piece."""
        if cognate != NO_COGNATE and piece not in self._entries:
            self._enter(piece, morph, Morpheme(cognate, gloss, morph.underlying))

    def annotate(self, pieces: Iterable[Piece]) -> Annotation:
        entries = [self.look_up(piece) for piece in pieces]
        return Annotation(
            tuple([morph for morph, _ in entries]),
            tuple([morpheme.cognate for _, morpheme in entries]),
            tuple([morpheme.gloss for _, morpheme in entries]),
        )

    def look_up(self, piece: Piece) -> tuple[Morph, Morpheme]:
        if piece not in self._entries:
            morpheme = self._nearest(piece) or self._coin(piece)
            self._enter(piece, self._aligned(piece.sounds, morpheme.underlying), morpheme)
        return self._entries[piece]

    def _enter(self, piece: Piece, morph: Morph, morpheme: Morpheme) -> None:
        self._entries[piece] = morph, morpheme
        self._by_value[piece.value].append((piece.sounds, morpheme))

    def _nearest(self, piece: Piece) -> Morpheme | None:
        if not self._allomorphy:
            return None
        scored = [
            (self.alphabet.align(form, piece.sounds)[0], morpheme)
            for form, morpheme in self._by_value[piece.value][:40]
        ]
        odds, morpheme = max(scored, default=(0.0, None))
        return morpheme if odds > ALLOMORPH else None

    def _coin(self, piece: Piece) -> Morpheme:
        if piece.value is None:
            name = "LINK"
        elif 0 <= piece.value <= MAX_NUMBER:
            name = english_name(piece.value).replace(" ", "_")
        else:
            name = str(piece.value)
        gloss, count = name, 1
        while gloss in self._glosses:
            count += 1
            gloss = f"{name}{count}"
        self._glosses.add(gloss)
        self._last_cognate += 1
        return Morpheme(self._last_cognate, gloss, piece.sounds)

    def _aligned(self, surface: Sounds, underlying: Sounds) -> Morph:
        if surface == underlying:
            return Morph(tuple(map(_plain, surface)))
        sounds, position = [], 0
        for sound, origin in zip(surface, self.alphabet.align(underlying, surface)[1], strict=True):
            if origin < 0:
                sounds.append(Sound.aligned(sound, ""))
            else:
                sounds += [Sound.aligned("", lost) for lost in underlying[position:origin]]
                sounds.append(Sound.aligned(sound, underlying[origin]))
                position = origin + 1
        sounds += [Sound.aligned("", lost) for lost in underlying[position:]]
        return Morph(tuple(sounds))


def _plain(sound: str) -> Sound:
    return Sound.aligned(sound, sound)
