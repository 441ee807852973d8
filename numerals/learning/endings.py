"""Whether an ending says a base or only implies it is decided once for a whole list."""

from collections import Counter
from collections.abc import Mapping

from numerals.learning.constructions import Kind, Silent
from numerals.learning.parsing import Parse
from numerals.learning.trees import Word


def with_consistent_endings(parses: Mapping[Word, Parse]) -> dict[Word, Parse]:
    return _with_plurals(_with_shared_heads(parses))


def _with_shared_heads(parses: Mapping[Word, Parse]) -> dict[Word, Parse]:
    """A base is not implied in a word that ends in the form that it has in other words."""
    heads = Counter(
        (construction.head, word.text[c:])
        for word, (construction, (_, _, c, d), _) in parses.items()
        if word.votes and not construction.head_first and c < d == len(word.text)
    )
    revised = dict(parses)
    for word, (construction, (a, b, c, d), chance) in parses.items():
        if construction.silent == Silent.HEAD and not construction.head_first:
            c = max(range(b, d), key=lambda start: heads[construction.head, word.text[start:]])
            if heads[construction.head, word.text[c:]] > 2:
                spoken = construction._replace(silent=Silent.NEITHER)
                revised[word] = Parse(spoken, (a, b, c, d), chance)
    return revised


def _with_plurals(parses: Mapping[Word, Parse]) -> dict[Word, Parse]:
    """An ending that makes twenty of ten is no word for ten when it makes forty of four."""
    plurals = {
        word.text[d if construction.kind == Kind.HALFWAY else b :]
        for word, (construction, (_, b, _, d), _) in parses.items()
        if word.votes
        and (construction.kind, construction.silent)
        in ((Kind.PRODUCT, Silent.OTHER), (Kind.HALFWAY, Silent.NEITHER))
    }
    revised = dict(parses)
    for word, (construction, (a, b, c, d), chance) in parses.items():
        tens = construction.kind == Kind.PRODUCT and not construction.head_first
        if tens and b == c < d == len(word.text) and word.text[c:] in plurals:
            revised[word] = Parse(construction._replace(silent=Silent.HEAD), (a, b, d, d), chance)
    return revised
