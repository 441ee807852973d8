"""Frozen types for annotated numerals, and the one parser of their notation."""

from numerals.annotation.row import Header, Row
from numerals.annotation.system import Concept, Corpus, Language, Metadata, Numeral, System
from numerals.annotation.tokens import (
    BOUNDARY,
    GAP,
    Level,
    Morph,
    NotationError,
    Sound,
    Sounds,
    format_pieces,
    format_tokens,
    parse_tokens,
)
from numerals.annotation.word import NO_COGNATE, NO_GLOSS, Annotation, parse_cognates, parse_glosses

__all__ = [
    "BOUNDARY",
    "GAP",
    "NO_COGNATE",
    "NO_GLOSS",
    "Annotation",
    "Concept",
    "Corpus",
    "Header",
    "Language",
    "Level",
    "Metadata",
    "Morph",
    "NotationError",
    "Numeral",
    "Row",
    "Sound",
    "Sounds",
    "System",
    "format_pieces",
    "format_tokens",
    "parse_cognates",
    "parse_glosses",
    "parse_tokens",
]
