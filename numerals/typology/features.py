"""The features of a numeral system, read off its grammar."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from numerals.annotation import Language
from numerals.grammar import Grammar, Word
from numerals.grammar.bases import bases_of, is_built_on
from numerals.typology import constructions, measures
from numerals.typology.bases import NAMES, UNKNOWN, classify
from numerals.typology.constructions import BOTH, in_turn
from numerals.typology.declared import disagreement
from numerals.typology.evidence import NOT_ATTESTED, PRESENT, Evidence, cited, numbers_of, weigh

OPERATIONS = ("addition", "multiplication", "subtraction", "overcounting", "fractions")

# The numbers in whose words a feature shows, if a language has it.
_TELLING: Mapping[str, Sequence[int]] = {
    "bases": range(11, 30),
    "addition": range(11, 30),
    "multiplication": range(20, 100, 10),
    "subtraction": (9, 19, 29, 18, 8, 39),
    "overcounting": (15, 19, 21, 25, 29, 45),
    "fractions": (30, 50, 70, 90),
    "order": range(11, 30),
    "multiplier_order": range(20, 100, 10),
    "linkers": range(11, 30),
    "irregular": range(11, 31),
}
_NO_EVIDENCE = dict.fromkeys(("base", *_TELLING), Evidence())


@dataclass(frozen=True)
class Features:
    """One language. docs/typology.md explains each field."""

    language: str
    name: str = ""
    glottocode: str = ""
    family: str = ""
    base: str = UNKNOWN
    confidence: float = 0.0
    macroarea: str = ""
    latitude: float | None = None
    longitude: float | None = None
    bases: tuple[int, ...] = ()
    operations: tuple[str, ...] = ()
    subtraction: tuple[int, ...] = ()
    order: str = NOT_ATTESTED
    order_ranges: tuple[str, ...] = ()
    order_switches: tuple[int, ...] = ()
    multiplier_order: str = NOT_ATTESTED
    linkers: tuple[str, ...] = ()
    irregular: tuple[int, ...] = ()
    has_addition: str = NOT_ATTESTED
    has_multiplication: str = NOT_ATTESTED
    has_subtraction: str = NOT_ATTESTED
    has_overcounting: str = NOT_ATTESTED
    has_fractions: str = NOT_ATTESTED
    has_linkers: str = NOT_ATTESTED
    has_irregular: str = NOT_ATTESTED
    lexicon_size: int | None = None
    mean_morphemes: float | None = None
    weighted_morphemes: float | None = None
    description_length: float | None = None
    irregular_share: float | None = None
    declared_base: str = ""
    disagreement: str = ""
    words: int = 0
    annotated: int = 0
    highest: int | None = None
    evidence: Mapping[str, Evidence] = field(default_factory=_NO_EVIDENCE.copy, hash=False)

    def record(self) -> dict[str, object]:
        """The row that `numerals typology` prints, with two columns for each feature's evidence."""
        record = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "evidence"}
        for name, found in self.evidence.items():
            record |= {f"{name}_confidence": found.confidence, f"{name}_evidence": found.words}
        return record


def features_of(language: Language, grammar: Grammar) -> Features:
    latitude, longitude = coordinates(language)
    listed = Features(
        language=language.id,
        name=language.name,
        glottocode=language["GLOTTOCODE"],
        family=language["FAMILY"],
        macroarea=language["MACROAREA"],
        latitude=latitude,
        longitude=longitude,
        declared_base=language["BASE"],
    )
    return _measured(_described(listed, grammar), grammar) if grammar.words else listed


def coordinates(language: Language) -> tuple[float, float] | tuple[None, None]:
    """Latitude and longitude, if both are degrees. A longitude may run on to 360."""
    try:
        north, east = float(language["LATITUDE"]), float(language["LONGITUDE"])
    except ValueError:
        return None, None
    if abs(north) <= 90 and -180 <= east <= 360:
        return north, round(east - 360, 8) if east > 180 else east
    return None, None


def _described(listed: Features, grammar: Grammar) -> Features:
    base = classify(grammar)
    words = list(filter(base.counts_with, grammar.words))
    bases = bases_of(word.analysis.formula for word in words)
    ten = next((number for number in (3, 4, 6, 8, 12) if NAMES[number] == base.name), 10)
    operations = constructions.by_operation(words)
    ranges = constructions.order_ranges(words, ten)
    products = constructions.by_multiplier_order(words)
    linkers = constructions.by_linker(words)
    showing: dict[str, list[Word]] = {
        "bases": in_turn(
            [word for word in words if is_built_on(word.analysis.formula, number)]
            for number in bases
        ),
        **{name: operations[name] for name in OPERATIONS},
        "order": in_turn(stretch.words for stretch in ranges),
        "multiplier_order": in_turn(products.values()),
        "linkers": in_turn(linkers.values()),
        "irregular": constructions.irregular_words(grammar, ten),
    }
    evidence = {name: weigh(showing[name], words, _TELLING[name]) for name in _TELLING}
    status = {name: found.status for name, found in evidence.items()}
    has: dict[str, Any] = {f"has_{n}": status[n] for n in (*OPERATIONS, "linkers", "irregular")}
    orders = {stretch.order for stretch in ranges}
    named = Evidence(PRESENT, base.confidence, cited(base.words, 6))
    return replace(
        listed,
        base=base.name,
        confidence=base.confidence,
        bases=bases,
        operations=tuple(name for name in OPERATIONS if showing[name]),
        subtraction=numbers_of(showing["subtraction"]),
        order="switches" if len(orders) > 1 else min(orders, default=status["order"]),
        order_ranges=tuple(map(str, ranges)),
        order_switches=tuple(stretch.words[0].entry.number for stretch in ranges[1:]),
        multiplier_order=(
            BOTH if len(products) > 1 else min(products, default=status["multiplier_order"])
        ),
        linkers=tuple(linkers),
        irregular=numbers_of(showing["irregular"]),
        disagreement=disagreement(listed.declared_base, base.name, bases),
        evidence={"base": Evidence() if base.name == UNKNOWN else named, **evidence},
        **has,
    )


def _measured(found: Features, grammar: Grammar) -> Features:
    words = grammar.words
    strings = (word.analysis.annotation.cognates for word in words)
    return replace(
        found,
        lexicon_size=len(grammar.morphemes),
        mean_morphemes=measures.mean_morphemes(words),
        weighted_morphemes=measures.weighted_morphemes(words),
        description_length=measures.description_length(strings),
        irregular_share=len(found.irregular) / len(numbers_of(words)),
        words=len(words),
        annotated=sum(word.entry.known is not None for word in words),
        highest=words[-1].entry.number,
    )
