import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.utils.estimator_checks import check_estimator

from numerals.errors import InputError
from numerals.mbl import MemoryLearner, load, save

X = [list(row) for row in ("ax", "ax", "ay", "by", "bz", "cz")]
Y = list("AABBCC")


def random_items(seed, size=40):
    random = np.random.default_rng(seed)
    X = random.integers([2, 3, 6, 30], size=(size, 4))
    return X, np.where(random.random(size) < 0.7, X[:, 1], random.integers(3, size=size))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_follows_the_conventions_of_scikit_learn():
    results = check_estimator(MemoryLearner(metric="numeric"), on_fail=None)
    failed = {result["check_name"] for result in results if result["status"] == "failed"}
    # Older releases of scikit-learn fail inside this check, on the integer data that they make.
    failed -= {r["check_name"] for r in results if "Cannot cast ufunc" in str(r["exception"])}
    # Complex numbers are refused in other words; a column of classes is taken without a warning;
    # NaN in a new item is a value like no other, as in TiMBL.
    assert failed == {"check_complex_data", "check_supervised_y_2d", "check_estimators_nan_inf"}


def test_works_in_a_grid_search_and_cross_validates_as_scikit_learn_does():
    X, y = random_items(0, 90)
    search = GridSearchCV(MemoryLearner(), {"k": [1, 3], "metric": ["overlap", "mvdm"]}).fit(X, y)
    assert search.best_score_ == pytest.approx(65 / 90)
    folds = np.arange(90) % 3
    expected = cross_val_predict(MemoryLearner(k=2), X, y, cv=PredefinedSplit(folds))
    assert MemoryLearner(k=2).cross_validate(X, y, folds).tolist() == expected.tolist()


@settings(max_examples=25)
@given(
    st.integers(0, 1000),
    st.sampled_from(["overlap", "mvdm", "jeffrey", "jensen-shannon", "numeric"]),
    st.sampled_from(["gain-ratio", "information-gain", "chi-square", "shared-variance"]),
    st.booleans(),
)
def test_leaving_one_out_equals_training_without_it(seed, metric, weighting, merged):
    X, y = random_items(seed, 20)
    X, y = np.vstack([X, X[:3]]), np.append(y, y[:3])
    learner = MemoryLearner(metric=metric, weighting=weighting, merge_types=merged, bins=4)
    decisions = learner.fit(X, y).explain_left_out()
    for item, decision in enumerate(decisions):
        others = replace(learner).fit(np.delete(X, item, 0), np.delete(y, item))
        assert decision.distance == pytest.approx(others.explain(X[[item]])[0].distance, abs=1e-9)


@pytest.mark.slow
def test_leaving_one_out_of_a_feature_with_thousands_of_values():
    random = np.random.default_rng(0)
    X = random.integers([9000, 9000], size=(7000, 2))
    y = (X[:, 0] + (random.random(7000) < 0.2)) % 3
    decisions = MemoryLearner().fit(X, y).explain_left_out(neighbours=False)
    for item in range(5):
        others = MemoryLearner().fit(np.delete(X, item, 0), np.delete(y, item))
        expected = others.explain(X[[item]], neighbours=False)[0]
        assert decisions[item].distance == pytest.approx(expected.distance, rel=1e-12)


@given(st.integers(0, 1000), st.integers(1, 4))
@settings(max_examples=25)
def test_neighbours_are_those_of_a_flat_scan(seed, k):
    X, y = random_items(seed)
    weights = [1, 2, 4, 0.5]
    learner = MemoryLearner(k=k, weighting=weights, exact_match="never").fit(X[5:], y[5:])
    for query, decision in zip(X[:5], learner.explain(X[:5]), strict=True):
        distances = (X[5:] != query) @ weights
        found = {item: n.distance for n in decision.neighbours for item in n.items}
        limit = max(found.values())
        assert found == {item: d for item, d in enumerate(distances) if d <= limit}
        assert len(set(found.values())) in (k, k + 1)


def test_one_search_serves_many_votings():
    X, y = random_items(1, 200)
    learner = MemoryLearner(metric="mvdm").fit(X[50:], y[50:])
    votings = [{"k": k, "decay": d} for k in (5, 1, 2, 9) for d in ("zero", "inverse", "linear")]
    singly = [replace(learner, **v).fit(X[50:], y[50:]).predict(X[:50]).tolist() for v in votings]
    assert learner.predict_each(X[:50], votings).tolist() == singly


@pytest.mark.parametrize(
    ("decay", "weights"),
    [
        ("zero", [1, 1, 1]),
        ("inverse", [1, 1 / 2, 1 / 5]),
        ("linear", [1, 3 / 4, 0]),
        ("exponential", [math.exp(-1), math.exp(-2), math.exp(-5)]),
    ],
)
def test_decays_follow_their_formulas_even_after_a_tie(decay, weights):
    learner = MemoryLearner(k=3, metric="numeric", weighting=[4], decay=decay)
    learner.fit([[1], [2], [5]], list("ABC"))
    tied, plain = learner.explain([[1.5], [0]])
    assert tied.votes["A"] == tied.votes["B"]
    assert list(plain.votes.values()) == pytest.approx(weights)
    assert learner.predict_proba([[0]])[0] == pytest.approx(np.divide(weights, sum(weights)))


