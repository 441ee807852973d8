"""Which sounds between two parts are a linker, and which belong to a part."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

from numerals.annotation import Sounds
from numerals.learning.revision.state import Revision
from numerals.learning.words import Key, Parse
from numerals.phonology.classes import has_vowel

# The share of a series that must have a linker for it to be part of the construction.
REGULAR = 0.8
# A longer linker is no mere change in the part before it.
LONGEST_ABSORBED = 2


def peel(revision: Revision) -> None:
    """A form known from elsewhere, with a recurring syllable on its inner side, has a linker."""
    uses = Counter(part for parse in revision.parses.values() for part in parse.parts)
    recurring = {part for part, count in uses.items() if count > 1}
    for series in revision.series():
        own = {part for parse in series for part in parse.parts}
        known = (recurring - own) | revision.parses.keys()
        peeled = [_peeled(revision, parse, known) for parse in series if not parse.linker]
        counts = Counter(parse.linker for parse in peeled)
        for parse in peeled:
            if counts[parse.linker] > 1 and has_vowel(parse.linker):
                revision.move_cuts(revision.parses[parse.word.key], *parse.cuts)


def _peeled(revision: Revision, parse: Parse, known: Container[Key]) -> Parse:
    first, second = parse.parts
    sounds, (a, b, c, d) = parse.word.sounds, parse.cuts
    if first[1] and not revision.is_word(*second):
        for cut in range(c + 1, d - 1):
            if (second[0], sounds[cut:d]) in known:
                return parse._replace(cuts=(a, b, cut, d))
    if second[1] and not revision.is_word(*first):
        for cut in range(b - 1, a + 1, -1):
            if (first[0], sounds[a:cut]) in known:
                return parse._replace(cuts=(a, cut, c, d))
    return parse


def spread(revision: Revision) -> None:
    """Find a linker of the language in a series where it has stuck to the part before it."""
    counts = Counter(parse.linker for parse in revision.parses.values())
    linkers = [linker for linker, count in counts.most_common(4) if count > 1 and has_vowel(linker)]
    for series in revision.series():
        for linker in linkers:
            fitting = [parse for parse in series if _has_room(parse, linker)]
            if len(fitting) >= max(2, REGULAR * len(series)):
                shown = sum(parse.linker == linker for parse in fitting) > 1
                for parse in fitting:
                    a, _, c, d = parse.cuts
                    if shown or not revision.is_word(*parse.parts[0]):
                        revision.move_cuts(parse, a, c - len(linker), c, d)
                break


def _has_room(parse: Parse, linker: Sounds) -> bool:
    a, b, c, d = parse.cuts
    start = c - len(linker)
    return a + 1 < start <= b and c < d and parse.word.sounds[start:c] == linker


def absorb(revision: Revision) -> None:
    """A short linker that only some words of a series have is the end of the part before it."""
    real = {linker for series in revision.series() for linker in _real_linkers(revision, series)}
    for parse in list(revision.parses.values()):
        a, b, c, d = parse.cuts
        if a < b < c < d and c - b <= LONGEST_ABSORBED and parse.linker not in real:
            revision.move_cuts(parse, a, c, c, d)


def _real_linkers(revision: Revision, series: Sequence[Parse]) -> Iterator[Sounds]:
    linked = [parse for parse in series if parse.linker]
    counts = Counter(parse.linker for parse in linked)
    regular = len(linked) >= REGULAR * len(series)
    for parse in linked:
        count, syllabic = counts[parse.linker], has_vowel(parse.linker)
        in_series = regular and count > (1 if syllabic else 2)
        in_decade = syllabic and count > 9 * REGULAR
        between_words = syllabic and count > 2 and all(revision.is_word(*p) for p in parse.parts)
        if parse.word.known or in_series or in_decade or between_words:
            yield parse.linker
