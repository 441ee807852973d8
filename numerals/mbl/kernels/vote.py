"""Classify queries: search once, then vote under each k and decay."""

import math
from typing import NamedTuple

from numerals.arrays import Floats, Ids, Ints
from numerals.mbl.kernels import EPSILON
from numerals.mbl.kernels.search import (
    Found,
    Query,
    Space,
    Trie,
    exact_match,
    occurrences,
    prepare_rows,
    search,
)

ZERO, INVERSE, LINEAR, EXPONENTIAL = range(4)
EXACT_NEVER, EXACT_AT_K1, EXACT_ALWAYS = range(3)
LABELS, VOTES, NEIGHBOURS = range(3)


class Queries(NamedTuple):
    """Vectors to classify. `weights` and `ranges` have one row for all, or one for each."""

    values: Ids
    weights: Floats
    ranges: Floats
    own_exemplar: Ints
    own_label: Ints


class Rules(NamedTuple):
    """The ways to vote, a row each, and when an exact match answers alone."""

    k: Ints
    decay: Ints
    rate: Floats
    power: Floats
    exact: int


class Poll(NamedTuple):
    """Neighbours by rank, and ballots: the count of a class at a rank."""

    first_neighbour: Ints
    neighbour: Ints
    first_ballot: Ints
    label: Ints
    size: Floats
    place: Ints  # by class: its latest ballot
    votes: Floats  # by class


class Results(NamedTuple):
    """Winners by rule and query, and rows of (query, class or exemplar, votes or distance)."""

    winner: Ints
    distance: Floats
    detail: int
    n_rows: Ints
    query: Ints
    item: Ints
    amount: Floats


def classify(
    trie: Trie,
    space: Space,
    queries: Queries,
    rules: Rules,
    found: Found,
    poll: Poll,
    results: Results,
    start: int,
    stop: int,
) -> int:
    """Classify from `start` until `stop` or until the rows run short; return where it ended."""
    largest_k = 0
    for rule in range(len(rules.k)):
        largest_k = max(largest_k, rules.k[rule])
    results.n_rows[0] = 0
    for index in range(start, stop):
        if results.detail and results.n_rows[0] + len(trie.label) > len(results.item):
            return index
        shared = min(index, len(queries.weights) - 1)
        query = Query(
            queries.values[index],
            queries.weights[shared],
            queries.ranges[shared],
            queries.own_exemplar[index],
            queries.own_label[index],
        )
        identical = exact_match(trie, query) if rules.exact != EXACT_NEVER else -1
        searched = n_ranks = 0
        always = rules.exact == EXACT_ALWAYS or space.tree_depth == len(query.values)
        for rule in range(len(rules.k)):
            alone = identical >= 0 and (rules.k[rule] == 1 or always)
            # A tie is put to one more distance; if it lasts, the first vote stands.
            # Neighbours are reported as far as they were consulted.
            for attempt in range(2 if results.detail == NEIGHBOURS else 3):
                k = rules.k[rule] + attempt % 2
                by_identity = alone and attempt != 1
                if by_identity:
                    _poll_vector(trie, query, identical, found, poll)
                    searched, n_ranks = 0, 1
                elif searched < k or alone:
                    searched = max(k, largest_k)
                    prepare_rows(space, query, found)
                    n_found = search(trie, space, query, found, searched)
                    if alone:
                        _drop_lookalikes(trie, identical, found, n_found)
                    n_ranks = _poll_found(trie, query, found, n_found, searched, poll)
                    searched = 0 if alone else searched
                k = min(k, n_ranks)
                decay = ZERO if by_identity else rules.decay[rule]
                _tally(poll, found.nearest, k, decay, rules.rate[rule], rules.power[rule])
                winner, tied = _winner(poll, k, space.counts.class_total, query.own_label)
                if not tied or (alone and (always or space.tree_depth > 0)):
                    break
            results.winner[rule, index] = winner
            results.distance[index] = found.nearest[0]
            if results.detail:
                _report(found, poll, k, results, index)
    return stop


def _poll_vector(trie: Trie, query: Query, vector: int, found: Found, poll: Poll) -> None:
    """Let the exemplars of one vector vote, with their weights if they have any."""
    size = 0
    for exemplar in range(trie.exemplars[vector], trie.exemplars[vector + 1]):
        count = occurrences(trie, query, exemplar)
        if count:
            poll.neighbour[size] = exemplar
            poll.label[size] = trie.label[exemplar]
            poll.size[size] = trie.strength[exemplar] if len(trie.strength) else count
            size += 1
    found.nearest[0] = 0.0
    poll.first_neighbour[1] = poll.first_ballot[1] = size


