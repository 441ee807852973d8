"""TiMBL's weights files."""

import re
from pathlib import Path

import numpy as np

from numerals.arrays import as_numbers
from numerals.errors import InputError
from numerals.io.text import read_text
from numerals.mbl import settings
from numerals.mbl.training import Training

WEIGHTINGS = {
    "nw": "none",
    "gr": "gain-ratio",
    "ig": "information-gain",
    "sv": "shared-variance",
    "x2": "chi-square",
}


def weights_text(training: Training) -> str:
    """The weights of the features under every weighting."""
    shares = training.class_total / training.class_total.sum()
    lines = [
        f"# DB Entropy: {abs(shares @ np.log2(shares)):.6g}",
        f"# Classes: {len(shares)}",
        f"# Lines of data: {training.class_total.sum()}",
    ]
    for name, weighting in WEIGHTINGS.items():
        weights = ["Ignore"] * training.vectors.shape[1]
        for feature in training.features:
            weights[feature.column] = f"{feature.weight(settings.WEIGHTINGS[weighting]):.15g}"
        rows = [f"{number}\t{weight}" for number, weight in enumerate(weights, 1)]
        lines += [f"# {name}", "# Fea.\tWeight", *rows, "#"]
    return "\n".join(lines) + "\n"


def read_weights(path: Path, name: str, n_features: int) -> list[float]:
    """The section `name` of a file, or the whole of a file that has no sections."""
    sections: dict[str, dict[int, float]] = {}
    section = ""
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        if line.startswith("#"):
            section = line[1:].strip() if line[1:].strip() in WEIGHTINGS else section
        elif line:
            match = re.fullmatch(r"(\d+)\s+(\S+)", line.replace("Ignore", "0"))
            if not match or not as_numbers([match[2]])[0] >= 0:
                raise InputError("expected a feature's number and a weight from 0 up", path, number)
            sections.setdefault(section, {})[int(match[1])] = float(match[2])
    weights = sections.get(name) or sections.get("", {})
    if sorted(weights) != list(range(1, n_features + 1)):
        raise InputError(f"must give a {name} weight to each of the features 1-{n_features}", path)
    return [weight for _, weight in sorted(weights.items())]
