"""How common the values of a feature are, with one vote a language or a family."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Literal, TypeAlias, get_args

from numerals.errors import InputError
from numerals.typology.columns import column_named, values_in
from numerals.typology.features import Features

Vote: TypeAlias = Literal["language", "family"]


@dataclass(frozen=True)
class Count:
    """`lists` have this value. They cast `votes`, which are a `share` of those of the group."""

    group: str
    value: str
    lists: int
    votes: float
    share: float


def counts(languages: Sequence[Features], column: str, by: str | None, vote: Vote) -> list[Count]:
    """Groups in order, and in each the commonest value first. Each item of a list is counted."""
    if vote not in get_args(Vote):
        raise InputError(f"'{vote}' has no vote; choose language or family")
    column, by = column_named(column), by and column_named(by)
    groups = defaultdict(list)
    for found in languages:
        for group in _values(found, by) if by else ["all"]:
            groups[group].append(found)
    return [
        count
        for group in sorted(groups, key=_in_order)
        for count in _counts_in(str(group), groups[group], column, vote)
    ]


def _counts_in(group: str, members: Sequence[Features], column: str, vote: Vote) -> list[Count]:
    weights = list(_weights(members, vote))
    cast = defaultdict(list)
    for found, weight in zip(members, weights, strict=True):
        for value in _values(found, column):
            cast[value].append(weight)
    votes = {value: fsum(own) for value, own in cast.items()}
    return [
        Count(group, str(value), len(cast[value]), votes[value], votes[value] / fsum(weights))
        for value in sorted(votes, key=lambda value: (-votes[value], _in_order(value)))
    ]


def _weights(members: Sequence[Features], vote: Vote) -> Iterator[float]:
    """Lists with one Glottocode share a language's vote, and its languages share a family's.

    A language without a family is taken for an isolate.
    """
    codes = [found.glottocode or found.language for found in members]
    families = [
        found.family if vote == "family" and found.family else code
        for found, code in zip(members, codes, strict=True)
    ]
    lists = Counter(zip(families, codes, strict=True))
    languages = Counter(family for family, _ in lists)
    for family, code in zip(families, codes, strict=True):
        yield 1 / (lists[family, code] * languages[family])


def _values(found: Features, column: str) -> tuple[object, ...]:
    """An empty list is absent or not attested, as its evidence says."""
    if values := values_in(found, column):
        return values
    if evidence := found.evidence.get(column):
        return (evidence.status,)
    return ("none" if isinstance(found.record()[column], tuple) else "not given",)


def _in_order(value: object) -> tuple[float, str]:
    return (value, "") if isinstance(value, int | float) else (float("inf"), str(value))
