"""Filling the templates. Whatever they print is escaped."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from heapq import nlargest
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from numerals.annotation import GAP, Metadata, Morph, System
from numerals.annotation.numbers import runs_of
from numerals.bench.comparison import opacity_correlations
from numerals.checks import tally
from numerals.report import geography
from numerals.report.cuts import cut_tables
from numerals.report.latex import examples
from numerals.report.morphemes import Card, Line, inventory
from numerals.report.overview import Overview, Summary
from numerals.report.study import MOST_SCORED, Study
from numerals.text import counted
from numerals.version import VERSION

_HERE = Path(__file__).parent
# A longer list or table would keep the page from opening at once.
_MOST_ROWS = 300


def overview_page(overview: Overview) -> str:
    results = overview.results
    correlations = {c.y: c for c in opacity_correlations(results)} if results else {}
    return _TEMPLATES.get_template("index.html").render(
        overview=overview, metadata=overview.metadata, correlations=correlations, world=geography
    )


def language_files(
    summary: Summary, found: Study, system: System, sources: Sequence[str], metadata: Metadata
) -> dict[str, str]:
    cards, lines = inventory(found.grammar, [*found.words, *found.said])
    lines, said = lines[: len(found.words)], lines[len(found.words) :]
    by_number = defaultdict(list)
    for line in lines:
        by_number[line.word.number].append(line)
    parts: Any = _TEMPLATES.get_template("parts.html").module
    page = _TEMPLATES.get_template("language.html").render(
        summary=summary,
        language=summary.language,
        metadata=metadata,
        words=found.words,
        lines=lines,
        by_number=dict(by_number),
        number_at={numeral.row.place: numeral.number for numeral in system.numerals},
        morphemes=_most_used(cards),
        description=found.grammar.description,
        held=_held(word.number for word, _ in (*lines, *said)),
        aside=_aside({"listed": lines[_MOST_ROWS:], "said": said}, parts),
        sources=sources,
        cut_tables=list(cut_tables(summary.results)) if summary.results else [],
        # A list repeats a few morphs many times.
        block=cache(parts.block),
        chip=cache(parts.chip),
    )
    return {
        f"languages/{summary.slug}.html": page,
        f"latex/{summary.slug}.tex": examples(summary.language, lines, metadata),
    }


def _aside(groups: Mapping[str, Sequence[Line]], parts: Any) -> dict[str, object]:
    """Words for language.js to show on request. They name their HTML by its place in a list."""
    places: dict[str, int] = {}
    block = cache(parts.block)

    def place(html: str) -> int:
        return places.setdefault(html, len(places))

    words = {
        name: [
            [
                "?" if word.number is None else str(word.number),
                word.form,
                [place(block(*use)) for use in uses],
                word.formula,
                place(parts.remark(word)),
            ]
            for word, uses in lines
        ]
        for name, lines in groups.items()
    }
    return {"words": words, "pieces": list(places)}


def _most_used(cards: Sequence[Card]) -> list[Card]:
    kept = set(nlargest(_MOST_ROWS, cards, lambda card: sum(map(len, card.uses.values()))))
    return [card for card in cards if card in kept and card.uses]


def _held(numbers: Iterable[int | None]) -> str:
    """Such as `1–99, 100, 1000`."""
    ranges = _ranges(sorted({number for number in numbers if number is not None}))
    named = ["–".join(map(str, ends)) for ends in ranges]
    return ", ".join(named if len(named) < 6 else [*named[:3], "…", named[-1]])


def static_files() -> dict[str, bytes]:
    """With a font that has all of IPA, for readers who have none."""
    import matplotlib

    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    paths = [_HERE / "static" / name for name in ("style.css", "overview.js", "language.js")]
    paths += [fonts / "DejaVuSans.ttf", fonts / "LICENSE_DEJAVU"]
    return {f"static/{path.name}": path.read_bytes() for path in paths if path.is_file()}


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


_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(version=VERSION, most_rows=_MOST_ROWS, most_scored=MOST_SCORED)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": ",:"}
_TEMPLATES.filters.update(
    counted=counted,
    figure=_figure,
    ranges=_ranges,
    runs=_runs,
    outline=_outline,
    tally=tally,
    file_name=lambda file: Path(file).name,
)
_TEMPLATES.tests["matching"] = lambda text, pattern: re.fullmatch(pattern, text)
