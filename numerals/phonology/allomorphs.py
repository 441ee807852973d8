"""Aligning the allomorphs of a morpheme, by way of the underlying form that TOKENS gives each."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from numerals.annotation.tokens import GAP, Morph, Sounds

# How many underlying sounds precede; 0 for an inserted sound, else 1; which inserted sound it is.
_Slot = tuple[int, int, int]


def align_allomorphs(morphs: Sequence[Morph]) -> list[Sounds]:
    """The surface sounds of each morph, padded with gaps to one length."""
    placed = [_slots(morph, morphs[0].underlying) for morph in morphs]
    columns = sorted({slot for sounds in placed for slot in sounds})
    return [tuple(sounds.get(slot, GAP) for slot in columns) for sounds in placed]


def _slots(morph: Morph, reference: Sounds) -> dict[_Slot, str]:
    counterparts = _counterparts(morph.underlying, reference)
    slots: dict[_Slot, str] = {}
    inserted: dict[int, int] = defaultdict(int)
    passed = seen = 0
    for sound in morph.sounds:
        counterpart = counterparts.get(seen) if sound.underlying else None
        seen += bool(sound.underlying)
        if counterpart is None:
            slot = (passed, 0, inserted[passed])
            inserted[passed] += bool(sound.surface)
        else:
            slot, passed = (counterpart, 1, 0), counterpart + 1
        if sound.surface:
            slots[slot] = sound.surface
    return slots


def _counterparts(underlying: Sounds, reference: Sounds) -> dict[int, int]:
    """They differ only where a waiver lets one morpheme have several underlying forms."""
    blocks = SequenceMatcher(None, underlying, reference, autojunk=False).get_opcodes()
    return {
        own: other
        for _, start, end, first, last in blocks
        for own, other in zip(range(start, end), range(first, last), strict=False)
    }
