"""TiMBL's command line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from numerals.errors import InputError
from numerals.mbl.learner import Learner
from numerals.mbl.timbl.formats import SEPARATORS
from numerals.mbl.timbl.weights import WEIGHTINGS, read_weights
from numerals.mbl.vectors import Vectors

_METRICS = {
    "O": "overlap",
    "M": "mvdm",
    "J": "jeffrey",
    "S": "jensen-shannon",
    "L": "levenshtein",
    "DC": "dice",
    "N": "numeric",
    "I": "ignore",
}
_ALGORITHMS = {"0": "ib1", "IB1": "ib1", "1": "igtree", "IG": "igtree", "IGTREE": "igtree"}
_ALGORITHMS |= {"2": "tribl", "TRIBL": "tribl", "4": "tribl2", "TRIBL2": "tribl2"}
_DECAYS = {"Z": "zero", "ID": "inverse", "IL": "linear", "ED": "exponential"}
_NUMBERED_WEIGHTINGS = dict(zip("01234", ("nw", "gr", "ig", "x2", "sv"), strict=True))
_VERBOSITIES = ("db", "di", "n", "cs", "cm", "as", "s", "f")
_WITH_VALUE = "ftoOamwkdLFlWBRvqpecNTP"
_SWITCHES = ("x", "D", "%", "H")


@dataclass(frozen=True)
class Options:
    """`given` maps a flag's name to its value as typed."""

    given: dict[str, str] = field(default_factory=dict)
    verbosity: frozenset[str] = frozenset()

    def updated(self, words: Sequence[str]) -> "Options":
        given, verbosity = dict(self.given), set(self.verbosity)
        for sign, name, value in _flags(iter(words)):
            if name == "v":
                levels = list(filter(None, value.lower().split("+")))
                for level in levels:
                    _known(f"{sign}v", level, _VERBOSITIES)
                verbosity = verbosity | {*levels} if sign == "+" else verbosity - {*levels}
            elif name in _SWITCHES and sign == "-":
                given.pop(name, None)
            else:
                given[name] = value
        return replace(self, given=given, verbosity=frozenset(verbosity))

    def without(self, *names: str) -> "Options":
        return replace(self, given={n: v for n, v in self.given.items() if n not in names})

    def checked(self) -> "Options":
        """Refuses what no later step would look at."""
        for name in ("p", "e", "c", "clones"):
            self.number(name, 1, lowest=0)
        if ("q" in self.given) != (self.algorithm == "tribl"):
            raise InputError("-a2 (TRIBL) and -q, its number of features to match, go together")
        if self.given.get("t") != "leave_one_out" and "timbl-leak" in self.given:
            raise InputError("--timbl-leak goes with -t leave_one_out")
        return self

    def path(self, name: str) -> str:
        """A data file, which -P may put in a folder."""
        return str(Path(self.given["P"], name)) if "P" in self.given else name

    def number(self, name: str, default: int, lowest: int = 1) -> int:
        text = self.given.get(name, str(default))
        if not text.isdecimal() or int(text) < lowest:
            raise InputError(f"-{name} {text}: give a whole number from {lowest} up")
        return int(text)

    @property
    def format(self) -> str | None:
        if "F" not in self.given:
            return "Compact" if "l" in self.given else None
        return _known("-F", self.given["F"], SEPARATORS)

    @property
    def algorithm(self) -> str:
        return _ALGORITHMS[_known("-a", self.given.get("a", "0"), _ALGORITHMS)]

    @property
    def inputs(self) -> list[str]:
        """What -f, -t and -w name; not all need be files."""
        train, test, weights = (self.given.get(flag, "") for flag in "ftw")
        return [self.path(train), self.path(test.removeprefix("@")), _weights_source(weights)[0]]

    def numbered(self, role: str) -> bool:
        """Whether a number ends the lines of the "train" or "test" file."""
        occurrences = self.given.get("occurrences")
        if occurrences is None:
            return "s" in self.given
        if "s" in self.given:
            raise InputError("-s and --occurrences both claim the last number; choose one")
        return _known("--occurrences", occurrences, ("train", "test", "both")) in (role, "both")

    def learner(self, items: Vectors) -> Learner:
        exact = "always" if "x" in self.given else "never" if "n" in self.verbosity else "k1"
        if items.shape[1] > self.number("N", items.shape[1]):
            raise InputError(f"-N {self.given['N']}: the items have {items.shape[1]} features")
        return Learner(
            k=self.number("k", 1),
            metric=_metrics(self.given.get("m", "O"), items),
            weighting=self._weighting(items.shape[1]),
            algorithm=self.algorithm,
            min_value_count=self.number("L", 1),
            bins=self.number("B", 20, lowest=2),
            exact_match=exact,
            tree_depth=self.number("q", 1),
            compare_bytes=True,
            **_decay(self.given.get("d", "Z")),
        )

    def default_output(self, test: str, algorithm: str) -> str:
        given = self.given
        weighting = _weighting_name(given.get("w", "gr")) or "ud"
        test = self.path(test)
        parts = [test, "IGTree", weighting]
        if self.algorithm != "igtree":
            hybrids = {"tribl": f"TRIBL-{given.get('q')}", "tribl2": "TRIBL2"}
            algorithm = hybrids.get(self.algorithm, algorithm)
            threshold = f"L{given['L']}" if "L" in given else ""
            parts = [test, algorithm, given.get("m", "O"), threshold, weighting]
            parts += [f"k{given.get('k', 1)}", given.get("d", ""), "X" * ("x" in given)]
        return ".".join(filter(None, [*parts, "out"]))

    def _weighting(self, n_features: int) -> str | list[float]:
        text = self.given.get("w", "gr")
        if name := _weighting_name(text):
            return WEIGHTINGS[name]
        path, name = _weights_source(text)
        if not Path(path).is_file():
            raise InputError(f"-w {text} is not supported; use {', '.join(WEIGHTINGS)} or a file")
        return read_weights(Path(path), name, n_features)


