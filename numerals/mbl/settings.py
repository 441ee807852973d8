"""The names of metrics, weightings and decays, and their codes in the kernels."""

import math
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, TypeVar

import numpy as np

from numerals.errors import InputError
from numerals.mbl.kernels import distance, vote, weights

Code = TypeVar("Code")

ALGORITHMS = {name: name for name in ("ib1", "igtree", "tribl", "tribl2")}
IGNORE = -1
METRICS = {
    "overlap": distance.OVERLAP,
    "mvdm": distance.MVDM,
    "jeffrey": distance.JEFFREY,
    "jensen-shannon": distance.JENSEN_SHANNON,
    "levenshtein": distance.LEVENSHTEIN,
    "dice": distance.DICE,
    "numeric": distance.NUMERIC,
    "ignore": IGNORE,
}
WEIGHTINGS = {
    "none": None,
    "gain-ratio": weights.GAIN_RATIO,
    "information-gain": weights.INFORMATION_GAIN,
    "chi-square": weights.CHI_SQUARE,
    "shared-variance": weights.SHARED_VARIANCE,
}
DECAYS = {
    "zero": vote.ZERO,
    "inverse": vote.INVERSE,
    "linear": vote.LINEAR,
    "exponential": vote.EXPONENTIAL,
}
LEAVE_ONE_OUT_MODES = {
    "refit": distance.REFIT,
    "timbl": distance.AS_TIMBL,
    "sloppy": distance.SLOPPY,
}
EXACT_MATCHES = {"never": vote.EXACT_NEVER, "k1": vote.EXACT_AT_K1, "always": vote.EXACT_ALWAYS}


def choice(setting: str, name: Any, choices: Mapping[Any, Code]) -> Code:
    if not isinstance(name, str | None) or name not in choices:
        raise InputError(f"{setting} is {name!r}; choose from {', '.join(map(str, choices))}")
    return choices[name]


def whole_number(setting: str, value: Any) -> int:
    if not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{setting} is {value!r}; give a whole number from 1 up")
    return int(value)


def metric_codes(metric: str | Sequence[str], n_features: int) -> list[int]:
    names = [metric] * n_features if isinstance(metric, str) else metric
    if len(names) != n_features:
        raise InputError(f"{len(names)} metrics for {n_features} features; give one for each")
    codes = [choice("metric", name, METRICS) for name in names]
    if set(codes) == {IGNORE}:
        raise InputError("every feature is ignored; keep at least one")
    return codes


def amounts(setting: str, values: Any, size: int) -> Any:
    """Weights or counts as an array, checked."""
    array = np.asarray(values, float)
    if array.shape != (size,) or not (np.isfinite(array) & (array >= 0)).all():
        raise InputError(f"{setting} must be {size} finite numbers, none of them negative")
    return array


def voting_rules(votings: Sequence[Mapping[str, Any]], exact_match: str, limit: int) -> vote.Rules:
    """From values of `k`, `decay`, `decay_rate` and `decay_power`; k is capped at `limit`."""
    for voting in votings:
        if not (0 <= voting["decay_rate"] < math.inf and 0 < voting["decay_power"] < math.inf):
            raise InputError("exponential decay needs a rate from 0 up and a power above 0")
    return vote.Rules(
        np.array([min(whole_number("k", voting["k"]), limit) for voting in votings]),
        np.array([choice("decay", voting["decay"], DECAYS) for voting in votings]),
        np.array([voting["decay_rate"] for voting in votings], float),
        np.array([voting["decay_power"] for voting in votings], float),
        choice("exact_match", exact_match, EXACT_MATCHES),
    )
