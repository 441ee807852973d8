"""The columns of the typology: their names, their codes and what they mean."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from numerals.errors import InputError
from numerals.typology.bases import BODY_TALLY, MIXED, NAMES, RESTRICTED, UNKNOWN
from numerals.typology.constructions import BOTH
from numerals.typology.evidence import ABSENT, NOT_ATTESTED, PRESENT
from numerals.typology.features import Features

COLUMNS = tuple(Features("").record())


class Parameter(NamedTuple):
    """`codes` describe each value, where they are few. `evidence` is its key in `Features`."""

    name: str
    description: str
    codes: Mapping[str, str] = {}
    evidence: str = ""


_LACKING = {
    ABSENT: "The list has the numbers where it would show, and it does not",
    NOT_ATTESTED: "The list lacks the numbers where it would show",
}
_STATUS = {PRESENT: "Some word shows it", **_LACKING}
_BASES = {
    **{name: f"Base {base}" for base, name in NAMES.items()},
    MIXED: "The tens have both decimal and vigesimal words",
    RESTRICTED: "The list stops below 10 and has no compound",
    BODY_TALLY: "Simple words run on past ten, as points of the body do",
    UNKNOWN: "The list shows no base",
}
_ORDERS = {
    "ten-unit": "The ten comes first",
    "unit-ten": "The unit comes first",
    BOTH: "Parallel series have either order",
    "switches": "The order changes from one range to the next",
    **_LACKING,
}
_MULTIPLIER_ORDERS = {
    "multiplier-base": "The multiplier comes first",
    "base-multiplier": "The base comes first",
    BOTH: "Either order is common",
    **_LACKING,
}
_TRAITS = {
    "addition": "Some word is a sum",
    "multiplication": "Some word is a product",
    "subtraction": "Some word counts back from a higher number",
    "overcounting": "Some word counts towards the next round number",
    "fractions": "Some word has a half among its parts",
    "linkers": "A morpheme without a value joins two with one",
    "irregular": "Some number past the first round is opaque or suppletive",
}
PARAMETERS = {
    "base": Parameter("Base", "The kind of system, in Numeralbank's terms", _BASES, "base"),
    "bases": Parameter("Bases", "The numbers that are multiplied or start a count", {}, "bases"),
    "order": Parameter("Order of ten and unit", "In sums below 100", _ORDERS, "order"),
    "multiplier_order": Parameter(
        "Order of multiplier and base", "In products", _MULTIPLIER_ORDERS, "multiplier_order"
    ),
    **{
        f"has_{name}": Parameter(name.capitalize(), description, _STATUS, name)
        for name, description in _TRAITS.items()
    },
    "lexicon_size": Parameter("Size of the lexicon", "The number of morphemes"),
    "mean_morphemes": Parameter("Mean morphemes", "Morphemes in a numeral, on average"),
    "weighted_morphemes": Parameter("Weighted morphemes", "The same, weighing n by 1/n²"),
    "description_length": Parameter(
        "Description length", "Bits of the smallest automaton for the words' morphemes"
    ),
    "irregular_share": Parameter("Share of irregular words", "Among the listed numbers"),
}


def column_named(typed: str) -> str:
    name = typed.strip().lower().replace("-", "_").replace(" ", "_")
    name = {"area": "macroarea"}.get(name, name)
    if name in COLUMNS:
        return name
    close = get_close_matches(name, COLUMNS)
    raise InputError(f"no column '{typed}'; choose from {', '.join(close or COLUMNS)}")


def values_in(found: Features, column: str) -> tuple[object, ...]:
    """The items of a list, or the one value of any other cell that is not empty."""
    cell = found.record()[column]
    return cell if isinstance(cell, tuple) else () if cell in (None, "") else (cell,)
