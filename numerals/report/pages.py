"""Filling the templates. Whatever they print is escaped, for HTML or for LaTeX."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from numerals.annotation import GAP, Metadata, Morph
from numerals.annotation.numbers import runs_of
from numerals.bench.comparison import opacity_correlations
from numerals.checks import summary as count_findings
from numerals.report import geography
from numerals.report.cuts import cut_tables
from numerals.report.morphemes import inventory
from numerals.report.overview import Overview, Summary
from numerals.report.study import ShownWord
from numerals.tables import escape_latex
from numerals.version import VERSION

_HERE = Path(__file__).parent


def overview_page(overview: Overview) -> str:
    results = overview.results
    correlations = {c.y: c for c in opacity_correlations(results)} if results else {}
    return (
        _html()
        .get_template("index.html")
        .render(
            overview=overview,
            metadata=overview.metadata,
            correlations=correlations,
            world=geography,
        )
    )


def language_files(
    summary: Summary, words: Sequence[ShownWord], sources: Sequence[str], metadata: Metadata
) -> dict[str, str]:
    morphemes, uses = inventory(words)
    lines = list(zip(words, uses, strict=True))
    by_number = defaultdict(list)
    for line in lines:
        by_number[line[0].numeral.number].append(line)
    numerals = [word.numeral for word in words]
    shared = {"summary": summary, "language": summary.language, "metadata": metadata}
    parts: Any = _html().get_template("parts.html").module
    page = (
        _html()
        .get_template("language.html")
        .render(
            shared,
            words=words,
            by_number=dict(by_number),
            number_at={n.row.place: n.number for n in numerals},
            morphemes=morphemes,
            sources=sources,
            cut_tables=list(cut_tables(summary.results)) if summary.results else [],
            # A list repeats a few morphs many times.
            block=cache(parts.block),
            chip=cache(parts.chip),
        )
    )
    examples = _latex().get_template("examples.tex").render(shared, lines=lines)
    return {f"languages/{summary.slug}.html": page, f"latex/{summary.slug}.tex": examples}


def static_files() -> dict[str, bytes]:
    """With a font that has all of IPA, for readers who have none."""
    import matplotlib

    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    paths = [_HERE / "static" / name for name in ("style.css", "overview.js")]
    paths += [fonts / "DejaVuSans.ttf", fonts / "LICENSE_DEJAVU"]
    return {f"static/{path.name}": path.read_bytes() for path in paths if path.is_file()}


@cache
def _html() -> Environment:
    environment = _environment(autoescape=True)
    environment.filters.update(
        figure=_figure,
        ranges=_ranges,
        runs=_runs,
        outline=_outline,
        tally=count_findings,
        file_name=lambda file: Path(file).name,
    )
    environment.tests["matching"] = lambda text, pattern: re.fullmatch(pattern, text)
    return environment


@cache
def _latex() -> Environment:
    return _environment(
        block_start_string="((*",
        block_end_string="*))",
        variable_start_string="(((",
        variable_end_string=")))",
        finalize=lru_cache(2**12, typed=True)(lambda value: escape_latex(str(value))),
    )


def _environment(**options: Any) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        **options,
    )
    environment.globals["version"] = VERSION
    return environment


def _figure(value: float | None) -> str:
    return "" if value is None or math.isnan(value) else f"{value:.2f}"


def _ranges(numbers: Sequence[int]) -> list[list[int]]:
    """The first and last of each run of consecutive numbers; one number if they are the same."""
    return [sorted({run[0], run[-1]}) for run in runs_of(numbers)]


def _runs(morph: Morph) -> list[tuple[str, str]]:
    """Surface over underlying: each sound that alternates alone, the others together."""
    runs = []
    for same, sounds in groupby(morph.sounds, lambda sound: sound.surface == sound.underlying):
        pairs = [(sound.surface or GAP, sound.underlying or GAP) for sound in sounds]
        text = " ".join(surface for surface, _ in pairs)
        runs += [(text, text)] if same else pairs
    return runs


def _outline(rings: Iterable[Iterable[geography.Point]], digits: int = 1) -> str:
    """Closed rings as an SVG path."""
    return "".join(
        "M" + " ".join(f"{x:.{digits}f},{y:.{digits}f}" for x, y in ring) + "Z" for ring in rings
    )
