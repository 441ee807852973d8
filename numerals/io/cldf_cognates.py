"""A CognateTable, as the cells that a table of words would have."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from numerals.annotation import BOUNDARY, NO_COGNATE, Row
from numerals.annotation.tokens import without_graphemes


def with_cognates(forms: Sequence[Row], judgements: Sequence[Row]) -> Iterator[Row]:
    """Segments in our notation, with COGID from judgements on words and COGIDS from slices."""
    whole: dict[str, str] = {}
    slices: dict[str, list[tuple[range, str]]] = defaultdict(list)
    for row in judgements:
        for part in row["SEGMENT_SLICE"].split():
            start, _, end = part.partition(":")
            span = range(int(start) - 1, int(end or start))
            slices[row["FORM_ID"]].append((span, row["COGNATESET_ID"]))
        if not row["SEGMENT_SLICE"]:
            whole.setdefault(row["FORM_ID"], row["COGNATESET_ID"])
    names = dict.fromkeys(name for spans in slices.values() for _, name in spans)
    are_numbers = all(name.isascii() and name.isdigit() and int(name) for name in names)
    ids = {name: name if are_numbers else str(n) for n, name in enumerate(names, 1)}
    header = forms[0].header
    added = ["COGID"] * bool(whole and "COGID" not in header.positions) + ["COGIDS"] * bool(slices)
    header = header.widened(added)
    for row in forms:
        tokens, judged = row["TOKENS"], {"COGID": whole.get(row["ID"], ""), "COGIDS": ""}
        if row["ID"] in slices and (morphs := _cut(tokens.split(), slices[row["ID"]])):
            tokens = f" {BOUNDARY} ".join(sounds for sounds, _ in morphs)
            judged["COGIDS"] = " ".join(ids.get(name, str(NO_COGNATE)) for _, name in morphs)
        cells = [*row.cells, *(judged[column] for column in added)]
        if tokens:
            cells[header.positions["TOKENS"]] = without_graphemes(tokens)
        yield Row(header, row.line, tuple(cells))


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
