"""The features of some languages, laid out for people."""

from collections.abc import Iterator, Sequence

from numerals.tables import Table
from numerals.typology.columns import PARAMETERS
from numerals.typology.counting import Count, Vote
from numerals.typology.features import Features

_MOST_LISTED = 6
_MOST_WITH_EVIDENCE = 3


def feature_tables(languages: Sequence[Features], notes: list[str]) -> Iterator[Table]:
    if not languages:
        return
    inferred = sum(f.words - f.annotated for f in languages)
    total = sum(f.words for f in languages)
    notes = [
        *(f"{f.language}: {f.disagreement}." for f in languages if f.disagreement),
        *notes,
        f"The model segmented {inferred} of {total} words, and inferred the arithmetic.",
    ]
    if len(languages) <= _MOST_WITH_EVIDENCE:
        yield from map(_with_evidence, languages)
    else:
        yield from _side_by_side(languages)
        notes.append("--languages A shows the evidence for one language.")
    yield Table([], [], notes=[*notes, "--format tsv gives every feature in full."])


def count_table(counts: Sequence[Count], column: str, by: str | None, vote: Vote) -> Table:
    rows = [[c.group, c.value, c.lists, c.votes, c.share][not by :] for c in counts]
    columns = [*filter(None, [by]), column, "lists", "votes", "share"]
    return Table(columns, rows, f"One vote a {vote}")


def _with_evidence(found: Features) -> Table:
    details = {
        "order": ", ".join(found.order_ranges),
        "has_subtraction": _some(found.subtraction),
        "has_linkers": _some(found.linkers),
        "has_irregular": _some(found.irregular),
    }
    rows: list[list[object]] = []
    for column, parameter in PARAMETERS.items():
        value, evidence = getattr(found, column), found.evidence.get(parameter.evidence)
        if evidence:
            value = details.get(column) or (_some(value) if isinstance(value, tuple) else value)
            cells = [value or evidence.status, evidence.confidence, ", ".join(evidence.words)]
        else:
            cells = [value, None, ""]
        rows.append([parameter.name.lower(), *cells])
    facts = ", ".join(filter(None, [found.glottocode, found.family, found.macroarea]))
    title = f"{found.name} ({facts})" if facts else found.name
    return Table(["feature", "value", "confidence", "evidence"], rows, title)


def _side_by_side(languages: Sequence[Features]) -> Iterator[Table]:
    yield Table(
        ["language", "family", "base", "confidence", "bases", "order of unit and ten"],
        [
            [f.language, f.family, f.base, f.confidence, _some(f.bases), _orders(f)]
            for f in languages
        ],
        "Bases and orders",
    )
    listed = ("subtraction", "linkers", "irregular")
    yield Table(
        ["language", "operations", *listed],
        [
            [
                f.language,
                ", ".join(f.operations),
                *(_some(getattr(f, name)) or f.evidence[name].status for name in listed),
            ]
            for f in languages
        ],
        "Operations and irregular numbers",
    )
    measures = [column for column, parameter in PARAMETERS.items() if not parameter.evidence]
    yield Table(
        ["language", "words", "lexicon", "morphemes", "weighted", "bits", "irregular"],
        [[f.language, f.words, *(getattr(f, name) for name in measures)] for f in languages],
        "Measures",
    )


def _orders(found: Features) -> str:
    return ", ".join(found.order_ranges) if 0 < len(found.order_ranges) < 4 else found.order


def _some(items: Sequence[object]) -> str:
    more = len(items) - _MOST_LISTED
    return " ".join(map(str, items[:_MOST_LISTED])) + (f" and {more} more" if more > 0 else "")
