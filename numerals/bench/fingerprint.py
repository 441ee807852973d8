"""A short hash of all that an object holds, which is the same in every process."""

import hashlib
import inspect
from collections.abc import Mapping, Set
from contextlib import suppress
from pickle import PicklingError
from types import FunctionType, ModuleType
from typing import Any


def fingerprint(value: object) -> str:
    return hashlib.sha256(repr(_state(value, ())).encode()).hexdigest()[:10]


def _state(value: Any, parents: tuple[int, ...]) -> object:
    """As pickling sees it, but with sets in order, and with the user's own code."""
    if value is None or type(value) in (str, bytes, int, float, bool):
        return value
    if id(value) in parents:
        return "…"
    parents = (*parents, id(value))
    if type(value) in (tuple, list):
        return [_state(item, parents) for item in value]
    if isinstance(value, Set | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return sorted(repr(_state(item, parents)) for item in items)
    if isinstance(value, type | FunctionType | ModuleType):
        return _code(value, parents)
    try:
        parts = value.__reduce_ex__(4)
    except (TypeError, RuntimeError, PicklingError):  # an open file or a lock is no setting
        return type(value).__qualname__
    if isinstance(parts, str):
        return parts
    contents = [list(part or ()) for part in parts[3:5]]
    return _state([type(value), *parts[1:3], *contents], parents)


def _code(value: Any, parents: tuple[int, ...]) -> object:
    """The version stands for our own code."""
    name = getattr(value, "__qualname__", value.__name__)
    package = getattr(value, "__module__", "builtins").partition(".")[0]
    if package in ("numerals", "builtins", "numpy"):
        return name
    # Its whole file, for the constants and functions beside it; a notebook has none.
    sources = []
    for code in (value, inspect.getmodule(value)):
        with suppress(OSError, TypeError):
            sources.append(inspect.getsource(code))  # type: ignore[arg-type]
    if isinstance(value, FunctionType):
        closed = [cell.cell_contents for cell in value.__closure__ or ()]
        held = [value.__defaults__, value.__kwdefaults__, closed]
    else:
        own = vars(value).items()
        plain = {
            k: v for k, v in own if not (k.startswith(("__", "_abc")) or hasattr(v, "__get__"))
        }
        held = [value.__bases__, plain]
    return name, sources, _state(held, parents)
