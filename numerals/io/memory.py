"""Words that a program holds, as the rows that a file of them would give."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from numerals.annotation import Row
from numerals.errors import InputError
from numerals.io.columns import WORDS
from numerals.io.table import rows_under

Pairs = Mapping[Any, str] | Iterable[tuple[int | str, str]]

_UNNAMED = "Unnamed"


@runtime_checkable
class Drafted(Protocol):
    """What `annotate` and `predict` return. `inputs` are the files that it was made from."""

    @property
    def columns(self) -> Sequence[str]: ...
    @property
    def rows(self) -> Sequence[Sequence[str]]: ...
    @property
    def inputs(self) -> frozenset[Path]: ...


def draft_rows(draft: Drafted) -> list[Row]:
    """Lines count as in the file that the draft would write."""
    return rows_under("<draft>", draft.columns, draft.rows, WORDS)


def pair_rows(pairs: Pairs) -> list[Row]:
    if not isinstance(pairs, Iterable):
        raise InputError(f"cannot read {pairs!r}; give a path, a draft or (number, word) pairs")
    cells = []
    for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
        match pair:
            case (number, str() | None as word):
                cells.append((_UNNAMED, "" if number is None else str(number), word or ""))
            case _:
                raise InputError(f"{pair!r:.60} is no (number, word) pair; write (1, 'one')")
    if not cells:
        raise InputError("no words were given; give (number, word) pairs such as (1, 'one')")
    return rows_under("<words>", ("DOCULECT", "NUMBER", "FORM"), cells, WORDS)
