"""Inflecting new words by analogy with known pairs."""

from numerals.mbl.inflection.averaging import average_ratings
from numerals.mbl.inflection.features import Features
from numerals.mbl.inflection.inflector import Analogy, Candidate, Inflector
from numerals.mbl.inflection.lexicon import EXAMPLE, Entry, read_entries

__all__ = [
    "EXAMPLE",
    "Analogy",
    "Candidate",
    "Entry",
    "Features",
    "Inflector",
    "average_ratings",
    "read_entries",
]
