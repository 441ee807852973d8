"""A sweep in summary: ranges, and the effect of each factor."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from operator import attrgetter
from statistics import fmean, median
from typing import Any

from numerals.bench.inflection.study import Result, curves
from numerals.bench.inflection.sweep import CLASSES, DECAYS, K, Simulation
from numerals.tables import Table

_SPREAD = ["settings", "worst", "median", "mean", "best"]
_FACTORS = [name for name in Simulation._fields if name not in ("k", "accuracy")]


def summarise(simulations: Sequence[Simulation]) -> Iterator[Result]:
    yield _ranges(simulations)
    yield _effects(simulations)
    means = _grouped(simulations, attrgetter("k", "metric", "decay"))
    lines = [(metric, decay) for metric in K for decay in DECAYS]
    rows = [
        [k, *(fmean(means[k, *line]) if (k, *line) in means else None for line in lines)]
        for k in K["mvdm"]
        if k < 10 or k % 10 == 1
    ]
    table = Table(["k", *map(", ".join, lines)], rows, "Mean accuracy by k (%)", digits=1)
    yield curves("sweep-k", table, "correct (%)")


def _grouped(
    simulations: Sequence[Simulation], key: Callable[[Simulation], Hashable]
) -> dict[Any, list[float]]:
    groups = defaultdict(list)
    for simulation in simulations:
        groups[key(simulation)].append(simulation.accuracy)
    return dict(sorted(groups.items()))


def _spread(accuracies: Sequence[float]) -> list[object]:
    return [len(accuracies), *(measure(accuracies) for measure in (min, median, fmean, max))]


def _ranges(simulations: Sequence[Simulation]) -> Result:
    groups = {"all": [simulation.accuracy for simulation in simulations]}
    groups |= _grouped(
        simulations,
        lambda s: f"{s.classes}, {'2-4 syllables' if s.syllables > 1 else '1 syllable'}",
    )
    rows = [[name, *_spread(accuracies)] for name, accuracies in groups.items()]
    table = Table(["models", *_SPREAD], rows, "Accuracy over the grid (%)", digits=1)
    return Result("sweep-ranges", table)


def _effects(simulations: Sequence[Simulation]) -> Result:
    groups, rows = {}, []
    for factor in _FACTORS:
        # The metrics are compared at the values of k that both have.
        fair = [s for s in simulations if factor != "metric" or s.k in K["overlap"]]
        first = _grouped(fair, attrgetter(factor))
        by_class = _grouped(fair, attrgetter(factor, "classes"))
        for level, accuracies in first.items():
            name = f"{factor.replace('_', ' ')}: {_level_name(level)}"
            groups[name] = accuracies
            effect = fmean(accuracies) - fmean(next(iter(first.values())))
            means = [fmean(by_class[level, c]) if (level, c) in by_class else None for c in CLASSES]
            rows.append([name, *_spread(accuracies), effect, *means])

    def draw(axes: Any) -> None:
        axes.boxplot(list(groups.values()), whis=(0, 100))
        axes.set_xticklabels(groups, rotation=60, ha="right", fontsize=8)
        axes.set_ylabel("correct (%)")

    columns = ["factor", *_SPREAD, "effect", *CLASSES]
    note = "effect: the mean less that of the factor's first level. Last columns: means by class."
    table = Table(columns, rows, "Accuracy by factor (%)", [note], digits=1)
    return Result("sweep-effects", table, draw)


def _level_name(level: object) -> object:
    return ("no", "yes")[level] if isinstance(level, bool) else level
