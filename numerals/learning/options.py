"""The constructions open to a word, laid out as the kernels take them."""

from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from numerals.arrays import Floats, Ints
from numerals.learning.constructions import (
    USUAL_BASES,
    Construction,
    Kind,
    Range,
    constructions,
    range_of,
)

# The chance that a part is like no known form of its number, and how much less it is on an unusual
# base. A new ten (-teen, -ty) is much commoner than a new digit.
NEW_HEAD, NEW_OTHER, UNUSUAL = 0.15, 0.03, 0.1
# The chance that a part is implied.
SILENT = 0.0005
# "Less twenty" for 19 has a marker where the one would stand, so it is not charged twice.
SILENT_IN_DIFFERENCE = 10.0

_OPAQUE_BASES = (10, 20)
_NOWHERE = (0, 0)


class Slot(IntEnum):
    """The choices that make a parse."""

    TEMPLATE = 0
    FIRST = 1
    SECOND = 2
    BEFORE = 3
    BETWEEN = 4
    AFTER = 5


class Options(NamedTuple):
    """The arrays after `values` have a row for each construction; the first is the atom.

    `rules` holds the index in `values` of the first and second part, and whether both may be new.
    `priors` holds the chance of the construction, of each part being new, and of each being silent.
    `templates` names the template, and `restaurants` the wide and the narrow restaurant of each
    slot, or 0 for none.
    """

    constructions: tuple[Construction, ...]
    values: Ints
    rules: Ints
    priors: Floats
    templates: Ints
    restaurants: Ints


@lru_cache(maxsize=2**12)
def options_of(number: int, bases: tuple[int, ...]) -> Options:
    return lay_out(constructions(number, bases), *range_of(number))


def lay_out(weights: Mapping[Construction, float], wide: Range, narrow: int) -> Options:
    total = sum(weights.values())
    values: dict[int, int] = {}
    rules, priors = [], []
    for c, weight in weights.items():
        parts = c.spoken(0 if _coins_head(c) else c.head, c.other)
        opaque = c.kind in (Kind.SUM, Kind.PRODUCT) and c.base in _OPAQUE_BASES and not c.single
        rules.append([*(values.setdefault(part, len(values)) for part in parts), opaque])
        priors.append([weight / total, *c.spoken(*_novelty(c)), *c.spoken(*_silence(c))])
    return Options(
        tuple(weights),
        np.array(list(values)),
        np.array(rules),
        np.array(priors),
        np.array([hash(c.template) for c in weights]),
        np.array([_restaurants(c, wide, narrow) for c in weights]),
    )


def _coins_head(construction: Construction) -> bool:
    """The ten of "one ten" cannot be a copy of the words that took their ten from it."""
    return construction.kind == Kind.ATOM or construction.single


def _novelty(construction: Construction) -> tuple[float, float]:
    """The chances that the head and the other part are new."""
    kind, _, other, base, _ = construction
    if _coins_head(construction):
        return 1.0, 0.0
    if kind in (Kind.DIFFERENCE, Kind.TOWARDS):
        return NEW_HEAD * UNUSUAL**3, 0.0
    if kind == Kind.SUM and other == base == 10:
        return NEW_HEAD * UNUSUAL, 0.0
    if base in _OPAQUE_BASES or base >= 100:
        return NEW_HEAD, NEW_OTHER
    return NEW_HEAD * (1.0 if base == 5 else UNUSUAL**2), NEW_OTHER * UNUSUAL**2


def _silence(construction: Construction) -> tuple[float, float]:
    """The chances that the head and the other part are implied."""
    kind, head, other, base, _ = construction
    if kind == Kind.ATOM:
        return 0.0, 1.0
    if kind == Kind.DIFFERENCE:
        return float(head <= 10), SILENT_IN_DIFFERENCE * (other == 1 and head > 10)
    usual = SILENT * (base in USUAL_BASES and not construction.single)
    return usual, usual * (kind == Kind.PRODUCT and other == 2)


def _restaurants(construction: Construction, wide: Range, narrow: int) -> list[tuple[int, int]]:
    kind, head, other, _, head_first = construction
    template = _name((Slot.TEMPLATE, wide), narrow)
    if kind == Kind.ATOM:
        before, after = (
            _name((s, kind, wide <= Range.TEN), wide) for s in (Slot.BEFORE, Slot.AFTER)
        )
        return [template, _NOWHERE, _NOWHERE, before, _NOWHERE, after]
    of_other = _name((Slot.FIRST, other), kind, wide, False)
    if construction.single:
        # Nor may its linkers take from other words what the head may not.
        return [template, *construction.spoken(_NOWHERE, of_other), *[_NOWHERE] * 3]
    parts = construction.spoken(_name((Slot.FIRST, head), kind, wide, True), of_other)
    linkers = [
        _name((Slot.BETWEEN, slot == Slot.BETWEEN), slot, kind, wide, head_first)
        for slot in (Slot.BEFORE, Slot.BETWEEN, Slot.AFTER)
    ]
    return [template, *parts, *linkers]


def _name(wide: tuple[int, ...], *narrow: int) -> tuple[int, int]:
    """Hashes of integers are the same in every run."""
    return hash(wide), hash((wide, narrow))
