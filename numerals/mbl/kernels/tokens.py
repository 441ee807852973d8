"""Split text into fields and number the distinct ones, in one pass."""

import numpy as np
from numpy.typing import NDArray

from numerals.arrays import Ids, Ints

NEWLINE, SPACE, TAB = 10, 32, 9


def tokenize(
    text: NDArray[np.uint8], separator: int, slots: Ids, spans: Ints, fields: Ids, line_ends: Ints
) -> int:
    """Fill `fields` with symbol numbers and `line_ends` with running counts of fields.

    `text` ends in a newline. A space as separator stands for any run of blanks. `slots` is
    an empty hash table whose size is a power of two, and `spans` receives each symbol's place
    in the text. Returns the number of symbols.
    """
    other_separator = TAB if separator == SPACE else separator
    n_symbols = n_fields = n_lines = start = digest = 0
    for end in range(len(text)):
        byte = int(text[end])
        if byte != separator and byte != other_separator and byte != NEWLINE:
            digest = (digest * 1_000_003 + byte + 1) & 0xFFFFFFFF
            continue
        if end > start or separator != SPACE:
            slot = (digest * 0x3779B1 >> 16) & (len(slots) - 1)
            while slots[slot] and not _is_symbol(text, start, end, spans, slots[slot] - 1):
                slot = (slot + 1) & (len(slots) - 1)
            if not slots[slot]:
                spans[n_symbols, 0] = start
                spans[n_symbols, 1] = end
                n_symbols += 1
                slots[slot] = n_symbols
            fields[n_fields] = slots[slot] - 1
            n_fields += 1
        if byte == NEWLINE:
            line_ends[n_lines] = n_fields
            n_lines += 1
        start = end + 1
        digest = 0
    return n_symbols


def _is_symbol(text: NDArray[np.uint8], start: int, end: int, spans: Ints, symbol: int) -> bool:
    known = spans[symbol, 0]
    if spans[symbol, 1] - known != end - start:
        return False
    while start < end and text[start] == text[known]:
        start += 1
        known += 1
    return start == end
