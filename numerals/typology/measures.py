"""How large and how regular a numeral system is."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import TypeAlias

from numerals.grammar import Word

# Each morpheme that may come next leads on; the key None marks the end of a word.
_Trie: TypeAlias = dict[int | None, "_Trie"]


def mean_morphemes(words: Sequence[Word]) -> float:
    return fmean(_lengths(words).values())


def weighted_morphemes(words: Sequence[Word]) -> float | None:
    """A number n is taken to be used in proportion to 1/n²."""
    lengths = {number: length for number, length in _lengths(words).items() if number > 0}
    return fmean(lengths.values(), [number**-2 for number in lengths]) if lengths else None


def description_length(words: Iterable[Sequence[int]]) -> float:
    """The bits of the smallest automaton that accepts just these strings of morphemes.

    A transition names two states and a morpheme, one state is the start, and each is final or not.
    """
    trie: _Trie = {}
    morphemes: set[int] = set()
    for word in words:
        morphemes.update(word)
        node = trie
        for morpheme in (*word, None):
            node = node.setdefault(morpheme, {})
    states: dict[frozenset[tuple[int | None, int]], int] = {}

    def state_of(node: _Trie) -> int:
        ways = frozenset((m, -1 if m is None else state_of(rest)) for m, rest in node.items())
        return states.setdefault(ways, len(states))

    state_of(trie)
    transitions = sum(morpheme is not None for ways in states for morpheme, _ in ways)
    a_state = math.log2(len(states))
    return transitions * (2 * a_state + math.log2(len(morphemes))) + a_state + len(states)


def _lengths(words: Sequence[Word]) -> dict[int, float]:
    """A number with several words weighs as much as a number with one."""
    lengths = defaultdict(list)
    for entry, analysis in words:
        lengths[entry.number].append(len(analysis.annotation.morphs))
    return {number: fmean(found) for number, found in lengths.items()}
