"""Bases that are said with a factor of one: "one ten", "a hundred"."""

from collections import Counter, defaultdict

from numerals.annotation import Sounds
from numerals.learning.alphabet import RESEMBLES
from numerals.learning.constructions import Construction, Kind
from numerals.learning.parsing import RECOGNISED
from numerals.learning.revision.state import Revision, built

_SMALLEST_BASE = 5


def find(revision: Revision) -> None:
    """The word for a base may be the base of its products, and a rest that stands for one.

    The rest must resemble the word for one, or come first as the factors of the products do.
    """
    bases = _multiplied(revision)
    for parse in built(revision.among(bases), Kind.ATOM):
        base, sounds = parse.word.key
        for (head, head_first), count in bases[base].most_common(2):
            if base < _SMALLEST_BASE or not 1 < len(head) < len(sounds):
                continue
            odds, origins = revision.alphabet.align(sounds, head)
            start, end = origins[0], origins[-1] + 1
            # The base may have lost its last sound as well.
            end += start > 1 and end == len(sounds) - 1
            if start < 0 or end == 0 or (start == 0) == (end == len(sounds)):
                continue
            rest = sounds[:start] or sounds[end:]
            in_place = start and not head_first and count > 1 and odds > RESEMBLES
            if in_place or (len(rest) > 1 and revision.resemblance(1, rest) > RECOGNISED):
                single = Construction(Kind.PRODUCT, base, 1, base, head_first=not start)
                revision.split(parse, single, start or end)
                break


def undo(revision: Revision) -> None:
    """What stays in "two tens" and "three tens" is no "one"; what they lack is no "ten"."""
    bases = _multiplied(revision)
    for parse in revision.among(bases):
        if parse.construction.single:
            one = range(*(parse.cuts[2:] if parse.construction.head_first else parse.cuts[:2]))
            heads = bases[parse.word.number]
            keeping = 0
            for (head, _), count in heads.items():
                origins = revision.alphabet.align(parse.word.sounds, head)[1]
                keeping += count * (2 * sum(origin in one for origin in origins) > len(one))
            forms = [head for head, _ in heads]
            unused = revision.alphabet.resemblance(forms, parse.head) < RESEMBLES
            if 2 * keeping > heads.total() or (unused and not revision.is_word(1, parse.other)):
                revision.keep_whole(parse)


def _multiplied(revision: Revision) -> dict[int, Counter[tuple[Sounds, bool]]]:
    """The forms that each base has in its products, and whether they come first."""
    bases: dict[int, Counter[tuple[Sounds, bool]]] = defaultdict(Counter)
    for parse in revision.parses.values():
        if parse.kind == Kind.PRODUCT and not parse.construction.single:
            bases[parse.construction.head][parse.head, parse.construction.head_first] += 1
    return bases
