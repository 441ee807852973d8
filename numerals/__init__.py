"""Compile, check, annotate and benchmark number words.

This is the public API. Each name is imported on first use, so that commands start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from numerals.version import VERSION as __version__

if TYPE_CHECKING:
    from numerals.annotation import Annotation as Annotation
    from numerals.annotation import Level as Level
    from numerals.bench.run import benchmark as benchmark
    from numerals.checks import check as check
    from numerals.checks.repairs import fix as fix
    from numerals.errors import DataError as DataError
    from numerals.errors import InputError as InputError
    from numerals.io.corpus import load as load
    from numerals.io.published import fetch as fetch
    from numerals.learning.annotate import annotate as annotate
    from numerals.learning.languages import learn as learn
    from numerals.learning.predict import predict as predict
    from numerals.publish.build import build as build
    from numerals.report.build import write_report as write_report
    from numerals.review.server import open_editor as open_editor
    from numerals.scaffold import init as init
    from numerals.segment import Segmenter as Segmenter
    from numerals.segment import Word as Word
    from numerals.segment import segmenter as segmenter
    from numerals.typology.describe import describe as describe
    from numerals.typology.stats import stats as stats

_HOMES = {
    "Annotation": "annotation",
    "DataError": "errors",
    "InputError": "errors",
    "Level": "annotation",
    "Segmenter": "segment",
    "Word": "segment",
    "annotate": "learning.annotate",
    "benchmark": "bench.run",
    "build": "publish.build",
    "check": "checks",
    "describe": "typology.describe",
    "fetch": "io.published",
    "fix": "checks.repairs",
    "init": "scaffold",
    "learn": "learning.languages",
    "load": "io.corpus",
    "open_editor": "review.server",
    "predict": "learning.predict",
    "segmenter": "segment",
    "stats": "typology.stats",
    "write_report": "report.build",
}
__all__ = ["__version__"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
