"""The annotation that segmenters are scored against. They are never handed these values."""

import hashlib
from dataclasses import dataclass

from numerals.annotation import Corpus, Level, Sounds, System
from numerals.segment.base import boundaries
from numerals.text import nfc


@dataclass(frozen=True, slots=True)
class GoldWord:
    number: int | None
    sounds: Sounds
    pieces: tuple[Sounds, ...]
    cuts: frozenset[int]
    cognates: tuple[int, ...]


def gold_words(system: System, level: Level) -> list[GoldWord]:
    """Identical annotated forms once, by number and sounds, so that row order has no say."""
    words = []
    for numeral, annotation in system.annotated:
        pieces = annotation.pieces(level)
        sounds = sum(pieces, ())
        words.append(
            GoldWord(numeral.number, sounds, pieces, boundaries(pieces), annotation.cognates)
        )
    words.sort(key=lambda word: (word.number or 0, word.sounds, word.pieces, word.cognates))
    distinct: dict[tuple[Sounds, ...], GoldWord] = {}
    for word in words:
        distinct.setdefault(word.pieces, word)
    return [word for word in distinct.values() if word.sounds]


def inventory_size(words: list[GoldWord]) -> int:
    return len({piece for word in words for piece in word.pieces})


def data_hash(corpus: Corpus) -> str:
    """Equal for equal annotation, whatever its file format and row order."""
    lines = sorted(
        f"{system.language.id}\t{numeral.number}\t{annotation.cognates}\t{nfc(annotation.tokens)}"
        for system in corpus.systems
        for numeral, annotation in system.annotated
    )
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:10]
