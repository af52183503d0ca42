import numpy as np
import pytest
from sklearn import datasets, linear_model, metrics

from perceptron import Neuron, load
from perceptron.lab.sharing.links import read_link
from perceptron.lab.state.derived import dataset_of

IRIS = load("iris")
RAW, Y = IRIS.X[50:, [0, 2]], IRIS.y[50:]
X, SIGNS = (RAW - RAW.mean(axis=0)) / RAW.std(axis=0), 2 * Y - 3


def weights(model):
    return np.append(model.coef_, model.intercept_)


def test_adaline_ends_at_least_squares():
    model = Neuron("identity", "squared", rate=0.5).fit(X, Y)
    best, (residue,), *_ = np.linalg.lstsq(np.column_stack([X, np.ones(100)]), SIGNS)
    assert weights(model) == pytest.approx(best, abs=1e-7)
    assert (model.outcome_, len(model.losses_)) == ("converged", model.n_iter_)
    assert model.losses_[-1] == pytest.approx(residue / 200)
    assert not hasattr(model, "predict_proba")


def test_logistic_regression_ends_where_scikit_learns_does():
    ours = Neuron("sigmoid", "log", rate=8, max_epochs=5000).fit(X, Y)
    theirs = linear_model.LogisticRegression(C=np.inf, tol=1e-12).fit(X, Y)
    assert weights(ours) == pytest.approx(weights(theirs), rel=1e-5)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-5)
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()
    assert ours.losses_[-1] == pytest.approx(metrics.log_loss(Y, theirs.predict_proba(X)))


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(
    ("activation", "loss", "twin"),
    [("identity", "squared", "squared_error"), ("sigmoid", "log", "log_loss")],
)
def test_a_row_at_a_time_matches_scikit_learns_steps(activation, loss, twin, bias):
    ours = Neuron(activation, loss, rate=0.02, batch=False, max_epochs=4, fit_intercept=bias)
    plain = {"learning_rate": "constant", "penalty": None, "shuffle": False, "tol": None}
    theirs = linear_model.SGDClassifier(twin, eta0=0.02, max_iter=4, fit_intercept=bias, **plain)
    assert weights(ours.fit(X, Y)) == pytest.approx(weights(theirs.fit(X, Y)), rel=1e-9)


def test_too_high_a_rate_stops_at_finite_weights_and_says_so():
    model = Neuron("identity", "squared", rate=0.1).fit(RAW, Y)
    assert (model.outcome_, np.isfinite(weights(model)).all()) == ("diverged", True)
    assert model.losses_ == sorted(model.losses_)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"activation": "relu"}, "activation must be one of"),
        ({"loss": "hinge"}, "loss must be one of"),
        ({"activation": "tanh", "loss": "log"}, "needs the activation sigmoid"),
        ({"order": "restart"}, "order must be one of 'cyclic', 'shuffle'"),
        ({"batch": 32}, "batch must be True or False"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        Neuron(**options)


def test_load_gives_the_points_that_the_lab_shows():
    theirs = datasets.load_iris()
    assert (IRIS.X.tolist(), IRIS.y.tolist()) == (theirs.data.tolist(), theirs.target.tolist())
    assert IRIS.class_names[IRIS.y[-1]] == "virginica"
    options = {"n": 30, "seed": 4, "gap": 0.5, "noise": 0.3}
    for given in ({}, options):
        scene, _ = read_link("&".join(f"{k}={v}" for k, v in ({"data": "moons"} | given).items()))
        assert load("moons", **given).X.tolist() == dataset_of(scene).X.tolist()
    with pytest.raises(ValueError, match=r"one of 'admission', .* not 'irises'"):
        load("irises")
    with pytest.raises(ValueError, match="at most 100,000"):
        load("blobs", n=10**9)


def test_gradients_that_cancel_on_paper_leave_a_bias_of_exactly_0():
    X, y = IRIS.X[:100, [0, 2]], IRIS.y[:100]
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    model = Neuron("identity", rate=0.5, max_epochs=20).fit(X, y)
    assert model.intercept_ == [0]
    assert "×10" not in str(model)
    events = [model.run_.event_at(step) for step in range(1, 21)]
    assert not any(event.after[0, -1] or event.gradient[0, -1] for event in events)
    assert all(event.gradient[0, :-1].all() for event in events)


@pytest.mark.parametrize("size", [1e-20, 1e20])
def test_a_weight_that_is_small_only_beside_another_is_kept(size):
    model = Neuron("identity", rate=1e-45, max_epochs=1).fit([[size], [size], [0]], [1, 1, 0])
    assert model.coef_[0, 0] == pytest.approx(1e-45 * size * 2 / 3, rel=1e-9, abs=0)
    assert model.intercept_[0] == pytest.approx(1e-45 / 3, rel=1e-9, abs=0)
