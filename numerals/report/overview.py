"""What the overview and the figures know of the languages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from numerals.annotation import Corpus, Language, Metadata
from numerals.bench.comparison import Average, averages
from numerals.bench.results import Results
from numerals.errors import Finding
from numerals.report.geography import OTHER, Marker, Point, markers, place
from numerals.typology.declared import base_name
from numerals.typology.features import Features
from numerals.typology.stats import Statistics


@dataclass(frozen=True)
class Summary:
    """One language. `slug` names its files; `origin` says who analysed its words."""

    language: Language
    slug: str
    origin: str
    features: Features
    statistics: Statistics | None
    results: Results | None
    findings: Sequence[Finding]

    @cached_property
    def declared_base(self) -> str:
        return base_name(self.language["BASE"])

    @property
    def forms(self) -> int:
        return self.statistics.forms if self.statistics else 0

    @property
    def base(self) -> str:
        return self.declared_base or self.features.base


@dataclass(frozen=True)
class Pin:
    """A language on the map, under its name in the legend."""

    summary: Summary
    point: Point
    base: str

    @property
    def inferred(self) -> bool:
        return not self.summary.declared_base


@dataclass(frozen=True)
class Overview:
    """`findings` are those that belong to no language."""

    metadata: Metadata
    languages: Sequence[Summary]
    findings: Sequence[Finding]

    @cached_property
    def legend(self) -> dict[str, Marker]:
        return markers(summary.base for summary in self.languages if place(summary.features))

    @cached_property
    def pins(self) -> list[Pin]:
        """The rarer bases come last, so that they are drawn on top."""
        pins = [
            Pin(summary, point, summary.base if summary.base in self.legend else OTHER)
            for summary in self.languages
            if (point := place(summary.features))
        ]
        counts = Counter(pin.base for pin in pins)
        return sorted(pins, key=lambda pin: (-counts[pin.base], pin.base))

    @property
    def pin_radius(self) -> float:
        return min(6.0, max(2.0, 24 / (len(self.pins) or 1) ** 0.3))

    @cached_property
    def results(self) -> Results | None:
        if not (parts := [summary.results for summary in self.languages if summary.results]):
            return None
        systems = tuple(system for part in parts for system in part.corpus.systems)
        trials = [trial for part in parts for trial in part.trials]
        return Results(Corpus(systems, self.metadata), trials, parts[0].seeds)

    @cached_property
    def ranking(self) -> list[list[Average]]:
        """Each model's average on each level, the best model on the surface first."""
        found = averages(self.results) if self.results else []
        models = dict.fromkeys(average.model for average in found)
        rows = [[average for average in found if average.model == model] for model in models]
        return sorted(rows, key=lambda row: -row[0].f1.mean)
