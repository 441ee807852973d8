"""Aligning the allomorphs of a morpheme, with lingpy."""

import logging
import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from types import ModuleType

from numerals.annotation.tokens import GAP, Sounds

_UNKNOWN_CLASS = "0"
_STAND_IN = "ʔ"


def align_allomorphs(allomorphs: Sequence[Sounds]) -> list[Sounds]:
    """The allomorphs, none of them empty, padded with gaps to one length."""
    if len(allomorphs) < 2:
        return list(allomorphs)
    lingpy = _lingpy()
    model = lingpy.rc("sca")

    def readable(sound: str) -> str:
        # lingpy refuses a sequence in which it knows no sound.
        known = lingpy.sequence.sound_classes.token2class(sound, model) != _UNKNOWN_CLASS
        return sound if known and any(map(str.isalnum, sound)) else _STAND_IN

    multiple = lingpy.Multiple([[readable(sound) for sound in sounds] for sounds in allomorphs])
    multiple.prog_align()
    aligned = []
    for sounds, slots in zip(allomorphs, multiple.alm_matrix, strict=True):
        remaining = iter(sounds)
        aligned.append(tuple(GAP if slot == GAP else next(remaining) for slot in slots))
    return aligned


@cache
def _lingpy() -> ModuleType:
    """Import lingpy without its taking over the logging, and even where HOME is read-only."""
    from unittest.mock import patch

    from platformdirs import user_cache_path

    folder = user_cache_path("numerals") / "lingpy"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if not os.access(folder, os.W_OK):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(patch("logging.config.fileConfig"))
        for name in ("user_cache_dir", "user_config_dir"):
            stack.enter_context(patch(f"appdirs.{name}", return_value=str(folder)))
        logging.getLogger("lingpy").setLevel(logging.ERROR)
        import lingpy

    module: ModuleType = lingpy
    return module
