import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import exceptions, linear_model
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from perceptron import (
    Adaline,
    KernelPerceptron,
    Network,
    NetworkRegressor,
    Neuron,
    PassiveAggressive,
    Perceptron,
    VotedPerceptron,
    load,
)

IRIS = load("iris")
X, SPECIES = IRIS.X + np.random.default_rng(0).normal(0, 0.01, (150, 4)), IRIS.y
"""Jittered, as on short decimals rounding decides scikit-learn's ties."""

# Each check that fails: why, and the ValueError that it meets.
EXCEPTIONS = {
    "check_do_not_raise_errors_in_init_or_set_params": (
        "A bad option is refused on the line that has it, and not only by fit.",
        "must be",
    ),
    "check_supervised_y_2d": ("A column of labels is refused, not reshaped.", "y must be 1-D"),
    "check_dtype_object": ("All bad data is a ValueError, never a TypeError.", "real numbers"),
    "check_complex_data": ("It wants scikit-learn's wording.", "real numbers"),
    "check_estimators_empty_data_messages": ("It wants scikit-learn's wording.", "X is empty"),
    "check_n_features_in_after_fitting": (
        "It wants scikit-learn's wording, which is “1 features”.",
        "X has 1 feature, but fit was given 4",
    ),
}
EACH = pytest.mark.parametrize(
    "model",
    [
        Perceptron(max_epochs=20),
        Perceptron(max_epochs=20, order="shuffle", pocket=True),
        Neuron("sigmoid", "log", max_epochs=30),
        Neuron("identity", "squared", rate=0.001, batch=False, max_epochs=5),
    ],
    ids=["perceptron", "pocket", "logistic", "adaline"],
)


@pytest.mark.parametrize(
    "model",
    [
        *EACH.args[1],
        Perceptron(max_epochs=10, average=True, margin=1),
        VotedPerceptron(max_epochs=10),
        KernelPerceptron(max_epochs=10),
        Network(max_epochs=5),
        NetworkRegressor(max_epochs=30),
        PassiveAggressive(0.1, max_epochs=10),
        Adaline(0.001, "01", max_epochs=5),
    ],
    ids=repr,
)
@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit from")
def test_check_estimator(model):
    reasons = {name: reason for name, (reason, _) in EXCEPTIONS.items()}
    results = check_estimator(model, expected_failed_checks=reasons, on_skip=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "xfail"}
    assert failed.keys() == EXCEPTIONS.keys()
    for name, error in failed.items():
        ours = error if isinstance(error, ValueError) else error.__cause__
        assert EXCEPTIONS[name][1] in str(ours)
    assert sum(r["status"] == "passed" for r in results) > 40


def test_a_pipeline_over_three_classes_scores_as_scikit_learns_own_does():
    ours, theirs = (
        cross_val_score(make_pipeline(StandardScaler(), OneVsRestClassifier(model)), X, SPECIES)
        for model in (
            Perceptron(max_epochs=15),
            linear_model.Perceptron(max_iter=15, shuffle=False, tol=None),
        )
    )
    assert ours.tolist() == theirs.tolist()


def test_a_grid_search_takes_numpys_numbers_and_finds_the_rate_that_works():
    grid = {"neuron__rate": np.array([5, 0.1]), "neuron__max_epochs": np.array([30])}
    pipeline = make_pipeline(StandardScaler(), Neuron("identity"))
    search = GridSearchCV(pipeline, grid, scoring="roc_auc", error_score="raise")
    search.fit(X, SPECIES == 0)
    assert (search.best_params_["neuron__rate"], search.best_score_) == (0.1, 1)
    assert "Neuron" in search._repr_html_()


@EACH
@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copy_has_the_same_run_and_a_clone_has_none(model, twin):
    model = clone(model).fit(X, SPECIES == 1)
    other = twin(model.set_params(rate=7))
    assert other.run_.path(other.step_, 50).tolist() == model.run_.path(model.step_, 50).tolist()
    other.partial_fit(X, SPECIES == 1)
    assert (len(other._history()), len(model._history())) == (model.n_iter_ + 1, model.n_iter_)
    with pytest.raises(exceptions.NotFittedError):
        clone(model).predict(X)
    assert not hasattr(clone(model), "run_")


def test_an_unknown_option_is_named():
    with pytest.raises(ValueError, match=r"no option 'eta0': it has rate, .*pocket"):
        Perceptron().set_params(eta0=1)


@EACH
def test_the_columns_of_a_data_frame_are_checked(model):
    frame, y = pd.DataFrame(X, columns=[*"abcd"]), pd.Series(np.where(SPECIES, "no", "yes"))
    model = clone(model).fit(frame, y)
    assert model.feature_names_in_.tolist() == [*"abcd"]
    assert model.predict(frame).tolist() == model.predict(X).tolist()
    for ask in (model.predict, lambda X: model.score(X, y), lambda X: model.partial_fit(X, y)):
        with pytest.raises(ValueError, match=r"another order .* 'a', 'b', 'c' and 'd'"):
            ask(frame[[*"dcba"]])
        with pytest.raises(ValueError, match="lacks 'd' and adds 'e'"):
            ask(frame.rename(columns={"d": "e"}))
    assert not hasattr(model.fit(X, y), "feature_names_in_")


def test_numbered_columns_are_checked_only_for_their_order():
    frame = pd.DataFrame(X)
    model = Perceptron().fit(frame[[0, 2]], SPECIES == 0)
    assert model.score(pd.DataFrame(X[:, [0, 2]]), SPECIES == 0) == 1
    with pytest.raises(ValueError, match="another order"):
        model.predict(frame[[2, 0]])


def test_a_frames_wrong_turns_are_named():
    frame = pd.DataFrame({"size": [1.0, 2.0], "kind": ["cat", "dog"]})
    with pytest.raises(ValueError, match="X's column 'kind' holds more than numbers"):
        Perceptron().fit(frame, frame["kind"])
    model = Perceptron().fit(frame[["size"]], np.array([*np.array(["cat", "dog"])], dtype=object))
    with pytest.raises(ValueError, match=r"y contains 0, but the classes are \['cat', 'dog'\]"):
        model.score(frame[["size"]], [0, 1])
    assert model.score(frame[["size"]], frame["kind"]) == 1
