"""What to ask an expert next, so that each answer settles the most doubt."""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise

from numerals.annotation import Level
from numerals.annotation.analysis import Analysis
from numerals.grammar import Grammar

# The share of its doubt that a decision keeps once a word with it has been answered.
_LEFT_OPEN = 0.2


def review_ranks(grammar: Grammar) -> Sequence[int | None]:
    """For each entry its place in the order of reading, from 1; None if it needs no reading.

    Errors are decisions about a morph or a joint, repeated in every word that has it. So the next
    word is a doubtful one whose decisions carry the most doubt that no earlier word has settled.
    """
    entries, analyses = grammar.entries, grammar.analyses
    decisions = [_decisions(analysis) for analysis in analyses]
    waiting = [i for i, entry in enumerate(entries) if not entry.known and not entry.predicted]
    waiting.sort(key=lambda i: (analyses[i].confidence, entries[i].number, entries[i].sounds))
    doubt: dict[Hashable, float] = defaultdict(float)
    for index in waiting:
        for decision in decisions[index]:
            doubt[decision] += 1 - analyses[index].confidence
    settled = {decision: _LEFT_OPEN * amount for decision, amount in doubt.items()}

    def settle(index: int) -> None:
        for decision in decisions[index]:
            doubt[decision] = settled.get(decision, 0.0)

    def priority(place: int) -> tuple[float, int]:
        index = waiting[place]
        at_stake = sum(map(doubt.__getitem__, decisions[index]))
        return -at_stake * math.sqrt(1 - analyses[index].confidence), place

    for index, entry in enumerate(entries):
        if entry.known:
            settle(index)
    ranks: list[int | None] = [None] * len(entries)
    queue = sorted(map(priority, range(len(waiting))))
    while queue:
        # A word's worth only ever falls, so only the head of the queue needs a new estimate.
        if (fresh := priority(queue[0][1])) != queue[0]:
            heapq.heapreplace(queue, fresh)
            continue
        index = waiting[heapq.heappop(queue)[1]]
        ranks[index] = len(waiting) - len(queue)
        settle(index)
    return ranks


def _decisions(analysis: Analysis) -> list[Hashable]:
    pieces = analysis.annotation.pieces(Level.SURFACE)
    return list(dict.fromkeys([*zip(pieces, analysis.values, strict=True), *pairwise(pieces)]))
