"""Libraries that only some features need."""

from importlib.util import find_spec

from numerals.errors import InputError

_MODULES = {"dask": "distributed", "glottolog": "pyglottolog"}


def require_extra(extra: str, purpose: str) -> None:
    if find_spec(_MODULES[extra]) is None:
        raise InputError(f'{purpose} needs {_MODULES[extra]}; run: pip install "numerals[{extra}]"')
