"""Numba for the model's inner loops, with a word to the user when the first run has to wait."""

import logging
from collections.abc import Callable
from functools import cache
from typing import TypeVar, cast

from numba import njit
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    try:
        return cast(Function, njit(cache=True)(function))
    except RuntimeError:
        # Neither the package nor HOME can be written to, so each run compiles anew.
        return cast(Function, njit(function))


@cache
def _announce() -> None:
    logging.getLogger(__name__).warning("Compiling the model's inner loops for later runs.")


class _Announcer(event.Listener):
    def on_start(self, started: event.Event) -> None:
        if started.data["module"].startswith("numerals.learning."):
            _announce()

    def on_end(self, ended: event.Event) -> None:
        pass


# Unlike "numba:compile", this event does not occur for a function found in the cache.
event.register("numba:run_pass", _Announcer())
