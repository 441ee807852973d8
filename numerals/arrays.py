"""The kinds of array in use, and the idioms that number, group and count their items."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Ids = NDArray[np.uint32]
Flags = NDArray[np.bool_]


def as_numbers(symbols: Sequence[Any]) -> Floats:
    """NaN for whatever is not a finite number."""

    def as_number(symbol: Any) -> float:
        try:
            return float(symbol) if math.isfinite(float(symbol)) else math.nan
        except (TypeError, ValueError):
            return math.nan

    return np.array([as_number(symbol) for symbol in symbols], float)


def number_symbols(values: Iterable[Hashable]) -> tuple[Ints, list[Any]]:
    """Number values by first appearance. All NaNs count as one value, None."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(numbers.__getitem__, values), np.int64)
    if any(symbol != symbol for symbol in numbers):
        merged, symbols = number_symbols(None if symbol != symbol else symbol for symbol in numbers)
        return merged[codes], symbols
    return codes, list(numbers)


def row_keys(columns: Iterable[NDArray[np.integer]]) -> Ints:
    """An integer for each row that sorts as the rows do."""
    keys, size = np.zeros(1, np.int64), 1
    for column in columns:
        radix = int(column.max(initial=0)) + 1
        if size * radix >= 2**63:
            first, keys = distinct(keys)
            size = len(first)
        keys, size = keys * radix + column, size * radix
    return keys


def distinct(keys: NDArray[Any]) -> tuple[Ints, Ints]:
    """Where each distinct key first occurs, in the keys' order, and each item's place in that.

    This is `np.unique` without its stable sort, which is several times slower.
    """
    order = np.argsort(keys)
    ordered, is_new = keys[order], np.ones(len(keys), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    place = np.empty(len(keys), np.int64)
    place[order] = np.cumsum(is_new) - 1
    return np.minimum.reduceat(order, np.flatnonzero(is_new)), place


def first_positions(codes: NDArray[np.integer], size: int) -> Ints:
    """Where each code below `size` first occurs; `len(codes)` if it does not."""
    first = np.full(size, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first


def totals(groups: Ints, amounts: Ints) -> Ints:
    return np.bincount(groups, amounts).astype(np.int64)


def offsets(sizes: Any) -> Ints:
    """Where consecutive runs of these sizes start, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64)
