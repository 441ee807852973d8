"""The memory-based learner."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from numerals.arrays import Floats, Ints, distinct, number_symbols, offsets, row_keys, totals
from numerals.errors import InputError
from numerals.mbl import native, settings, tribl
from numerals.mbl.answers import Answers, Decision, Neighbour
from numerals.mbl.exemplars import EXEMPLAR_WEIGHTINGS
from numerals.mbl.ib1 import IB1
from numerals.mbl.igtree import IGTree
from numerals.mbl.kernels.distance import JENSEN_SHANNON, MVDM, OVERLAP, difference_matrix
from numerals.mbl.kernels.vote import LABELS, NEIGHBOURS, VOTES, Rules
from numerals.mbl.training import Training
from numerals.mbl.vectors import Vectors, as_array

Voting = Mapping[str, Any]
_VOTING_SETTINGS = ("k", "decay", "decay_rate", "decay_power")
# These apply as soon as they are set; all others only with the next fit.
AT_ONCE = (*_VOTING_SETTINGS, "exact_match")


@dataclass(eq=False)
class Learner:
    """Classifies by analogy with stored items. The defaults are TiMBL's; see docs/mbl.md.

    `X` is a list of rows, an array or a data frame. Its values are symbols, such as strings,
    unless a feature's metric is "numeric".
    """

    k: int = 1
    metric: str | Sequence[str] = "overlap"
    weighting: str | Sequence[float] = "gain-ratio"
    decay: str = "zero"
    decay_rate: float = 1.0
    decay_power: float = 1.0
    algorithm: str = "ib1"
    exemplar_weighting: str | None = None
    merge_types: bool = False
    min_value_count: int = 1
    bins: int = 20
    exact_match: str = "k1"
    tree_depth: int = 1
    compare_bytes: bool = False

    def fit(self, X: Any, y: Any, *, counts: Any = None, exemplar_weights: Any = None) -> Self:
        """Store the items.

        `counts` repeats items; under `exemplar_weighting="frequency"` it gives their
        frequencies instead. `exemplar_weights` divides the distance to each item.
        """
        vars(self).pop("classes_", None)
        vectors, labels, names = _items(X, y)
        size = len(labels)
        tokens = np.ones(size) if counts is None else settings.amounts("counts", counts, size)
        if exemplar_weights is not None:
            exemplar_weights = settings.amounts("exemplar_weights", exemplar_weights, size)
        measure = settings.choice(
            "exemplar_weighting", self.exemplar_weighting, EXEMPLAR_WEIGHTINGS
        )
        if measure and exemplar_weights is not None:
            raise InputError("give either exemplar_weighting or exemplar_weights, not both")
        repeats = np.ones(size) if self.exemplar_weighting == "frequency" else tokens
        if ((repeats < 1) | (repeats % 1 != 0)).any():
            raise InputError("counts must be whole numbers from 1 up")

        self.training_ = training = self._count(vectors, labels, repeats.astype(np.int64))
        self._model = model = self._build(training)
        self._rules([{}])
        self.exemplar_weights_: Floats | None = None
        if measure or exemplar_weights is not None:
            model = self._ib1("weighing exemplars")
            if measure:
                by_type = np.bincount(self._type_of, tokens).astype(float)
                weights = measure(model, self.feature_weights_, by_type)
            else:
                weights = exemplar_weights[self._types[model.items]]
            model.weigh_exemplars(weights)
            self.exemplar_weights_ = weights[model.exemplar_of[self._type_of]]

        self._fitted_on = vectors, labels, None if counts is None else tokens, exemplar_weights
        self._fitted_with = {field.name: getattr(self, field.name) for field in fields(self)}
        self._learn_columns(getattr(X, "columns", ()))
        self._names = names
        self._sorted_place = np.argsort(np.argsort(names))
        self.n_features_in_ = vectors.shape[1]
        self.classes_ = np.sort(names)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        return np.asarray(self.predict_each(X, [{}])[0])

    def predict_each(self, X: Any, votings: Sequence[Voting]) -> NDArray[Any]:
        """A row of predictions for each change of `k` or the decay, from a single search."""
        winners = self._answer(X, LABELS, votings).labels
        return np.asarray(self._names[winners])

    def predict_proba(self, X: Any) -> Floats:
        """Each class's share of the votes, in the order of `classes_`."""
        answers = self._answer(X, VOTES)
        votes = np.zeros((len(answers.distance), len(self.classes_)))
        votes[answers.query, self._sorted_place[answers.item]] = answers.amount
        votes[~votes.any(axis=1)] = 1  # an exact match whose exemplar weight is 0
        return np.asarray(votes / votes.sum(axis=1, keepdims=True))[answers.case]

    def explain(self, X: Any, *, neighbours: bool = True, **voting: Any) -> list[Decision]:
        """Each prediction with its votes and neighbours; keywords change `k` or the decay."""
        return self._decisions(lambda detail: self._answer(X, detail, [voting]), neighbours)

    def explain_left_out(self, *, neighbours: bool = True, mode: str = "refit") -> list[Decision]:
        """As `explain`, for the predictions of `leave_one_out`."""
        return self._decisions(lambda detail: self._leave_one_out(detail, [{}], mode), neighbours)

    def leave_one_out(
        self, votings: Sequence[Voting] | None = None, *, mode: str = "refit"
    ) -> NDArray[Any]:
        """The class of each training item, had it been left out; with `votings`, a row for each.

        The mode "refit" equals training without the item. "timbl" and "sloppy" follow TiMBL,
        and let the item's own class leak into its prediction.
        """
        winners = self._leave_one_out(LABELS, votings or [{}], mode).labels
        return np.asarray(self._names[winners if votings else winners[0]])

    def cross_validate(self, X: Any, y: Any, folds: Any = 10, seed: int = 0) -> NDArray[Any]:
        """Predict each item from the other folds. `folds` is their number, or each item's fold."""
        vectors, labels, names = _items(X, y)
        if np.ndim(folds) == 0:
            n_folds = settings.whole_number("folds", folds)
            folds = np.random.default_rng(seed).permutation(len(labels)) % n_folds
        fold_of, fold_names = number_symbols(folds)
        if len(fold_of) != len(labels) or len(fold_names) < 2:
            raise InputError("cross-validation needs two folds or more, and a fold for each item")
        winners = np.empty_like(labels)
        for fold in range(len(fold_names)):
            held = fold_of == fold
            winners[held] = replace(self).fit(vectors[~held], labels[~held]).predict(vectors[held])
        return np.asarray(names[winners])

    def value_differences(self, feature: int, min_count: int = 1) -> tuple[list[Any], Floats]:
        """A feature's values that occur `min_count` times or more, and their MVDM matrix."""
        self._require_fit()
        training = self.training_
        column = next((known for known in training.features if known.column == feature), None)
        if column is None:
            raise InputError(f"feature {feature} is ignored or does not exist; count from 0")
        values = np.flatnonzero(column.table.value_total >= min_count)
        matrix = np.empty((len(values), len(values)))
        metric = column.metric if MVDM <= column.metric <= JENSEN_SHANNON else MVDM
        steps = matrix.size * len(self.classes_)
        native.run(difference_matrix, column.table, metric, values, matrix, steps=steps)
        return [training.vectors.symbols[symbol] for symbol in column.symbols[values]], matrix

    def _settings_in_force(self) -> dict[str, Any]:
        return self._fitted_with | {name: getattr(self, name) for name in AT_ONCE}

    def _learn_columns(self, columns: Sequence[Any]) -> None:
        vars(self).pop("feature_names_in_", None)
        if len(columns) and all(isinstance(name, str) for name in columns):
            self.feature_names_in_ = np.array(columns, object)

    def _require_fit(self) -> None:
        if not hasattr(self, "classes_"):
            from sklearn.exceptions import NotFittedError

            raise NotFittedError(f"this {type(self).__name__} is not fitted yet; call fit first")

    def _count(self, vectors: Vectors, labels: Ints, counts: Ints) -> Training:
        self._types = self._type_of = np.arange(len(labels))
        self._stays = np.empty(0, np.int64)  # types that outlast the loss of one item
        metrics = settings.metric_codes(self.metric, vectors.shape[1])
        if self.merge_types:
            used = vectors.codes.T[np.array(metrics) != settings.IGNORE]
            first, kind = distinct(row_keys([*used, labels]))
            self._types, self._type_of = np.sort(first), np.argsort(np.argsort(first))[kind]
            self._stays = np.flatnonzero(totals(self._type_of, counts) > 1)
            vectors, labels = vectors[self._types], labels[self._types]
            counts = np.ones_like(labels)
        return Training(vectors, labels, counts, metrics, settings.whole_number("bins", self.bins))

    def _build(self, training: Training) -> IB1 | IGTree:
        n_features, measure = training.vectors.shape[1], None
        self.feature_weights_ = weights = np.zeros(n_features)
        used = [feature.column for feature in training.features]
        if given := not isinstance(self.weighting, str):
            weights[used] = settings.amounts("weighting", self.weighting, n_features)[used]
        else:
            measure = settings.choice("weighting", self.weighting, settings.WEIGHTINGS)
            weights[used] = [feature.weight(measure) for feature in training.features]
        algorithm = settings.choice("algorithm", self.algorithm, settings.ALGORITHMS)
        self._tree: IGTree | None = None
        depth = 0
        if algorithm == "igtree":
            if any(feature.metric != OVERLAP for feature in training.features):
                raise InputError("IGTree only tests values for equality; use the overlap metric")
            return IGTree(training, weights)
        if algorithm == "tribl":
            depth = min(settings.whole_number("tree_depth", self.tree_depth), len(used))
            self._tree = IGTree(training, weights, depth)
        elif algorithm == "tribl2":
            depth = len(used)
        threshold = settings.whole_number("min_value_count", self.min_value_count)
        return IB1(training, weights, measure, given, threshold, depth, self.compare_bytes)

    def _ib1(self, purpose: str) -> IB1:
        if not isinstance(self._model, IB1):
            raise InputError(f"{purpose} needs the algorithm IB1, not IGTree")
        return self._model

    def _rules(self, votings: Sequence[Voting]) -> Rules:
        if not votings or any(voting.keys() - _VOTING_SETTINGS for voting in votings):
            raise InputError(f"give one voting or more, of {', '.join(_VOTING_SETTINGS)} only")
        own = {name: getattr(self, name) for name in _VOTING_SETTINGS}
        full = [{**own, **voting} for voting in votings]
        if any(voting["k"] != 1 for voting in full):
            self._ib1("a k other than 1")
        return settings.voting_rules(full, self.exact_match, len(self._types) + 1)

    def _answer(self, X: Any, detail: int, votings: Sequence[Voting] = ({},)) -> Answers:
        self._require_fit()
        known = list(getattr(self, "feature_names_in_", ()))
        if known and list(getattr(X, "columns", known)) != known:
            raise InputError(f"X must have the columns of fit, in their order: {', '.join(known)}")
        vectors, rules = Vectors.of(X), self._rules(votings)
        if not len(vectors):
            vectors = Vectors(np.empty((0, self.n_features_in_), np.int64), ())
        if vectors.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {vectors.shape[1]} features, but MemoryLearner is expecting "
                f"{self.n_features_in_} features as input"
            )
        if isinstance(self._model, IGTree):
            _, answers = self._model.descend(vectors)
            return replace(answers, winner=answers.winner.repeat(len(votings), axis=0))
        if self._tree:
            return tribl.answer(self._tree, self._model, vectors, rules, detail)
        return self._model.answer(vectors, rules, detail)

    def _leave_one_out(self, detail: int, votings: Sequence[Voting], mode: str) -> Answers:
        self._require_fit()
        model = self._ib1("leave-one-out")
        if model.tree_depth:
            raise InputError("leave-one-out needs the algorithm IB1, not TRIBL")
        if self.exemplar_weights_ is not None:
            raise InputError("leave-one-out takes no exemplar weights; cross-validate instead")
        if model.training.counts.sum() < 2 and not len(self._stays):
            raise InputError("leave-one-out needs two items or more")
        code = settings.choice("mode", mode, settings.LEAVE_ONE_OUT_MODES)
        answers = model.leave_one_out(self._rules(votings), detail, code, self._stays)
        return replace(answers, case=answers.case[self._type_of])

    def _decisions(self, ask: Callable[[int], Answers], neighbours: bool) -> list[Decision]:
        voted = ask(VOTES)
        names = self._names.tolist()
        votes = [{names[label]: n for label, n in sorted(rows)} for rows in voted.details()]
        listed = neighbours and isinstance(self._model, IB1)
        met = self._neighbours(ask(NEIGHBOURS)) if listed else [()] * len(votes)
        labels = self._names[voted.winner[0]].tolist()
        decisions = list(map(Decision, labels, voted.distance.tolist(), votes, met))
        return [decisions[case] for case in voted.case.tolist()]

    def _neighbours(self, answers: Answers) -> list[tuple[Neighbour, ...]]:
        model = self._ib1("listing neighbours")
        exemplar_of = model.exemplar_of[self._type_of]
        items = tuple(np.argsort(exemplar_of, kind="stable").tolist())
        start = offsets(np.bincount(exemplar_of)).tolist()
        labels = self._names[model.training.labels[model.items]].tolist()
        counts = model.occurrences.tolist()

        def neighbour(asker: int, met: int, distance: float) -> Neighbour:
            count = counts[met] - (answers.left_out is not None and answers.left_out[asker] == met)
            return Neighbour(distance, labels[met], int(count), items[start[met] : start[met + 1]])

        return [
            tuple(neighbour(asker, *row) for row in rows)
            for asker, rows in enumerate(answers.details())
        ]


def _items(X: Any, y: Any) -> tuple[Vectors, Ints, NDArray[Any]]:
    """Checked vectors, their classes numbered by first appearance, and the classes' names."""
    if y is None:
        raise InputError("the learner requires y to be passed, but the target y is None")
    vectors, column = Vectors.of(X), as_array(y, object)
    if not vectors.codes.size:
        raise InputError(
            f"found {vectors.shape[1]} feature(s) (shape={vectors.shape}) "
            "while a minimum of 1 is required."
        )
    if column.shape not in ((len(vectors),), (len(vectors), 1)):
        raise InputError(
            f"y has shape {column.shape}; give a class for each of {len(vectors)} rows"
        )
    labels, names = number_symbols(column.ravel().tolist())
    if len({isinstance(name, str) for name in names}) > 1 or None in names:
        raise InputError(
            "Unknown label type: classes must be all text or all numbers, none missing"
        )
    if any(isinstance(name, float) and not name.is_integer() for name in names):
        raise InputError("Unknown label type: continuous; classes are text or whole numbers")
    return vectors, labels, np.array(names, object if isinstance(names[0], str) else None)
