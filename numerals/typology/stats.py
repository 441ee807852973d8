"""The statistics of Rubehn et al. (2025), section 4.1."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from numerals.annotation import Annotation, Level, Sounds, System
from numerals.io.corpus import Source
from numerals.selection import Numbers, select
from numerals.typology.correlation import Correlation, correlate

CORRELATED = (
    ("opacity", "morphemes"),
    ("expressivity_surface", "morphs"),
    ("expressivity_surface", "morphemes"),
    ("expressivity_underlying", "morphemes"),
    ("length", "morphemes"),
    ("length", "expressivity_surface"),
    ("length", "expressivity_underlying"),
    ("ttr_surface", "morphs"),
    ("ttr_underlying", "morphemes"),
    ("entropy_surface", "morphs"),
    ("entropy_underlying", "morphemes"),
)


@dataclass(frozen=True)
class Statistics:
    language: str
    morphs: int
    morphemes: int
    expressivity_surface: float
    expressivity_underlying: float
    opacity: float
    length: float
    ttr_surface: float
    ttr_underlying: float
    entropy_surface: float
    entropy_underlying: float
    forms: int


def stats(
    source: Source = None,
    *,
    numbers: Numbers = None,
    languages: Collection[str] | None = None,
    skip_unreadable: bool = False,
) -> list[Statistics]:
    """The statistics of each language, on all its numbers or on those such as `"1-40"`."""
    corpus = select(source, numbers=numbers, languages=languages, skip_unreadable=skip_unreadable)
    return [statistics_of(system) for system in corpus.systems]


def statistics_of(system: System) -> Statistics:
    return word_statistics(system.language.id, [(n.number, word) for n, word in system.annotated])


def word_statistics(language: str, words: Sequence[tuple[int | None, Annotation]]) -> Statistics:
    surface, underlying = (
        Counter(piece for _, annotation in words for piece in annotation.pieces(level))
        for level in Level
    )
    forms_of = Counter(number for number, _ in words if number is not None)
    # A number with several forms weighs as much as a number with one.
    weighted_uses = math.fsum(
        len(annotation.morphs) / (1 if number is None else forms_of[number])
        for number, annotation in words
    )
    return Statistics(
        language=language,
        morphs=len(surface),
        morphemes=len(underlying),
        expressivity_surface=weighted_uses / len(surface),
        expressivity_underlying=weighted_uses / len(underlying),
        opacity=len(surface) / len(underlying),
        length=surface.total() / len(words),
        ttr_surface=len(surface) / surface.total(),
        ttr_underlying=len(underlying) / underlying.total(),
        entropy_surface=_entropy(surface),
        entropy_underlying=_entropy(underlying),
        forms=len(words),
    )


def correlations(statistics: Sequence[Statistics]) -> list[Correlation]:
    def column(name: str) -> list[float]:
        return [getattr(record, name) for record in statistics]

    return [correlate(x, column(x), y, column(y)) for x, y in CORRELATED]


def _entropy(counts: Counter[Sounds]) -> float:
    total = counts.total()
    return math.fsum(count / total * math.log2(total / count) for count in counts.values())
