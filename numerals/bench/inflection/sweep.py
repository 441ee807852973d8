"""The slides' grid of 23,040 settings on Dutch plurals, one set of features at a time."""

import hashlib
import logging
import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from numerals.arrays import Ints, distinct, number_symbols
from numerals.bench.inflection import data
from numerals.errors import InputError
from numerals.extras import require_extra
from numerals.io.output import delimited_text, write_file
from numerals.mbl.inflection import Entry, Features
from numerals.mbl.inflection.edits import Transformation
from numerals.mbl.inflection.features import ALIGNMENTS, PADDINGS
from numerals.mbl.inflection.notation import parse
from numerals.mbl.learner import Learner
from numerals.parallel import parallel_map

N_TRAIN, N_TEST = 18_384, 919
FEATURE_SETS = tuple(
    Features(*values, gender=False)
    for values in product((1, 2, 3, 4), ALIGNMENTS, PADDINGS, (False, True), (0, 1))
)
K = {"overlap": range(1, 8, 2), "mvdm": range(1, 52, 2)}
CLASSES, MERGING, DECAYS = ("categorical", "transformation"), (False, True), ("zero", "inverse")
LEARNER_SETTINGS = tuple(
    (classes, merged, metric, k, decay)
    for classes, merged, metric in product(CLASSES, MERGING, K)
    for k, decay in product(K[metric], DECAYS)
)
_STORED_COLUMNS = ("classes", "type_merging", "metric", "k", "decay", "correct")
# Changes only when a setting would give another count, so that stored work outlasts a release.
_STORE_VERSION = 2, "0.1.0"


class Simulation(NamedTuple):
    syllables: int
    alignment: str
    padding: str
    stress: bool
    final_letter: bool
    classes: str
    type_merging: bool
    metric: str
    k: int
    decay: str
    accuracy: float


@dataclass(frozen=True)
class Split:
    """Nouns, the first `n_test` of them for testing, with their classes of both kinds."""

    nouns: list[Entry]
    n_test: int
    classes: dict[str, Ints]
    transformations: list[Transformation]

    @classmethod
    def draw(cls, nouns: Sequence[Entry], n_train: int, n_test: int, seed: int) -> "Split":
        if len(nouns) < n_train + n_test:
            raise InputError(f"{len(nouns)} nouns are too few; lower --train and --test")
        nouns = data.shuffled(nouns, seed)[: n_train + n_test]
        changes, transformations = number_symbols(
            Transformation.between(parse(noun.word, "spelling"), parse(noun.form, "spelling"))
            for noun in nouns
        )
        labels, _ = number_symbols(noun.label for noun in nouns)
        return cls(
            nouns, n_test, dict(zip(CLASSES, (labels, changes), strict=True)), transformations
        )

    def fingerprint(self) -> str:
        """Tells stored results of other nouns, splits or versions from this one's."""
        state = *_STORE_VERSION, self.n_test, self.nouns
        return hashlib.sha256(repr(state).encode()).hexdigest()[:12]


def count_correct(split: Split, features: Features) -> list[int]:
    """The test nouns that each of `LEARNER_SETTINGS` gets right."""

    @cache
    def gives_form(item: int, change: int) -> bool:
        noun = split.nouns[item]
        form = split.transformations[change].apply(parse(noun.word, "spelling"))
        return form is not None and "".join(form.segments) == noun.form.lower()

    X, n, counts = data.vectors(split.nouns, features), split.n_test, []
    for classes, merged, metric in product(CLASSES, MERGING, K):
        y = split.classes[classes]
        learner = Learner(metric=metric, merge_types=merged).fit(X[n:], y[n:])
        votings = [{"k": k, "decay": decay} for k, decay in product(K[metric], DECAYS)]
        predicted = learner.predict_each(X[:n], votings)
        right = predicted == y[:n]
        if classes == "transformation" and not right.all():
            # Another transformation than the noun's own may still spell its plural.
            items, changes = np.nonzero(~right)[1], predicted[~right]
            first, place = distinct(changes * n + items)
            spelt = map(gives_form, items[first].tolist(), changes[first].tolist())
            right[~right] = np.fromiter(spelt, bool)[place]
        counts += right.sum(axis=1).tolist()
    return counts


def sweep(
    split: Split,
    store: Path,
    feature_sets: Sequence[Features] = FEATURE_SETS,
    *,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> list[Simulation]:
    """Run every setting. Each finished set of features is kept in `store`, and not run again."""
    folder = store / split.fingerprint()
    folder.mkdir(parents=True, exist_ok=True)
    counts = {features: _stored(_file(folder, features)) for features in feature_sets}
    pending = [features for features in feature_sets if not counts[features]]
    finished: Iterable[tuple[Features, list[int]]]
    if scheduler and pending:
        finished = _on_cluster(scheduler, split, pending)
    else:
        results = parallel_map(partial(count_correct, split), pending, jobs=jobs, progress="sweep")
        finished = zip(pending, results, strict=True)
    for features, correct in finished:
        counts[features] = correct
        write_file(_file(folder, features), _stored_text(correct).encode())
    return [
        Simulation(*_factors(features), *setting, 100 * correct / split.n_test)
        for features in feature_sets
        for setting, correct in zip(LEARNER_SETTINGS, counts[features], strict=True)
    ]


def _factors(features: Features) -> tuple[int, str, str, bool, bool]:
    f = features
    return f.syllables, f.alignment, f.padding, f.stress, bool(f.letters)


def _file(folder: Path, features: Features) -> Path:
    return folder / ("_".join(map(str, vars(features).values())) + ".tsv")


def _stored_text(correct: Sequence[int]) -> str:
    rows = ((*setting, count) for setting, count in zip(LEARNER_SETTINGS, correct, strict=True))
    return delimited_text(_STORED_COLUMNS, rows)


def _stored(path: Path) -> list[int]:
    """Nothing, unless the file is just as it was written."""
    try:
        text = path.read_text("utf-8")
        correct = [int(line.rpartition("\t")[2]) for line in text.splitlines()[1:]]
        return correct if text == _stored_text(correct) else []
    except (FileNotFoundError, ValueError):
        return []


def _on_cluster(
    address: str, split: Split, pending: Sequence[Features]
) -> Iterator[tuple[Features, Any]]:
    require_extra("dask", "a scheduler")
    from distributed import Client, as_completed

    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address} ({error})") from None
    with client:
        if not client.nthreads():
            logging.getLogger(__name__).warning("Waiting for a worker to join %s.", address)
        # A task rather than scattered data, so that it outlives the worker that holds it.
        shared = client.submit(pickle.loads, pickle.dumps(split))
        tasks = {client.submit(count_correct, shared, features): features for features in pending}
        for task in as_completed(tasks, loop=client.loop):
            yield tasks[task], task.result()
