"""The annotation that segmenters are scored against. They are never handed these values."""

import hashlib
import logging
from dataclasses import dataclass, field

from numerals.annotation import Corpus, Level, Sounds, System
from numerals.bench.spelling import SPELLING, spelled_pieces, spellings
from numerals.errors import InputError
from numerals.segment.base import boundaries
from numerals.text import counted, nfc

LEVELS = (*Level, SPELLING)


@dataclass(frozen=True, slots=True)
class GoldWord:
    number: int | None
    sounds: Sounds
    pieces: tuple[Sounds, ...]
    cuts: frozenset[int]
    cognates: tuple[int, ...]
    written: str
    index: int = field(compare=False)  # among the annotated words of its system


Gold = dict[tuple[str, str], list[GoldWord]]  # by language and level


def gold_lists(corpus: Corpus, levels: list[str]) -> Gold:
    """The lists that have a boundary to find. Where two levels are alike they share one."""
    gold: Gold = {}
    notes = []
    for system in corpus.systems:
        name, words = system.language.id, list[GoldWord]()
        for level in levels:
            found, where = _all_words(system, level), " in spelling" * (level == SPELLING)
            words = words if (distinct := _distinct(found)) == words else distinct
            if not any(word.cuts for word in words):
                notes.append(f"{name}: not scored{where}, as no word has a gold boundary")
                continue
            gold[name, level] = words
            if lost := len(system.annotated) - len(found):
                reason = "as FORM and TOKENS cannot be aligned"
                notes.append(f"{name}: {counted(lost, 'word')} not scored{where}, {reason}")
    if lacking := {*levels} - {level for _, level in gold}:
        problem = "there are no gold boundaries to score against; put + between morphemes in TOKENS"
        problem += ", and the spelling in FORM" * (SPELLING in lacking)
        raise InputError(problem, next(corpus.numerals()).row.header.file)
    for note in dict.fromkeys(notes):
        logging.getLogger(__name__).warning(note)
    return gold


def gold_words(system: System, level: str) -> list[GoldWord]:
    """Identical annotated forms once, by number and sounds, so that row order has no say."""
    return _distinct(_all_words(system, level))


def _all_words(system: System, level: str) -> list[GoldWord]:
    """On the spelling level, those whose letters can be aligned with their sounds."""
    heard = Level.SURFACE if level == SPELLING else Level(level)
    texts = spellings(system) if level == SPELLING else [""] * len(system.annotated)
    known = list(zip(texts, (word.pieces(heard) for _, word in system.annotated), strict=True))
    cut = spelled_pieces(known) if level == SPELLING else [pieces for _, pieces in known]
    rows = enumerate(zip(system.annotated, known, cut, strict=True))
    return [
        GoldWord(n.number, sum(pieces, ()), pieces, boundaries(pieces), word.cognates, text, index)
        for index, ((n, word), (text, _), pieces) in rows
        if pieces
    ]


def _distinct(words: list[GoldWord]) -> list[GoldWord]:
    words = sorted(words, key=lambda w: (w.number or 0, w.sounds, w.pieces, w.cognates, w.written))
    distinct: dict[tuple[Sounds, ...], GoldWord] = {}
    for word in words:
        distinct.setdefault(word.pieces, word)
    return [word for word in distinct.values() if word.sounds]


def inventory_size(words: list[GoldWord]) -> int:
    return len({piece for word in words for piece in word.pieces})


def data_hash(corpus: Corpus, with_spelling: bool = False) -> str:
    """Equal for equal annotation, whatever its file format and row order."""
    lines = sorted(
        f"{system.language.id}\t{numeral.number}\t{annotation.cognates}\t{nfc(annotation.tokens)}"
        + (f"\t{nfc(numeral.form)}" if with_spelling else "")
        for system in corpus.systems
        for numeral, annotation in system.annotated
    )
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:10]
