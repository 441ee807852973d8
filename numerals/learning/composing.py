"""Parsing a large number, whose operands the list need not hold, by the forms of its parts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from numerals.annotation.formula import Value
from numerals.annotation.numbers import is_power_of_ten
from numerals.learning.constructions import Construction, Kind
from numerals.learning.copying import Alphabet

# These only bound the search: the placements kept for a number, and the forms sought of it.
_BEAM, _MOST_FORMS = 16, 6
# A placement scores its recognised sounds. One between its parts costs this much, ...
_GAP = 0.4
# ... and one of a changed or an unknown form counts this much.
_CHANGED, _UNKNOWN = 0.7, 0.05


class Placement(NamedTuple):
    """Where a number stands in a word. `operands` are in the order spoken; a form has none."""

    score: float
    start: int
    end: int
    value: Value
    construction: Construction | None = None
    operands: tuple["Placement", ...] = ()


def composed(
    number: int,
    text: str,
    breaks: frozenset[int],
    forms: Mapping[Value, Mapping[str, object]],
    bases: Sequence[int],
    alphabet: Alphabet,
) -> Placement | None:
    """The placement that accounts best for a word, if any accounts for a fair part of it."""
    search = _Search(text, forms, bases)
    best = max(search.compounds(number), key=_score, default=None)
    if not best or best.score < len(text) / 3 or best.start + len(text) - best.end > 3:
        search.admit_changes(number, breaks, alphabet)
        best = max(search.compounds(number), key=_score, default=None)
    return best if best and best.score > len(text) / 5 else None


def _score(placement: Placement) -> float:
    return placement.score


def _best(placements: Iterable[Placement]) -> list[Placement]:
    """The best few, without those that take more room than one that scores as much."""
    kept: list[Placement] = []
    for one in sorted(placements, key=lambda one: (-one.score, one.end - one.start)):
        if not any(one.start <= other.start and other.end <= one.end for other in kept):
            kept.append(one)
            if len(kept) == _BEAM:
                break
    return kept


class _Search:
    def __init__(
        self, text: str, forms: Mapping[Value, Mapping[str, object]], bases: Sequence[int]
    ) -> None:
        self._text, self._forms, self._bases = text, forms, bases
        self._placed: dict[Value, list[Placement]] = {}
        self._changed: dict[Value, list[Placement]] = {}

    def compounds(self, number: int) -> Iterator[Placement]:
        for construction in _constructions(number, self._bases):
            yield from self._built(construction)

    def _built(self, construction: Construction) -> Iterator[Placement]:
        kind, base, rest = construction[:3]
        number = base + rest if kind == Kind.SUM else base * rest
        heads = self._copies(base) if construction.single else self._placements(base)
        for head in heads:
            if kind == Kind.PRODUCT and head.construction and head.construction.single:
                continue
            for other in self._placements(rest):
                first, second = (head, other) if head.start < other.start else (other, head)
                gap = second.start - first.end
                if gap >= 0 and (score := head.score + other.score - _GAP * gap) > 0:
                    ordered = construction._replace(head_first=first is head)
                    span = first.start, second.end
                    yield Placement(score, *span, number, ordered, (first, second))

    def admit_changes(self, number: int, breaks: frozenset[int], alphabet: Alphabet) -> None:
        """Let a part be a changed form, or any stretch that no known form covers."""
        values: set[int] = set()
        pending = [number]
        while pending:
            for construction in _constructions(pending.pop(), self._bases):
                new = {int(construction.head), int(construction.other)} - values
                values |= new
                pending += new
        exact = [copy for value in values for copy in self._copies(value)]
        edges = {
            0,
            len(self._text),
            *breaks,
            *(e for copy in exact for e in (copy.start, copy.end)),
        }
        unknown = [
            (start, end)
            for start, end in pairwise(sorted(edges))
            if not any(copy.start <= start < copy.end for copy in exact if copy.score > 1)
        ]
        sought = [
            (v, form) for v in sorted(values) for form in list(self._forms.get(v, ()))[:_MOST_FORMS]
        ]
        found = alphabet.search([(form, self._text) for _, form in sought])
        for value in sorted(values):
            simple = value <= 10 or value in self._bases or value in self._forms
            spans = unknown if simple else ()
            self._changed[value] = [Placement(_UNKNOWN * (e - s), s, e, value) for s, e in spans]
        for (value, form), copies in zip(sought, found, strict=True):
            for log_odds, start, end in copies:
                if log_odds > 1:
                    score = _CHANGED * min(end - start, len(form), log_odds / 2)
                    self._changed[value].append(Placement(score, start, end, value))
        # Where two parts meet, one may lose a sound to the other: cent-otto.
        for score, start, end, whole, *_ in exact:
            spans = [(start, end - 1), (start + 1, end)] if score > 2 else []
            self._changed[whole] += [Placement(score - 1.5, *span, whole) for span in spans]
        self._placed.clear()

    def _placements(self, value: Value) -> list[Placement]:
        if value not in self._placed:
            copies = self._copies(value)
            compounds: Iterable[Placement] = ()
            if isinstance(value, int) and (not copies or self._changed):
                compounds = self.compounds(value)
            elif value in self._bases:
                compounds = self._built(Construction(Kind.PRODUCT, value, 1, int(value)))
            self._placed[value] = _best(copies) + _best(compounds)
        return self._placed[value]

    def _copies(self, value: Value) -> list[Placement]:
        found = list(self._changed.get(value, ()))
        for form in self._forms.get(value, ()):
            start = self._text.find(form)
            while start >= 0:
                found.append(Placement(len(form), start, start + len(form), value))
                start = self._text.find(form, start + 1)
        return found


def _constructions(number: int, bases: Sequence[int]) -> Iterator[Construction]:
    """On the two largest powers of ten among the bases, and on the largest other base."""
    powers = [base for base in bases if base <= number and is_power_of_ten(base)]
    others = [base for base in bases if base <= number <= base * base and base not in powers]
    for base in (*powers[:-3:-1], *others[-1:]):
        factor, rest = divmod(number, base)
        if number > base * base and base != powers[-1]:
            continue
        if rest:
            yield Construction(Kind.SUM, number - rest, rest, base)
        else:
            yield Construction(Kind.PRODUCT, base, factor, base)
