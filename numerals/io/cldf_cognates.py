"""A CognateTable, as the cells that a table of words would have."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from numerals.annotation import BOUNDARY, NO_COGNATE, Row


class Cognates:
    """Judgements on whole words give COGID, and those on slices of a word give COGIDS."""

    def __init__(self, judgements: Iterable[Row]) -> None:
        self._whole: dict[str, str] = {}
        self._slices: dict[str, list[tuple[range, str]]] = defaultdict(list)
        for row in judgements:
            form, name = row["FORM_ID"], row["COGNATESET_ID"]
            for part in row["SEGMENT_SLICE"].split():
                start, _, end = part.partition(":")
                self._slices[form].append((range(int(start) - 1, int(end or start)), name))
            if not row["SEGMENT_SLICE"]:
                self._whole.setdefault(form, name)
        names = dict.fromkeys(name for slices in self._slices.values() for _, name in slices)
        are_numbers = all(name.isascii() and name.isdigit() and int(name) for name in names)
        self._ids = {name: name if are_numbers else str(n) for n, name in enumerate(names, 1)}

    @property
    def columns(self) -> list[str]:
        return ["COGID"] * bool(self._whole) + ["COGIDS"] * bool(self._slices)

    def cells(self, form: str, segments: str) -> dict[str, str]:
        """`segments` still has the signs between words, which a slice counts."""
        cells = {"COGID": self._whole.get(form, "")}
        if (slices := self._slices.get(form)) and (morphs := _cut(segments.split(), slices)):
            cells["TOKENS"] = f" {BOUNDARY} ".join(sounds for sounds, _ in morphs)
            cells["COGIDS"] = " ".join(self._ids.get(name, str(NO_COGNATE)) for _, name in morphs)
        return cells


def _cut(tokens: Sequence[str], slices: Sequence[tuple[range, str]]) -> list[tuple[str, str]]:
    """Each morph with its cognate set. CLDF slices count segments; Lexibank's count morphemes."""
    runs = groupby(range(len(tokens)), lambda index: tokens[index] in ("+", "_", "#"))
    morphs = [list(run) for is_boundary, run in runs if not is_boundary]
    if all(len(span) == 1 and 0 <= span.start < len(morphs) for span, _ in slices):
        spans: list[tuple[Sequence[int], str]] = [(morphs[s.start], name) for s, name in slices]
    else:
        spans = list(slices)
    # Of two judgements on one segment the first holds.
    owners: Mapping[int, tuple[int, str]] = {
        index: (order, name) for order, (span, name) in [*enumerate(spans)][::-1] for index in span
    }
    return [
        (" ".join(tokens[index] for index in run), owner[1])
        for morph in morphs
        for owner, run in groupby(morph, lambda index: owners.get(index, (-1, "")))
    ]
