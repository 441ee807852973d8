"""Revisions of small numbers, which have no long series to lean on."""

from numerals.learning.alphabet import RESEMBLES
from numerals.learning.constructions import Construction, Kind
from numerals.learning.revision.state import REVISED, Revision, built

# The odds from which a repetition is no accident, even in a word with no series to back it.
PLAINLY = 1000.0


def find_doubled(revision: Revision) -> None:
    """A word that says the same thing twice is the sum of its halves."""
    for parse in built(revision.among((4, 6, 8, 10)), Kind.ATOM):
        number, sounds = parse.word.key
        middle = len(sounds) // 2
        cuts = [cut for cut in (middle - 1, middle, middle + 1) if 1 < cut < len(sounds) - 1]
        odds = {cut: revision.alphabet.align(sounds[:cut], sounds[cut:])[0] for cut in cuts}
        if odds and max(odds.values()) > PLAINLY:
            halves = Construction(Kind.SUM, number // 2, number // 2, 2)
            revision.split(parse, halves, max(odds, key=odds.__getitem__))


def find_quoted(revision: Revision) -> None:
    """A word that holds the whole word of another number is built from it."""
    for parse in built(revision.among(range(3, 100)), Kind.ATOM):
        rival = revision.rivals.get(parse.word)
        parts = rival.parts if rival and rival.kind != Kind.ATOM else ()
        if rival and any(
            revision.is_word(*p) and revision.resemblance(*p) > PLAINLY for p in parts
        ):
            revision.put(rival._replace(chance=REVISED))


def find_minus(revision: Revision) -> None:
    """What a digit is counted back from is implied, unless it resembles that number."""
    for parse in built(revision.among(range(6, 10)), Kind.DIFFERENCE, 10):
        if parse.head and revision.resemblance(10, parse.head) < RESEMBLES:
            a, b, c, d = parse.cuts
            cuts = (c, c, c, d) if parse.construction.head_first else (a, b, b, b)
            revision.put(parse._replace(cuts=cuts))
