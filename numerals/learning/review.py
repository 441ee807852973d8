"""What to ask an expert next, so that each answer settles the most doubt."""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Sequence

from numerals.annotation import Level
from numerals.annotation.analysis import Analysis
from numerals.grammar import Grammar


def review_ranks(grammar: Grammar) -> Sequence[int | None]:
    """For each entry its place in the order of reading, from 1; None if it needs no reading.

    Errors are decisions about a morph, repeated in every word that has it. So the next word is the
    one whose morphs carry the most doubt, leaving out those that an earlier word has shown.
    """
    entries, analyses = grammar.entries, grammar.analyses
    decisions = [_decisions(analysis) for analysis in analyses]
    waiting = [i for i, entry in enumerate(entries) if not entry.known and not entry.predicted]
    doubt: dict[Hashable, float] = defaultdict(float)
    waiting.sort(key=lambda i: (analyses[i].confidence, entries[i].number, entries[i].sounds))
    for index in waiting:
        for decision in decisions[index]:
            doubt[decision] += 1 - analyses[index].confidence
    for entry, shown in zip(entries, decisions, strict=True):
        if entry.known:
            doubt.update(dict.fromkeys(shown, 0.0))

    def priority(place: int) -> tuple[float, int]:
        return -sum([doubt[decision] for decision in decisions[waiting[place]]]), place

    ranks: list[int | None] = [None] * len(entries)
    queue = sorted(map(priority, range(len(waiting))))
    while queue:
        # A word's worth only ever falls, so only the head of the queue needs a new estimate.
        if (fresh := priority(queue[0][1])) != queue[0]:
            heapq.heapreplace(queue, fresh)
            continue
        index = waiting[heapq.heappop(queue)[1]]
        ranks[index] = len(waiting) - len(queue)
        doubt.update(dict.fromkeys(decisions[index], 0.0))
    return ranks


def _decisions(analysis: Analysis) -> list[Hashable]:
    pieces = analysis.annotation.pieces(Level.SURFACE)
    return list(dict.fromkeys(zip(pieces, analysis.values, strict=True)))
