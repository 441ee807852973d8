"""The constructions of a number, laid out as the kernels take them."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from numerals.grammar.arithmetic import Construction, Kind, constructions, series
from numerals.grammar.kernels import Floats, Ints

# The chance that a part is no copy of any known form of its number.
NEW_HEAD = 0.5
NEW_OTHER = 0.1
NEW_RARE = 0.03
NEW_ONE = 0.001
NEW_FIVE = 0.03
SILENT = 0.002
SILENT_MINUS = 1.0
SILENT_ONE = 10.0
DUAL = 0.003
OPAQUE = (10, 20)

NOWHERE = (0, 0)


class Slot(IntEnum):
    """The choices that make a parse."""

    TEMPLATE = 0
    FIRST = 1
    SECOND = 2
    BEFORE = 3
    BETWEEN = 4
    AFTER = 5


class Options(NamedTuple):
    """One row for each construction; `propose` explains `rules` and `priors`.

    `values` are the numbers that may be parts. `templates` names each construction apart from its
    numbers, and `restaurants` the wide and the narrow restaurant of each slot, or NOWHERE.
    """

    constructions: tuple[Construction, ...]
    values: Ints
    rules: Ints
    priors: Floats
    templates: Ints
    restaurants: Ints


@lru_cache(maxsize=2**13)
def options(number: int, bases: tuple[int, ...]) -> Options:
    weights = constructions(number, bases)
    total = sum(weights.values())
    values: dict[int, int] = {}
    rules, priors = [], []
    for construction, weight in weights.items():
        kind, head, other, base, _ = construction
        parts = construction.spoken(0 if _owns_head(construction) else head, other)
        opaque = kind in (Kind.SUM, Kind.PRODUCT) and base in OPAQUE and not construction.single
        rules.append([*(values.setdefault(part, len(values)) for part in parts), opaque])
        priors.append([weight / total, *construction.spoken(*_novelty(construction)), *construction.spoken(*_silence(construction))])
    return Options(
        tuple(weights),
        np.array(list(values)),
        np.array(rules),
        np.array(priors),
        np.array([hash((c.kind, c.base, c.head_first, c.single)) for c in weights]),
        np.array([_restaurants(c, *series(number)) for c in weights]),
    )


def _novelty(construction: Construction) -> tuple[float, float]:
    """The chances that the head and the other part are like no known form of their numbers."""
    if construction.kind == Kind.ATOM:
        return 1.0, 0.0
    if construction.single:
        return 1.0, NEW_ONE
    if construction.kind in (Kind.DIFFERENCE, Kind.TOWARDS):
        return NEW_HEAD * NEW_RARE * NEW_RARE, 0.0
    if construction.base == 5:
        return NEW_FIVE, NEW_OTHER * NEW_RARE
    if construction.kind == Kind.SUM and construction.other == construction.base == 10:
        return NEW_HEAD * NEW_RARE, 0.0
    rare = 1.0 if construction.base in OPAQUE or construction.base >= 100 else NEW_RARE
    return NEW_HEAD * rare, NEW_OTHER * rare


def _silence(construction: Construction) -> tuple[float, float]:
    """The chances that the head and the other part are implied."""
    kind, _, other, base, _ = construction
    if kind == Kind.ATOM:
        return 0.0, 1.0
    if kind == Kind.DIFFERENCE:
        return SILENT_MINUS * (construction.head <= 10), SILENT_ONE * (other == 1 and construction.head > 10)
    usual = base in (5, *OPAQUE) and not construction.single
    return SILENT * usual, DUAL * (usual and kind == Kind.PRODUCT and other == 2)


def _owns_head(construction: Construction) -> bool:
    """Whether the head is coined here: "one ten" cannot copy the words that took their ten from it."""
    return construction.kind == Kind.ATOM or construction.single


def _restaurants(construction: Construction, wide: int, narrow: int) -> list[tuple[int, int]]:
    def name(*fields: int) -> tuple[int, int]:
        """The last field tells the narrow restaurants of one wide restaurant apart."""
        return hash(fields[:-1]), hash(fields)

    kind, head, other, _, head_first = construction
    template = name(Slot.TEMPLATE, wide, narrow)
    if kind == Kind.ATOM:
        before, after = (name(slot, kind, wide <= 2, wide) for slot in (Slot.BEFORE, Slot.AFTER))
        return [template, NOWHERE, NOWHERE, before, NOWHERE, after]
    parts = construction.spoken(
        NOWHERE if _owns_head(construction) else name(Slot.FIRST, head, hash((kind, wide, 0))),
        name(Slot.FIRST, other, hash((kind, wide, 1))),
    )
    linkers = [
        name(Slot.BETWEEN, slot == Slot.BETWEEN, hash((slot, kind, wide, head_first)))
        for slot in (Slot.BEFORE, Slot.BETWEEN, Slot.AFTER)
    ]
    return [template, *parts, *linkers]