def _drop_lookalikes(trie: Trie, vector: int, found: Found, n_found: int) -> None:
    """Keep other vectors at distance 0 from voting beside an exact match."""
    for met in range(n_found):
        is_own = trie.exemplars[vector] <= found.exemplar[met] < trie.exemplars[vector + 1]
        if found.distance[met] == found.nearest[0] and not is_own:
            found.distance[met] = math.nan


def _rank(nearest: Floats, k: int, distance: float) -> int:
    low, high = 0, k
    while low < high:
        middle = (low + high) >> 1
        if nearest[middle] < distance:
            low = middle + 1
        else:
            high = middle
    return low


def _poll_found(trie: Trie, query: Query, found: Found, n_found: int, k: int, poll: Poll) -> int:
    """Sort the neighbours by rank and count their classes; return the number of ranks."""
    n_ranks = _rank(found.nearest, k, math.inf)
    n_kept = 0
    for rank in range(n_ranks + 2):
        poll.first_neighbour[rank] = 0
    for met in range(n_found):
        if found.distance[met] <= found.nearest[k - 1]:
            rank = _rank(found.nearest, k, found.distance[met])
            poll.first_neighbour[rank + 2] += 1
            found.exemplar[n_kept], found.distance[n_kept] = found.exemplar[met], rank
            n_kept += 1
    for rank in range(n_ranks):
        poll.first_neighbour[rank + 2] += poll.first_neighbour[rank + 1]
    for kept in range(n_kept):
        rank = int(found.distance[kept])
        poll.neighbour[poll.first_neighbour[rank + 1]] = found.exemplar[kept]
        poll.first_neighbour[rank + 1] += 1
    n_ballots = 0
    for rank in range(n_ranks):
        for neighbour in range(poll.first_neighbour[rank], poll.first_neighbour[rank + 1]):
            exemplar = poll.neighbour[neighbour]
            label = trie.label[exemplar]
            ballot = poll.place[label]
            if not (poll.first_ballot[rank] <= ballot < n_ballots and poll.label[ballot] == label):
                ballot = poll.place[label] = n_ballots
                poll.label[ballot], poll.size[ballot] = label, 0.0
                n_ballots += 1
            poll.size[ballot] += occurrences(trie, query, exemplar)
        poll.first_ballot[rank + 1] = n_ballots
    return n_ranks


def _tally(poll: Poll, nearest: Floats, k: int, decay: int, rate: float, power: float) -> None:
    for ballot in range(poll.first_ballot[k]):
        poll.votes[poll.label[ballot]] = 0.0
    for rank in range(k):
        weight = 1.0
        if decay == INVERSE:
            weight = 1 / (nearest[rank] + EPSILON)
        elif decay == LINEAR and rank > 0:
            weight = (nearest[k - 1] - nearest[rank]) / (nearest[k - 1] - nearest[0])
        elif decay == EXPONENTIAL:
            weight = math.exp(-rate * nearest[rank] ** power)
            weight = weight if weight > 0 else EPSILON
        for ballot in range(poll.first_ballot[rank], poll.first_ballot[rank + 1]):
            poll.votes[poll.label[ballot]] += poll.size[ballot] * weight


def _winner(poll: Poll, k: int, class_total: Ints, own_label: int) -> tuple[int, bool]:
    """The class with most votes, then the most frequent, then the first; and if it was tied."""
    top = poll.label[0]
    for ballot in range(poll.first_ballot[k]):
        label = poll.label[ballot]
        if (poll.votes[label], top) > (poll.votes[top], label):
            top = label
    winner, tied = top, False
    for ballot in range(poll.first_ballot[k]):
        label = poll.label[ballot]
        if label > top and poll.votes[top] - poll.votes[label] < EPSILON:
            tied = True
            frequency = class_total[label] - (1 if label == own_label else 0)
            to_beat = class_total[winner] - (1 if winner == own_label else 0)
            if (frequency, winner) > (to_beat, label):
                winner = label
    return winner, tied


def _report(found: Found, poll: Poll, k: int, results: Results, index: int) -> None:
    if results.detail == NEIGHBOURS:
        for rank in range(k):
            for neighbour in range(poll.first_neighbour[rank], poll.first_neighbour[rank + 1]):
                _add_row(results, index, poll.neighbour[neighbour], found.nearest[rank])
        return
    for ballot in range(poll.first_ballot[k]):
        label = poll.label[ballot]
        if poll.votes[label] >= 0:
            _add_row(results, index, label, poll.votes[label])
            poll.votes[label] = -1.0


def _add_row(results: Results, index: int, item: int, amount: float) -> None:
    row = results.n_rows[0]
    results.query[row], results.item[row], results.amount[row] = index, item, amount
    results.n_rows[0] = row + 1
