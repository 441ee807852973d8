"""Printing a table of results, for programs or for people."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from numerals.io.output import delimited_text

RECORD_FORMATS = ("tsv", "json")
FORMATS = ("table", *RECORD_FORMATS, "markdown", "latex")

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"'": r"\textquotesingle{}", "`": r"\textasciigrave{}", '"': r"\textquotedbl{}"}
)


@dataclass(frozen=True)
class Table:
    """`title`, `notes` and the rounding to `digits` apply only to the formats for people."""

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""
    notes: Sequence[str] = ()
    digits: int = 2

    @classmethod
    def of(cls, kind: type[Any], records: Iterable[object], **options: Any) -> "Table":
        """A column for each field of a dataclass, but those marked as no column."""
        columns = [field.name for field in fields(kind) if field.metadata.get("column", True)]
        rows = [[getattr(record, name) for name in columns] for record in records]
        return cls(columns, rows, **options)


def render(table: Table, format: str = "table") -> str:
    """The table as text that ends in a newline. None and NaN are empty cells."""
    rows = [[_defined(cell) for cell in row] for row in table.rows]
    if format == "tsv":
        return delimited_text(table.columns, rows)
    if format == "json":
        records = [dict(zip(table.columns, row, strict=True)) for row in rows]
        return json.dumps(records, ensure_ascii=False, indent=1) + "\n"

    from tabulate import tabulate

    escape, style, heading = {
        "table": (_one_line, "simple", "{}"),
        "markdown": (escape_markdown, "pipe", "**{}**"),
        "latex": (escape_latex, "latex_raw", r"\noindent\textbf{{{}}}"),
    }[format]
    parts = [heading.format(escape(table.title))] if table.title else []
    if rows:
        numeric = [
            all(isinstance(cell, int | float | None) for cell in column)
            for column in zip(*rows, strict=True)
        ]
        body = tabulate(
            [[escape(_rounded(cell, table.digits)) for cell in row] for row in rows],
            headers=[escape(name) for name in table.columns],
            tablefmt=style,
            disable_numparse=True,
            colalign=["right" if is_numeric else "left" for is_numeric in numeric],
        )
        parts.append(_with_booktabs(body) if format == "latex" else body)
    if table.notes:
        parts.append(("\n" if format == "table" else "\n\n").join(map(escape, table.notes)))
    return "\n\n".join(parts) + "\n"


def escape_latex(text: str) -> str:
    # TeX would join two hyphens into a dash, and two commas into a quotation mark.
    return re.sub(r"([-,])(?=\1)", r"\1\\kern0pt", _one_line(text).translate(_LATEX))


def escape_markdown(text: str) -> str:
    # An underscore between letters is never markup.
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", _one_line(text))


def _with_booktabs(tabular: str) -> str:
    """tabulate's own style for booktabs would escape the cells again."""
    for rule in (r"\toprule", r"\midrule", r"\bottomrule"):
        tabular = tabular.replace(r"\hline", rule, 1)
    return tabular


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def _defined(cell: object) -> object:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _rounded(cell: object, digits: int) -> str:
    if cell is None:
        return ""
    return f"{cell:.{digits}f}" if isinstance(cell, float) else str(cell)
