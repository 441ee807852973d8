"""A language's words as gb4e examples, in fonts that have their letters."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from numerals.annotation import Language, Metadata
from numerals.report.morphemes import Line, Use
from numerals.tables import escape_latex

# Latin letters, IPA and their diacritics, which any font for linguists has.
_COMMON = re.compile(r"[\x00-\u036f\u1e00-\u1eff\u2010-\u201f]*")
_SHARED_FONT = {"Cjk": "CJK", "Hiragana": "CJK", "Katakana": "CJK", "Hangul": "CJK"}
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
    block_start_string="((*",
    block_end_string="*))",
    variable_start_string="(((",
    variable_end_string=")))",
    comment_start_string="((#",
)


def examples(language: Language, lines: Sequence[Line], metadata: Metadata) -> str:
    letters: dict[str, set[str]] = defaultdict(set)

    @cache
    def text(plain: str) -> str:
        pieces = []
        for script, run in _runs(plain):
            if not script:
                pieces.append(escape_latex(run))
                continue
            letters[script].update(run.replace(" ", ""))
            leftward = unicodedata.bidirectional(run[0]) in ("R", "AL")
            pieces.append(rf"\{'rtl' * leftward}script{{{script}}}{{{escape_latex(run)}}}")
        return "".join(pieces)

    @cache
    def column(use: Use) -> list[str]:
        cells = "".join(use.morph.surface), "".join(use.morph.underlying), use.gloss
        return [text(cell or "Ø") for cell in cells]

    def interlinear(uses: Sequence[Use]) -> str:
        rows = zip(*map(column, uses), strict=True)
        return "\n      ".join("{" + "-} {".join(row) + r"} \\" for row in rows)

    body = _TEMPLATES.get_template("examples.tex").render(
        language=language, lines=lines, metadata=metadata, text=text, interlinear=interlinear
    )
    codes = {script: sorted(map(ord, letters[script])) for script in sorted(letters)}
    return _TEMPLATES.get_template("preamble.tex").render(scripts=codes) + body


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """Stretches of one script, which is empty for the common letters."""
    if _COMMON.fullmatch(text):
        yield "", text
        return
    scripts: list[str] = []
    for index, letter in enumerate(text):
        before = scripts[-1] if scripts else ""
        if letter == " ":
            # Within a script, so that words from right to left keep their order.
            scripts.append(before if _script(text[index:].lstrip()[:1]) == before else "")
        elif before and unicodedata.category(letter) in ("Mn", "Mc", "Cf"):
            scripts.append(before)
        else:
            scripts.append(_script(letter))
    for script, run in groupby(zip(scripts, text, strict=True), lambda pair: pair[0]):
        yield script, "".join(letter for _, letter in run)


def _script(letter: str) -> str:
    if _COMMON.fullmatch(letter):
        return ""
    name = re.split("[ -]", unicodedata.name(letter, "unnamed"))[0].title()
    return _SHARED_FONT.get(name, name)
