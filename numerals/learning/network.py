"""The fitted part of the model: small functions from evidence to log odds."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from numerals.arrays import Floats

PRIORS = Path(__file__).with_name("priors.json")


class Network(NamedTuple):
    """A weighted sum of the evidence, plus one layer of rectified units for its interactions."""

    hidden: Floats
    thresholds: Floats
    output: Floats
    direct: Floats
    bias: Floats

    def log_odds(self, evidence: Floats) -> Floats:
        """One number for each row."""
        units = np.maximum(evidence @ self.hidden + self.thresholds, 0)
        log_odds: Floats = units @ self.output + evidence @ self.direct + self.bias
        return log_odds

    def chances(self, evidence: Floats) -> Floats:
        chances: Floats = 1 / (1 + np.exp(-self.log_odds(evidence).clip(-30, 30)))
        return chances


Priors = Mapping[str, Network]


@cache
def fitted_priors() -> Priors:
    """What benchmarks/fit.py estimated."""
    networks = json.loads(PRIORS.read_bytes())["networks"]
    return {
        name: Network(*(np.array(layers[field]) for field in Network._fields))
        for name, layers in networks.items()
    }