def _flags(words: Iterator[str]) -> Iterator[tuple[str, str, str]]:
    """Each flag's sign, name and value. A value follows its flag with or without a space."""
    pending = next(words, None)
    while (word := pending) is not None:
        pending = next(words, None)
        if match := re.fullmatch(r"--?(sloppy|timbl-leak)(=true)?", word):
            yield "-", match[1], ""
            continue
        if word in ("-s", "-s0") or (word[:1] in "+-" and word[1:] in _SWITCHES):
            yield word[0], word[1], word[2:]
            continue
        match = re.fullmatch(rf"(-)-(occurrences|clones)=?(.*)|([-+])([G{_WITH_VALUE}])(.*)", word)
        if not match:
            is_flag = word.startswith(("-", "+"))
            problem = "is not supported" if is_flag else "belongs to no flag"
            raise InputError(f"{word} {problem}; see numerals mbl --help")
        sign, name, value = (part for part in match.groups() if part is not None)
        if not value and pending is not None and not pending.startswith(("-", "+")):
            value, pending = pending, next(words, None)
        if not value and name != "G":
            raise InputError(f"{word} needs a value; see numerals mbl --help")
        yield sign, name, value


def _known(flag: str, value: str, choices: Any) -> str:
    """The choice that `value` names, in either letter case."""
    for name in choices:
        if name.lower() == value.lower():
            return str(name)
    raise InputError(f"{flag} {value} is not supported; use {', '.join(choices)}")


def _weighting_name(text: str) -> str | None:
    name = _NUMBERED_WEIGHTINGS.get(text, text.lower())
    return name if name in WEIGHTINGS else None


def _weights_source(text: str) -> tuple[str, str]:
    """The file and the section of `FILE[:gr]`."""
    path, _, section = text.rpartition(":")
    name = _weighting_name(section)
    return (path, name) if name else (text, "gr")


def _metrics(text: str, items: Vectors) -> list[str]:
    n_features = items.shape[1]
    default, *exceptions = text.split(":")
    default = _METRICS[_known("-m", default, _METRICS)]
    metrics = [default] * n_features
    for exception in exceptions:
        match = re.fullmatch(r"([A-Za-z]+)(\d+(-\d+)?(,\d+(-\d+)?)*)", exception)
        if not match:
            raise InputError(f"-m {text}: name features as in -mO:N1,3-5:I2")
        for span in match[2].split(","):
            first, last = int(span.partition("-")[0]), int(span.rpartition("-")[2])
            if not 1 <= first <= last <= n_features:
                raise InputError(f"-m {text}: {span} is not within the features 1-{n_features}")
            metric = _METRICS[_known("-m", match[1], _METRICS)]
            metrics[first - 1 : last] = [metric] * (last - first + 1)
    for column, metric in enumerate(metrics):
        # A constant has no range, so TiMBL falls back on the global metric.
        if metric == "numeric" and default != "ignore" and not np.ptp(items.codes[:, column]):
            metrics[column] = default
    return metrics


def _decay(text: str) -> dict[str, Any]:
    number = r"(\d*\.?\d+(?:e-?\d+)?)"
    if match := re.fullmatch(rf"ED:?{number}(?::{number})?", text, re.I):
        rate, power = float(match[1]), float(match[2] or 1)
        return {"decay": "exponential", "decay_rate": rate, "decay_power": power}
    return {"decay": _DECAYS[_known("-d", text, _DECAYS)]}
