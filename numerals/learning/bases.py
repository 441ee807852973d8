"""A quick look for the unusual bases that are worth trying on a list."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from numerals.annotation import Sounds
from numerals.learning.constructions import USUAL_BASES

_LARGEST_BASE = 99


def hinted_bases(forms: Mapping[int, Sequence[Sounds]]) -> tuple[int, ...]:
    """Numbers after which the count seems to start again, or whose double seems to name them.

    Their powers count too, if the list has words for them.
    """
    pairs = {n: [_pairs(form) for form in forms[n]] for n in forms if n <= 2 * _LARGEST_BASE}

    def echoes(whole: int, part: int) -> bool:
        return any(
            2 * len(sought & found) >= len(sought) if sought else form[0] in (other[0], other[-1])
            for form, sought in zip(forms.get(part, ()), pairs.get(part, ()), strict=True)
            for other, found in zip(forms.get(whole, ()), pairs.get(whole, ()), strict=False)
        )

    bases: list[int] = []
    for base in sorted(forms):
        if not 2 <= base <= _LARGEST_BASE or base in USUAL_BASES:
            continue
        # Thirteen, which names three, is itself counted on from a base.
        if base > 10 and echoes(base, base % 10):
            continue
        # The count also starts again after each multiple of a base, which needs no hint of its own.
        multiple = any(base % smaller == 0 for smaller in (5, *bases) if smaller > 2)
        restarts = not multiple and sum(echoes(base + unit, unit) for unit in (1, 2, 3)) > 1
        doubles = (base < 20 or base % 5 == 0) and echoes(2 * base, base) and echoes(2 * base, 2)
        if restarts or doubles:
            bases.append(base)
    powers = {base**power for base in bases if base > 3 for power in (2, 3, 4)} & forms.keys()
    return tuple(sorted({*bases, *powers}))


def _pairs(sounds: Sounds) -> set[tuple[str, str]]:
    return set(pairwise(sounds))
