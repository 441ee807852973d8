"""Feature vectors as numbered symbols."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from numerals.arrays import number_symbols, offsets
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
