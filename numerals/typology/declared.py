"""The Base that a table of languages declares, beside the one that was found."""

import re
from collections.abc import Sequence

from numerals.typology.bases import MIXED, NAMES, UNKNOWN, name_of

_VALUES = {name: base for base, name in NAMES.items()}


def base_name(declared: str) -> str:
    """One name for `10;20`, `20, 10` and `decimal/vigesimal`."""
    items = _declared_items(declared)
    bases = [item for item in items if isinstance(item, int)]
    if len(bases) < len(items):
        return declared.lower()
    return "-".join(name_of(base) for base in sorted(set(bases)))


def disagreement(declared: str, name: str, bases: Sequence[int]) -> str:
    """How a declared Base, such as `5;10` or `decimal`, differs from what was found."""
    stated = set(_declared_items(declared))
    named = name in re.findall("[a-z]+", declared.lower())
    if (
        not stated
        or named
        or name == UNKNOWN
        or (MIXED in stated and sum(base < 100 for base in bases) > 1)
    ):
        return ""
    found = set(bases) | {_VALUES.get(name, 0)}
    if stated <= found and (name == MIXED or _VALUES.get(name) in stated):
        return ""
    listed = f" ({';'.join(map(str, bases))})" if bases else ""
    return f"declared {declared}, found {name}{listed}"


def _declared_items(declared: str) -> list[int | str]:
    """The bases in a cell as numbers, and any other words. A spreadsheet writes 10.0."""
    items = re.findall(r"([0-9]{1,18})(?:\.0\b)?|([^\W\d_]+)", declared.lower())
    return [int(digits) if digits else _VALUES.get(word, word) for digits, word in items]
