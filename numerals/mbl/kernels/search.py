"""Depth-first search of the trie for the k nearest distances.

Features and siblings are visited in TiMBL's order, since that decides how distances are
rounded and which of them merge.
"""

import math
from typing import NamedTuple

import numpy as np

from numerals.arrays import Floats, Ids, Ints
from numerals.mbl.kernels import EPSILON
from numerals.mbl.kernels.distance import (
    DICE,
    LEVENSHTEIN,
    MVDM,
    NUMERIC,
    OVERLAP,
    value_difference,
)
from numerals.mbl.kernels.text import Texts, dice, levenshtein
from numerals.mbl.kernels.weights import Counts


class Trie(NamedTuple):
    """Distinct vectors, sorted, and their exemplars: one for each class of a vector.

    The children of node n are `children[n]` up to `children[n + 1]`; node 0 is the root.
    A node without children stands for the single vector `first_vector[n]`.
    """

    value: Ids
    children: Ids
    first_vector: Ids
    vectors: Ids
    exemplars: Ints  # where each vector's exemplars start
    label: Ints
    occurrences: Ints
    strength: Floats  # exemplar weights; empty without them
    max_strength: float


class Space(NamedTuple):
    """What distances are measured with. Values are numbered through, level by level."""

    metric: Ints
    first_value: Ints
    counts: Counts
    number: Floats
    texts: Texts
    tree_depth: int  # at most so many levels are followed, while they match, before the search
    threshold: int
    mode: int
    # Rows of value differences, filled on demand and reused while `row_key` matches.
    differences: Floats
    row_key: Ints
    first_row: Ints
    first_difference: Ints


class Query(NamedTuple):
    """One vector to classify."""

    values: Ids
    weights: Floats
    ranges: Floats
    own_exemplar: int  # left out of the neighbours, or -1
    own_label: int  # left out of the statistics, or -1


class Found(NamedTuple):
    """The nearest distances so far, the exemplars met at them, and the search's stack."""

    nearest: Floats
    exemplar: Ints
    distance: Floats
    row: Ints
    partial: Floats
    match: Ints
    sibling: Ints
    last_sibling: Ints


def prepare_rows(space: Space, query: Query, found: Found) -> None:
    """Point each level at the row of differences from the query's value."""
    for level in range(len(space.metric)):
        if space.metric[level] < MVDM:
            continue
        first, n_values = space.first_value[level], _n_values(space, level)
        key = int(query.values[level]) - first
        if space.metric[level] < LEVENSHTEIN:  # unseen values share a row
            key = (query.own_label + 1) * (n_values + 1) + min(key, n_values)
        slot = key % (space.first_row[level + 1] - space.first_row[level])
        start = space.first_difference[level] + slot * n_values
        found.row[level] = start - first
        if space.row_key[space.first_row[level] + slot] != key:
            space.row_key[space.first_row[level] + slot] = key
            for cell in range(start, start + n_values):
                space.differences[cell] = -1.0


def _n_values(space: Space, level: int) -> int:
    return int(space.first_value[level + 1] - space.first_value[level])


def _mismatch(space: Space, query: Query, found: Found, level: int, value: int) -> float:
    """The weighted difference of the query from a value other than its own."""
    metric, own = space.metric[level], query.values[level]
    difference = 1.0
    if metric >= MVDM:
        cell = found.row[level] + value
        difference = space.differences[cell]
        if difference < 0:
            difference = 1.0
            if metric == LEVENSHTEIN:
                difference = levenshtein(space.texts, own, value)
            elif metric == DICE:
                difference = dice(space.texts, own, value)
            elif own < len(space.counts.value_total):
                difference = value_difference(
                    space.counts, metric, space.threshold, own, value, query.own_label, space.mode
                )
            space.differences[cell] = difference
    elif metric == NUMERIC and query.ranges[level] > 0 and not math.isnan(space.number[own]):
        difference = abs((space.number[own] - space.number[value]) / query.ranges[level])
    return float(difference * query.weights[level])


