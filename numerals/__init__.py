"""Compile, check, annotate and benchmark number words.

This is the public API. Each name is imported on first use, so that commands start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from numerals.version import VERSION as __version__

if TYPE_CHECKING:
    from numerals.annotation import Annotation as Annotation
    from numerals.annotation import Corpus as Corpus
    from numerals.annotation import Level as Level
    from numerals.annotation.analysis import Analysis as Analysis
    from numerals.annotation.analysis import Entry as Entry
    from numerals.bench.results import Results as Results
    from numerals.bench.run import benchmark as benchmark
    from numerals.checks import check as check
    from numerals.checks.repairs import Repair as Repair
    from numerals.checks.repairs import fix as fix
    from numerals.errors import DataError as DataError
    from numerals.errors import Finding as Finding
    from numerals.errors import InputError as InputError
    from numerals.errors import Severity as Severity
    from numerals.grammar import Grammar as Grammar
    from numerals.grammar import Spellout as Spellout
    from numerals.grammar.description import Description as Description
    from numerals.io.corpus import load as load
    from numerals.io.download import fetch as fetch
    from numerals.io.draft import Draft as Draft
    from numerals.io.profile_draft import draft_profile as draft_profile
    from numerals.learning.annotate import annotate as annotate
    from numerals.learning.elicitation import Question as Question
    from numerals.learning.languages import learn as learn
    from numerals.learning.predict import Prediction as Prediction
    from numerals.learning.predict import predict as predict
    from numerals.publish.build import Build as Build
    from numerals.publish.build import build as build
    from numerals.report.build import Report as Report
    from numerals.report.build import write_report as write_report
    from numerals.review.server import open_editor as open_editor
    from numerals.scaffold import init as init
    from numerals.segment import Segmenter as Segmenter
    from numerals.segment import Word as Word
    from numerals.segment import segmenter as segmenter
    from numerals.typology.counting import Count as Count
    from numerals.typology.describe import Typology as Typology
    from numerals.typology.describe import describe as describe
    from numerals.typology.evidence import Evidence as Evidence
    from numerals.typology.features import Features as Features
    from numerals.typology.stats import Statistics as Statistics
    from numerals.typology.stats import stats as stats

_NAMES = {
    "annotation": "Annotation Corpus Level",
    "annotation.analysis": "Analysis Entry",
    "bench.results": "Results",
    "bench.run": "benchmark",
    "checks": "check",
    "checks.repairs": "Repair fix",
    "errors": "DataError Finding InputError Severity",
    "grammar": "Grammar Spellout",
    "grammar.description": "Description",
    "io.corpus": "load",
    "io.draft": "Draft",
    "io.download": "fetch",
    "learning.annotate": "annotate",
    "learning.elicitation": "Question",
    "learning.languages": "learn",
    "learning.predict": "Prediction predict",
    "publish.build": "Build build",
    "io.profile_draft": "draft_profile",
    "report.build": "Report write_report",
    "review.server": "open_editor",
    "scaffold": "init",
    "segment": "Segmenter Word segmenter",
    "typology.counting": "Count",
    "typology.describe": "Typology describe",
    "typology.evidence": "Evidence",
    "typology.features": "Features",
    "typology.stats": "Statistics stats",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = ["__version__"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name in ("mbl", "segment"):
        return import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
