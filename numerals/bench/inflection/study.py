"""What a study returns, and what all studies share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from numerals.arrays import Floats
from numerals.io.output import atomic_file
from numerals.mbl.inflection import Features
from numerals.tables import Table
from numerals.typology.correlation import correlate

# The slides' representation: onset, nucleus and coda of the last two syllables, and gender.
TWO_SYLLABLES = Features(syllables=2, stress=False, letters=0)


@dataclass(frozen=True)
class Result:
    """A table whose first column names the condition, and how to draw it on Matplotlib axes."""

    name: str
    table: Table
    draw: Callable[[Any], object] | None = None

    def records(self) -> Iterator[list[object]]:
        for condition, *values in self.table.rows:
            for measure, value in zip(self.table.columns[1:], values, strict=True):
                yield [self.name, str(condition), measure, value]

    def save_figure(self, folder: Path) -> None:
        if self.draw is None:
            return
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        with rc_context(
            {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
        ):
            figure = Figure(figsize=(8, 5), layout="constrained")
            axes = figure.subplots()
            self.draw(axes)
            axes.set_title(self.table.title, wrap=True)
            with atomic_file(folder / f"{self.name}.png") as draft:
                figure.savefig(draft, dpi=130)


def curves(name: str, table: Table, measure: str, scale: str = "linear") -> Result:
    """A result drawn as a line for each column, over the first."""

    def draw(axes: Any) -> None:
        x, *columns = zip(*table.rows, strict=True)
        for label, column in zip(table.columns[1:], columns, strict=True):
            axes.plot(x, column, marker="o", label=label)
        axes.set(xlabel=table.columns[0], ylabel=measure, xscale=scale)
        axes.set_xticks(x, labels=map(str, x))
        axes.minorticks_off()
        axes.legend()

    return Result(name, table, draw)


def bars(axes: Any, groups: Sequence[str], series: Mapping[str, Sequence[Any]], unit: str) -> None:
    width = 0.8 / len(series)
    for place, (label, heights) in enumerate(series.items()):
        axes.bar(np.arange(len(groups)) + (place + 0.5) * width - 0.4, heights, width, label=label)
    axes.set_xticks(range(len(groups)), labels=groups)
    axes.set_ylabel(unit)
    axes.legend()


def percent(flags: Any) -> float:
    return 100 * float(np.mean(flags)) if len(flags) else float("nan")


def correlation(first: Floats, second: Floats) -> float:
    return correlate("", first.tolist(), "", second.tolist()).pearson
