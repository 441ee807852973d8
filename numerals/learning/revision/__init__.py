"""Revise the parses a series at a time, for what no single word can settle."""

from collections.abc import Iterable

from numerals.learning.parsing import Parser
from numerals.learning.revision import digits, examples, linkers, singles, tens
from numerals.learning.revision.state import Revision
from numerals.learning.words import Key, Parse

STEPS = (
    digits.find_doubled,
    digits.find_quoted,
    digits.find_minus,
    tens.join_series,
    tens.keep_irregular_tens_whole,
    tens.cut_at_shared_ten,
    tens.find_plural,
    singles.find,
    singles.undo,
    linkers.peel,
    linkers.spread,
    linkers.absorb,
    examples.follow,
)


def revise(parser: Parser, further: Iterable[Parse] = ()) -> dict[Key, Parse]:
    revision = Revision(parser, further)
    for step in STEPS:
        step(revision)
    return revision.parses
