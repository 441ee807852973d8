"""Feature vectors as numbered symbols, and the array idioms that work on them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from numerals.arrays import Ints
from numerals.errors import InputError


@dataclass(frozen=True, eq=False)
class Vectors:
    """A table of feature values: `symbols[codes[item, feature]]`. Indexing selects rows."""

    codes: NDArray[np.integer]
    symbols: Sequence[Any]

    @classmethod
    def of(cls, table: Any) -> "Vectors":
        """From a list of rows, an array or a data frame."""
        if isinstance(table, Vectors):
            return table
        if hasattr(table, "toarray"):
            raise TypeError("sparse matrices are not supported; pass X.toarray()")
        if not isinstance(table, list | tuple):
            table = np.atleast_1d(as_array(table)).tolist()
        if not all(issubclass(kind, list | tuple | np.ndarray) for kind in set(map(type, table))):
            raise InputError("each item must be a list of feature values. Reshape your data")
        widths = set(map(len, table)) or {0}
        if len(widths) > 1:
            raise InputError(f"items have from {min(widths)} to {max(widths)} features; pad them")
        codes, symbols = number_symbols(chain.from_iterable(table))
        return cls(codes.reshape(len(table), widths.pop()), symbols)

    @classmethod
    def joined(cls, parts: Sequence["Vectors"]) -> "Vectors":
        """The rows of all parts."""
        numbers, symbols = number_symbols(chain.from_iterable(part.symbols for part in parts))
        starts = offsets([len(part.symbols) for part in parts])
        codes = [numbers[start:][part.codes] for start, part in zip(starts, parts, strict=False)]
        return cls(np.concatenate(codes), symbols)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.codes.shape

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> "Vectors":
        return Vectors(np.atleast_2d(self.codes[rows]), self.symbols)

    def by_feature(self) -> list[list[Any]]:
        symbols = np.fromiter(self.symbols, object, len(self.symbols))
        return list(symbols[self.codes.T].tolist())


def as_array(values: Any, dtype: Any = None) -> NDArray[Any]:
    """pandas' missing values, which cannot even be compared, become None."""
    if hasattr(values, "isna"):
        return np.where(values.isna(), np.array(None), np.asarray(values, object))
    return np.asarray(values, dtype)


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
    is_new = starts_run(keys[order])
    place = np.empty(len(keys), np.int64)
    place[order] = np.cumsum(is_new) - 1
    return np.minimum.reduceat(order, np.flatnonzero(is_new)), place


def starts_run(values: NDArray[Any]) -> NDArray[np.bool_]:
    is_new = np.ones(len(values), bool)
    is_new[1:] = values[1:] != values[:-1]
    return is_new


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
