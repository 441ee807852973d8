"""The ways to cut each word into two operands, with linkers before, between and after them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from numerals.annotation.formula import Value
from numerals.learning.branching import Branching
from numerals.learning.constructions import (
    Construction,
    Kind,
    Silent,
    built_on,
    usual_constructions,
)
from numerals.learning.copying import Alphabet, Copy
from numerals.learning.trees import Word

# These only bound the search. The log odds from which a stretch may be a copy:
_RECOGNISED = -0.5
# How far a cut may lie from the edge of a copy, and how much of a word copies must cover to end it.
_NEAR, _COVERED = 2, 0.6
_EXACT = 99.0

# The start and end of the first operand, and of the second. An implied operand is empty.
Cuts = tuple[int, int, int, int]
# The forms of each number that other words may copy.
Sources = Mapping[Value, Sequence[str]]


class Proposals(NamedTuple):
    word: int
    construction: Construction
    cuts: Sequence[Cuts]


def propose(
    words: Sequence[Word],
    sources: Sources,
    branching: Branching,
    alphabet: Alphabet,
) -> Iterator[Proposals]:
    """For each word in turn: the word left whole, and its plausible constructions."""
    forms = [(value, form) for value, listed in sources.items() for form in listed]
    copies = [_exact_copies(word, forms) for word in words]
    bases = _hinted_bases(words, copies)
    offers = [_offers(word, found, bases) for word, found in zip(words, copies, strict=True)]
    sought = [
        (index, value, form)
        for index, (word, (offered, settled)) in enumerate(zip(words, offers, strict=True))
        if not settled
        for value in dict.fromkeys([v for c in offered for v in (c.head, c.other)])
        if value != word.number and value not in copies[index]
        for form in sources.get(value, ())
    ]
    found = alphabet.search([(form, words[index].text) for index, _, form in sought])
    for (index, value, _), (best, second) in zip(sought, found, strict=True):
        if best.log_odds > _RECOGNISED:
            rival = second.log_odds > max(_RECOGNISED, best.log_odds - 4)
            copies[index][value] += [best, second] if rival else [best]

    for index, (word, (offered, settled)) in enumerate(zip(words, offers, strict=True)):
        size = len(word.text)
        yield Proposals(index, Construction(Kind.ATOM, word.number), [(0, size, size, size)])
        cutter = _Cutter(word, branching.partings(index))
        best_copies = {value: sorted(set(all))[-3:] for value, all in copies[index].items()}
        for construction, needed in offered.items():
            heads = [] if construction.single else best_copies.get(construction.head, [])
            others = best_copies.get(construction.other, [])
            heads = [] if construction.silent == Silent.HEAD else heads
            others = [] if construction.silent == Silent.OTHER else others
            needed = 2 if settled else needed
            if bool(heads) + bool(others) >= needed:
                for ordered in (construction, construction._replace(head_first=False)):
                    if cuts := cutter.cuts(ordered, *ordered.spoken(heads, others), needed):
                        yield Proposals(index, ordered, cuts)


def _exact_copies(word: Word, forms: Sequence[tuple[Value, str]]) -> dict[Value, list[Copy]]:
    copies = defaultdict(list)
    text = word.text
    for value, form in [item for item in forms if item[1] in text and item[1] != text]:
        for start in {text.find(form), text.rfind(form)}:
            copies[value].append(Copy(_EXACT + len(form), start, start + len(form)))
    return copies


def _hinted_bases(
    words: Sequence[Word], copies: Sequence[Mapping[Value, list[Copy]]]
) -> tuple[int, ...]:
    """The unusual numbers after which the count starts again."""
    restarts = Counter(
        value
        for value, _ in {
            (value, word.number)
            for word, found in zip(words, copies, strict=True)
            for value in found
            if word.votes and word.number - value in (1, 2, 3) and word.number - value in found
        }
    )
    bases: list[int] = []
    for value in sorted(int(value) for value, count in restarts.items() if count > 1):
        multiple = any(value % base == 0 and value != base**2 for base in (5, *bases))
        if value > 3 and (value == 15 or not multiple):
            bases.append(value)
    return tuple(bases)


def _offers(
    word: Word, copies: Mapping[Value, list[Copy]], bases: tuple[int, ...]
) -> tuple[dict[Construction, int], bool]:
    """The constructions to try, and whether exact copies leave no need to look for others."""
    offered = dict(usual_constructions(word.number, bases))
    usual = {construction[:3] for construction in offered}
    for head, found in copies.items():
        if isinstance(head, int) and head > 1 and found[0].end - found[0].start > 1:
            offered |= {c: 2 for c in built_on(word.number, head) if c[:3] not in usual}
    settled = not word.fixed and any(
        (one.end <= other.start or other.end <= one.start)
        and one.end - one.start + other.end - other.start >= _COVERED * len(word.text)
        for construction in offered
        if construction.other in copies and construction.kind != Kind.TOWARDS
        for one in copies.get(construction.head, ())
        for other in copies[construction.other]
    )
    return offered, settled and word.number > 10


class _Cutter:
    """Cuts fall at the edges of copies, at spaces, and where words that began or end alike part."""

    def __init__(self, word: Word, partings: Sequence[int]) -> None:
        self._size = size = len(word.text)
        given = set(word.fixed.edges[1:-1] if word.fixed else word.breaks)
        self._marks = given.union(partings)
        # A changed copy does not stop inside a doubled letter: te-en.
        self._doubled = {i for i in range(1, size) if word.text[i - 1] == word.text[i]} - given

    def cuts(
        self, construction: Construction, firsts: list[Copy], seconds: list[Copy], needed: int
    ) -> list[Cuts]:
        size = self._size
        cuts: set[Cuts] = set()
        if construction.silent:
            for first in firsts:
                cuts |= {(a, b, size, size) for a in {first.start} for b in self._near(first.end)}
            for second in seconds:
                cuts |= {(0, 0, c, d) for c in self._near(second.start) for d in self._end(second)}
            if not needed:
                cuts |= {(0, 0, c, size) for c in self._marks if not construction.head_first}
            return sorted(c for c in cuts if c[1] < c[2] and (c[0] < c[1] or c[2] < c[3]))
        for first in firsts:
            for second in seconds:
                if first.end <= second.start + _NEAR and first.start < second.start:
                    joints = self._joints(first, second)
                    starts, ends = self._start(first), self._end(second)
                    cuts |= {(a, b, c, d) for a in starts for b, c in joints for d in ends}
        sure = bool(cuts) and min(firsts[-1], seconds[-1]).log_odds > _EXACT
        if needed < 2 and not sure:
            for first in firsts:
                for b in self._near(first.end):
                    later = [b, *[c for c in self._marks if c > b]]
                    cuts |= {(a, b, c, size) for a in self._start(first) for c in later}
            for second in seconds:
                for c in self._near(second.start):
                    earlier = [c, *[b for b in self._marks if b < c]]
                    cuts |= {(0, b, c, d) for b in earlier for d in self._end(second)}
            if not needed:
                cuts |= {(0, b, b, size) for b in self._marks}
        return sorted(cut for cut in cuts if cut[0] < cut[1] and cut[2] < cut[3])

    def _joints(self, first: Copy, second: Copy) -> set[tuple[int, int]]:
        """What lies between two copies is a linker, or belongs to one of them."""
        if first.end == second.start and min(first, second).log_odds > _EXACT:
            return {(first.end, first.end)}
        ends, starts = self._near(first.end), self._near(second.start)
        return {(b, c) for b in ends for c in starts if b < c} | {(b, b) for b in ends | starts}

    def _near(self, edge: int) -> set[int]:
        return {edge, *self._marks.intersection(range(edge - _NEAR, edge + _NEAR + 1))}

    def _start(self, copy: Copy) -> set[int]:
        return self._outer(copy, copy.start, 0)

    def _end(self, copy: Copy) -> set[int]:
        return self._outer(copy, copy.end, self._size)

    def _outer(self, copy: Copy, edge: int, limit: int) -> set[int]:
        """Where an operand may stop towards the start or end of the word, which is the `limit`."""
        edges, left = {edge}, abs(limit - edge)
        if copy.log_odds < _EXACT:
            edges = (self._near(edge) if left > _NEAR else edges) - self._doubled
        return edges | {limit} if left <= 2 * _NEAR or not edges else edges
