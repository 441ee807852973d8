"""How good an exemplar is, by three measures. Each gives a number for every exemplar."""

import numpy as np

from numerals.arrays import Floats
from numerals.mbl.ib1 import IB1
from numerals.mbl.kernels.distance import SLOPPY
from numerals.mbl.kernels.vote import NEIGHBOURS
from numerals.mbl.settings import voting_rules


def frequency(memory: IB1, weights: Floats, tokens: Floats) -> Floats:
    """1 + ln(1 + frequency), where the frequencies of duplicates add up."""
    return np.asarray(1 + np.log1p(np.bincount(memory.exemplar_of, tokens)))


def prediction_strength(memory: IB1, weights: Floats, tokens: Floats) -> Floats:
    """(right + 1) / (all + 2), over the other items to which it is a nearest neighbour."""
    nearest = {"k": 1, "decay": "zero", "decay_rate": 1, "decay_power": 1}
    rules = voting_rules([nearest], "never", 1)
    met = memory.leave_one_out(rules, NEIGHBOURS, SLOPPY, stays=np.empty(0, np.int64))
    closest = met.amount == met.distance[met.query]
    asker, neighbour = met.query[closest], met.item[closest]
    labels, asked = memory.training.labels[memory.items], memory.occurrences[asker]
    right = np.bincount(neighbour, asked * (labels[asker] == labels[neighbour]), len(labels))
    return np.asarray((right + 1) / (np.bincount(neighbour, asked, len(labels)) + 2))


def typicality(memory: IB1, weights: Floats, tokens: Floats) -> Floats:
    """Mean similarity to its own class over that to the others, by weighted overlap.

    Both means include one imagined identical item, so that neither is zero.
    """
    training = memory.training
    own = others = np.zeros(len(memory.items))
    shares = weights / weights.sum() if weights.any() else weights
    for feature in training.features:
        in_class = feature.table.occurrences[feature.cells[memory.items]]
        in_all = feature.table.value_total[feature.values[memory.items]]
        own = own + shares[feature.column] * (in_class - 1)
        others = others + shares[feature.column] * (in_all - in_class)
    size = training.class_total[training.labels[memory.items]]
    return np.asarray((own + 1) / size / ((others + 1) / (training.class_total.sum() - size + 1)))


EXEMPLAR_WEIGHTINGS = {
    None: None,
    "frequency": frequency,
    "prediction-strength": prediction_strength,
    "typicality": typicality,
}