def test_merging_types_equals_removing_duplicates():
    X, y = random_items(2, 200)
    items = np.column_stack([X[:, :3], y])
    types = np.array(list(dict.fromkeys(map(tuple, items))))
    merged = MemoryLearner(k=2, metric="mvdm", merge_types=True).fit(X[:, :3], y)
    plain = MemoryLearner(k=2, metric="mvdm").fit(types[:, :3], types[:, 3])
    assert (merged.predict_proba(X[:, :3]) == plain.predict_proba(X[:, :3])).all()


@pytest.mark.parametrize(
    ("weighting", "expected"),
    [
        ("frequency", 1 + np.log([4, 4, 4, 5, 6, 7])),
        ("prediction-strength", [3 / 5, 3 / 5, 2 / 3, 1 / 2, 1 / 2, 2 / 3]),
        ("typicality", [10 / 3, 10 / 3, 15 / 8, 5 / 2, 5 / 2, 15 / 4]),
    ],
)
def test_exemplar_weights(weighting, expected):
    counts = range(1, 7) if weighting == "frequency" else None
    learner = MemoryLearner(weighting="none", exemplar_weighting=weighting).fit(X, Y, counts=counts)
    assert learner.exemplar_weights_ == pytest.approx(expected)
    nearest = learner.explain([["c", "?"]])[0]
    assert nearest.distance == pytest.approx(min(np.divide([2, 2, 2, 2, 2, 1], expected)))


def test_value_differences():
    values, matrix = MemoryLearner().fit(X, Y).value_differences(0)
    assert values == ["a", "b", "c"]
    assert matrix == pytest.approx(np.array([[0, 2 / 3, 1], [2 / 3, 0, 1 / 2], [1, 1 / 2, 0]]))


@pytest.mark.parametrize("options", [{"algorithm": "igtree"}, {"k": 3, "weighting": np.ones(4)}])
def test_a_saved_learner_answers_alike(tmp_path, options):
    X, y = random_items(3)
    learner = MemoryLearner(**options).fit(X[10:], y[10:], counts=np.arange(1, 31))
    save(learner, tmp_path / "model")
    assert load(tmp_path / "model").explain(X[:10]) == learner.explain(X[:10])


def test_loading_refuses_pickles_and_damage(tmp_path):
    path = tmp_path / "model.npz"
    save(MemoryLearner().fit(X, Y), path)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(InputError, match="damaged"):
        load(path)
    np.savez(path, header=np.array([{}], object))
    with pytest.raises(InputError, match="not a saved learner"):
        load(path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "whole number"),
        ({"metric": "cosine"}, "choose from overlap"),
        ({"metric": ["mvdm"]}, "1 metrics for 2 features"),
        ({"metric": "ignore"}, "every feature is ignored"),
        ({"metric": "numeric"}, "holds 'a'"),
        ({"weighting": [1, -1]}, "none of them negative"),
        ({"algorithm": "igtree", "k": 3}, "needs the algorithm IB1"),
        ({"algorithm": "igtree", "metric": "mvdm"}, "overlap"),
    ],
)
def test_bad_settings_are_named(options, message):
    with pytest.raises(InputError, match=message):
        MemoryLearner(**options).fit(X, Y)


@pytest.mark.parametrize("algorithm", ["ib1", "igtree"])
def test_edge_cases(algorithm):
    learner = MemoryLearner(algorithm=algorithm)
    assert learner.fit([["a"]], ["A"]).predict([["b"]]).tolist() == ["A"]
    assert learner.predict([]).tolist() == []
    missing = learner.fit([[float("nan")], [1.0], [1.0]], list("ABB"))
    assert missing.predict([[float("nan")]]).tolist() == ["A"]


class Frame:
    """What the learner uses of a data frame; NA stands for pandas' missing value."""

    class Missing:
        def __ne__(self, other):
            raise TypeError("boolean value of NA is ambiguous")

    NA = Missing()

    def __init__(self, rows, columns):
        self.values, self.columns = np.array(rows, object), columns

    def __array__(self, dtype=None, copy=None):
        return self.values

    def isna(self):
        return np.vectorize(lambda value: value is self.NA)(self.values)


def test_a_frame_must_keep_its_columns_also_after_saving(tmp_path):
    save(MemoryLearner().fit(Frame(X, ["stem", "end"]), Y), tmp_path / "model")
    learner = load(tmp_path / "model")
    assert learner.score(Frame(X, ["stem", "end"]), Y) == 1
    with pytest.raises(InputError, match="in their order: stem, end"):
        learner.predict(Frame([row[::-1] for row in X], ["end", "stem"]))


def test_a_missing_value_of_a_frame_is_a_value():
    frame = Frame([["a"], [Frame.NA], ["a"]], ["stem"])
    assert MemoryLearner().fit(frame, list("ABA")).predict(frame).tolist() == list("ABA")


def test_what_is_saved_predicts_as_the_learner_does(tmp_path):
    X, y = random_items(0)
    learner = MemoryLearner().fit(X, y).set_params(k=3, metric="mvdm", weighting="none")
    save(learner, tmp_path / "model")
    assert (load(tmp_path / "model").predict_proba(X) == learner.predict_proba(X)).all()


def test_score_weighs_items_and_needs_a_class_for_each():
    learner = MemoryLearner().fit(X, Y)
    assert learner.score(X[:2], ["A", "B"], sample_weight=[3, 1]) == 0.75
    with pytest.raises(ValueError, match="inconsistent numbers"):
        learner.score(X, ["A"])