def _child(trie: Trie, node: int, value: int) -> int:
    low, high = np.int64(trie.children[node]), np.int64(trie.children[node + 1])
    while high - low > 1:
        middle = (low + high) >> 1
        if trie.value[middle] <= value:
            low = middle
        else:
            high = middle
    return int(low) if trie.value[low] == value else -1


def exact_match(trie: Trie, query: Query) -> int:
    """The stored vector that equals the query, or -1."""
    node = depth = 0
    while trie.children[node] < trie.children[node + 1]:
        node = _child(trie, node, query.values[depth])
        depth += 1
        if node < 0:
            return -1
    vector = int(trie.first_vector[node])
    for level in range(depth, len(query.values)):
        if trie.vectors[vector, level] != query.values[level]:
            return -1
    for exemplar in range(trie.exemplars[vector], trie.exemplars[vector + 1]):
        if occurrences(trie, query, exemplar):
            return vector
    return -1


def occurrences(trie: Trie, query: Query, exemplar: int) -> int:
    """How many training items an exemplar stands for, the query aside."""
    return int(trie.occurrences[exemplar]) - (1 if exemplar == query.own_exemplar else 0)


def search(trie: Trie, space: Space, query: Query, found: Found, k: int) -> int:
    """Fill `found` and return the number of exemplars met, some of them since outranked."""
    for rank in range(k):
        found.nearest[rank] = math.inf
    n_found = node = depth = 0
    while depth < space.tree_depth and trie.children[node] < trie.children[node + 1]:
        child = _child(trie, node, query.values[depth])
        if child < 0:
            break
        node, depth = child, depth + 1
    top, distance, bound = depth, 0.0, math.inf
    while node >= 0:
        if trie.children[node] == trie.children[node + 1]:
            vector = trie.first_vector[node]
            for level in range(depth, len(query.values)):
                if trie.vectors[vector, level] != query.values[level]:
                    distance += _mismatch(space, query, found, level, trie.vectors[vector, level])
                    if distance > bound + EPSILON:
                        break
            if distance <= bound + EPSILON:
                n_found = _admit(trie, query, found, k, vector, distance, n_found)
                bound = found.nearest[k - 1]
                if len(trie.strength):
                    bound = (bound + 2 * EPSILON) * (trie.max_strength + EPSILON) * (1 + 1e-9)
            node = -1
        else:
            found.partial[depth] = distance
            found.sibling[depth] = trie.children[node]
            found.last_sibling[depth] = trie.children[node + 1] - 1
            node = found.match[depth] = _child(trie, node, query.values[depth])
            depth += 1
        while node < 0 and depth > top:
            node, distance = _next_sibling(trie, space, query, found, depth - 1, bound)
            if node < 0:
                depth -= 1
    return n_found


def _next_sibling(
    trie: Trie, space: Space, query: Query, found: Found, level: int, bound: float
) -> tuple[int, float]:
    """The next mismatching node of a level that is within the bound, and its distance."""
    partial, match = found.partial[level], found.match[level]
    if partial <= bound:
        for node in range(found.sibling[level], found.last_sibling[level] + 1):
            if node != match:
                distance = partial + _mismatch(space, query, found, level, trie.value[node])
                if distance <= bound + EPSILON:
                    found.sibling[level] = node + 1
                    return node, distance
                if space.metric[level] == OVERLAP:
                    break
    return -1, 0.0


def _admit(
    trie: Trie, query: Query, found: Found, k: int, vector: int, distance: float, n_found: int
) -> int:
    """File a vector's exemplars under the first known distance within ε, or under a new one."""
    for exemplar in range(trie.exemplars[vector], trie.exemplars[vector + 1]):
        scaled = distance / (trie.strength[exemplar] + EPSILON) if len(trie.strength) else distance
        rank = k
        while rank > 0 and scaled - found.nearest[rank - 1] < EPSILON:
            rank -= 1
        if rank == k or not occurrences(trie, query, exemplar):
            continue
        if found.nearest[rank] - scaled >= EPSILON:
            for later in range(k - 1, rank, -1):
                found.nearest[later] = found.nearest[later - 1]
            found.nearest[rank] = scaled
        found.exemplar[n_found] = exemplar
        found.distance[n_found] = found.nearest[rank]
        n_found += 1
    return n_found
