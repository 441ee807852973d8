"""The figures, as SVG and PDF in the sizes of a paper's page and column."""

import io
import math
import warnings
from collections.abc import Iterator
from statistics import linear_regression

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path

from numerals.annotation import Level
from numerals.report.geography import Marker, frame, land, ocean
from numerals.report.overview import Overview

_STYLE = {
    "font.size": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "legend.handletextpad": 0.2,
    "legend.columnspacing": 1.2,
    "figure.constrained_layout.use": True,
    # Journals refuse Type 3 fonts.
    "pdf.fonttype": 42,
    "svg.hashsalt": "numerals",
    "text.parse_math": False,
}
# Without dates, the same data gives the same bytes.
_METADATA = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}
_SERIES = (("#0072b2", "o"), ("#d55e00", "s"))
_LONGEST_LABEL = 26


def figure_files(overview: Overview) -> dict[str, bytes]:
    files = {}
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        for name, figure in _figures(overview):
            for suffix, metadata in _METADATA.items():
                stream = io.BytesIO()
                figure.savefig(stream, format=suffix, metadata=metadata)
                files[f"figures/{name}.{suffix}"] = stream.getvalue()
                figure.set_layout_engine("none")
    return files


def _figures(overview: Overview) -> Iterator[tuple[str, Figure]]:
    drawn = {"map": _map(overview)} if overview.pins else {}
    if overview.results:
        drawn |= {"f1": _f1(overview), "opacity": _opacity(overview)}
    for name, figure in drawn.items():
        if overview.metadata.model_labelled:
            figure.axes[0].set_title("model-labelled data", loc="right", size=7, color="#555555")
        yield name, figure


def _map(overview: Overview) -> Figure:
    figure = Figure(figsize=(7, 3.7))
    axes = figure.add_subplot(aspect="equal")
    left, top, width, height = frame()
    axes.set(xlim=(left, left + width), ylim=(top + height, top))
    axes.set_axis_off()
    axes.add_artist(Polygon(ocean(), facecolor="#f3f7fa", edgecolor="#c5ced6", linewidth=0.4))
    shores = Path.make_compound_path(*(Path([*ring, ring[0]], closed=True) for ring in land()))
    axes.add_artist(PathPatch(shores, facecolor="#e6e3dc", edgecolor="#a5a199", linewidth=0.2))

    def symbols(marker: Marker, hollow: bool, radius: float) -> Line2D:
        corners = [(x, -y) for x, y in marker.shape]
        return Line2D(
            [],
            [],
            linestyle="",
            marker=Path([*corners, corners[0]], closed=True),
            markersize=radius * max(abs(value) for corner in corners for value in corner),
            markerfacecolor="white" if hollow else marker.colour,
            markeredgecolor=marker.colour if hollow else "white",
            markeredgewidth=radius / (6 if hollow else 15),
        )

    for base, hollow in dict.fromkeys((pin.base, pin.inferred) for pin in overview.pins):
        line = symbols(overview.legend[base], hollow, overview.pin_radius)
        points = [pin.point for pin in overview.pins if (pin.base, pin.inferred) == (base, hollow)]
        line.set_data([x for x, _ in points], [y for _, y in points])
        axes.add_line(line)
    legend = {base[:_LONGEST_LABEL]: symbols(m, False, 6) for base, m in overview.legend.items()}
    if any(pin.inferred for pin in overview.pins):
        first = next(iter(overview.legend.values()))
        legend["hollow: inferred"] = symbols(Marker("#555555", first.shape), True, 6)
    columns = math.ceil(len(legend) / math.ceil(len(legend) / 5))
    figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=columns)
    return figure


def _f1(overview: Overview) -> Figure:
    ranking = overview.ranking
    figure = Figure(figsize=(3.5, max(3.0, 0.9 + 0.24 * len(ranking))))
    axes = figure.add_subplot()
    for index, (colour, shape) in enumerate(_SERIES):
        scores = [row[index].f1 for row in ranking]
        axes.errorbar(
            [score.mean for score in scores],
            [rank + 0.3 * index - 0.15 for rank in range(len(ranking))],
            xerr=[score.high - score.mean for score in scores],
            fmt=shape,
            color=colour,
            markersize=3.5,
            linewidth=1,
            label=ranking[0][index].level,
        )
    axes.set_yticks(range(len(ranking)), [row[0].model[:_LONGEST_LABEL] for row in ranking])
    axes.set(xlim=(-0.02, 1.02), ylim=(len(ranking) - 0.5, -0.5), xlabel="boundary F1")
    axes.grid(axis="x")
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def _opacity(overview: Overview) -> Figure:
    figure = Figure(figsize=(3.5, 3.0))
    axes = figure.add_subplot()
    scored = [(s.statistics, s.results) for s in overview.languages if s.statistics and s.results]
    opacity = [statistics.opacity for statistics, _ in scored]
    for (average, *_), (colour, shape) in zip(overview.ranking, _SERIES, strict=False):
        f1 = [results.f1(average.model, Level.SURFACE) for _, results in scored]
        label = average.model[:_LONGEST_LABEL]
        axes.plot(opacity, f1, shape, color=colour, markersize=3.5, alpha=0.8, label=label)
        ends = [min(opacity), max(opacity)]
        if len(scored) > 2 and not math.isclose(*ends):
            slope, intercept = linear_regression(opacity, f1)
            trend = [intercept + slope * x for x in ends]
            axes.plot(ends, trend, "-" if shape == "o" else "--", color=colour, linewidth=0.8)
    axes.set(ylim=(-0.02, 1.03), xlabel="opacity (morphs per morpheme)", ylabel="surface F1")
    axes.grid(axis="y")
    figure.legend(loc="outside lower center", ncols=2)
    return figure
