from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_digits

from perceptron import Neuron, Perceptron, load
from perceptron.core.rule import multiclass
from perceptron.core.training import checkpoints
from perceptron.core.training.orders import ORDERS

IRIS, DIGITS = load("iris"), load("digits")
THREE = [[1, 0], [0, 1], [-1, -1]], ["a", "b", "c"]


def weights(model):
    return np.column_stack([model.coef_, model.intercept_])


def on_paper(X, y, rows, rate, bias):
    """Kesler's construction in fractions: one long vector of weights, and a block for each class.

    Yields whether each visit updates, and the weights after it.
    """
    k, d = max(y) + 1, len(X[0]) + 1
    long = [Fraction(0)] * (k * d)

    def lifted(row, c):
        x = [*(Fraction(str(value)) for value in X[row]), int(bias)]
        return [0] * (c * d) + x + [0] * ((k - 1 - c) * d)

    for row in rows:
        z = [sum(w * v for w, v in zip(long, lifted(row, c), strict=True) if v) for c in range(k)]
        guess = z.index(max(z))
        steps = zip(long, lifted(row, y[row]), lifted(row, guess), strict=True)
        long = [w + Fraction(str(rate)) * (right - wrong) for w, right, wrong in steps]
        yield guess != y[row], np.array(long, dtype=float).reshape(k, d)


def test_three_points_worked_by_hand():
    model = Perceptron().fit(*THREE)
    assert weights(model).tolist() == [[2, 0, -1], [-1, 1, 0], [-1, -1, 1]]
    assert (model.n_updates_, model.outcome_, model.errors_) == (3, "converged", [2, 1, 0])
    assert model.predict(THREE[0]).tolist() == THREE[1]
    assert model.decision_function([[1, 1]]).tolist() == [[1, 0, -1]]
    assert "largest z" in str(model)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("rate", "bias"), [(1, True), (0.1, True), (0.3, False)])
def test_every_step_is_the_one_on_paper(order, rate, bias, monkeypatch):
    """Tenths on a small grid tie often, and floats would break those ties at random."""
    monkeypatch.setattr(checkpoints, "BUDGET", 100)  # so that looking back replays updates
    rng = np.random.default_rng(4)
    X, y = (rng.integers(-3, 4, (20, 2)) / 10).tolist(), [0, 1, 2, 3] * 5
    model = Perceptron(rate, order=order, fit_intercept=bias, max_epochs=6).fit(X, y)
    events = [model.run_.event_at(step) for step in range(1, model.run_.length + 1)]
    expected = on_paper(X, y, [event.row for event in events], rate, bias)
    for event, (updated, after) in zip(events, expected, strict=True):
        assert (event.updated, event.after.tolist()) == (updated, after.tolist())
        assert event.updated == (event.output[y[event.row]] == 0)
    assert len(events) == 120


@pytest.mark.parametrize("order", ["cyclic", "shuffle"])
@pytest.mark.parametrize("rate", [0.1, np.pi])
def test_frequent_mistakes_in_a_long_table_are_those_on_paper(order, rate):
    """Scores are then kept current through a block. With π, ties are close calls."""
    rng = np.random.default_rng(5)
    X, y = (rng.integers(-9, 10, (200, 2)) / 10).tolist(), rng.integers(0, 3, 200).tolist()
    run = Perceptron(rate, order=order, max_epochs=2).fit(X, y).run_
    events = [run.event_at(step) for step in range(1, 401)]
    updated, after = zip(*on_paper(X, y, [event.row for event in events], rate, True), strict=True)
    assert [event.updated for event in events] == list(updated)
    assert np.allclose([event.after for event in events], after)


def test_long_decimals_follow_the_plain_file():
    X = (IRIS.X - IRIS.X.mean(axis=0)) / IRIS.X.std(axis=0)
    w, b = multiclass.train(X, IRIS.y, np.zeros((3, 4)), np.zeros(3), 0.7, passes=30)
    model = Perceptron(0.7, max_epochs=30).fit(X, IRIS.y)
    assert weights(model).tolist() == np.column_stack([w, b]).tolist()
    assert model.outcome_ == "limit"


def test_the_digits_are_scikit_learns_and_can_all_be_learned():
    X, y = load_digits(return_X_y=True)
    assert (DIGITS.X.tolist(), DIGITS.y.tolist()) == (X.tolist(), y.tolist())
    model = Perceptron().fit(X, y)
    assert (model.n_updates_, model.n_iter_, model.score(X, y)) == (4229, 179, 1)


def test_the_pocket_has_the_earliest_of_the_best_weights():
    model = Perceptron(pocket=True, max_epochs=4, order="shuffle").fit(IRIS.X, IRIS.y)
    thetas = [model.run_.theta_at(step) for step in range(model.run_.length + 1)]
    inputs = np.column_stack([IRIS.X, np.ones(150)])
    wrong = [np.sum((inputs @ theta.T).round(9).argmax(axis=1) != IRIS.y) for theta in thetas]
    assert model.step_ == np.argmin(wrong) < model.run_.length
    assert weights(model).tolist() == thetas[model.step_].tolist()


def test_passes_one_at_a_time_may_lack_a_class():
    whole, model = Perceptron(max_epochs=1).fit(IRIS.X, IRIS.y), Perceptron()
    for rows in np.split(np.arange(150), 3):
        model.partial_fit(IRIS.X[rows], IRIS.y[rows], classes=[0, 1, 2])
    assert weights(model).tolist() == weights(whole).tolist()
    with pytest.raises(ValueError, match=r"y contains 7, but the classes are \[0, 1, 2\]"):
        model.partial_fit(IRIS.X[:1], [7])


def test_overflow_stops_at_the_last_finite_step():
    model = Perceptron(rate=1e150).fit(np.array(THREE[0]) * 1e100, THREE[1])
    assert model.outcome_ == "diverged"
    assert np.isfinite(model.coef_).all()


def test_what_does_not_fit_is_refused():
    with pytest.raises(ValueError, match=r"coef_init must have shape \(3, 2\) for 3 classes"):
        Perceptron().fit(*THREE, coef_init=[1, 2])
    with pytest.raises(ValueError, match="intercept_init must be 0"):
        Perceptron(fit_intercept=False).fit(*THREE, intercept_init=[0, 1, 0])
    with pytest.raises(ValueError, match="101 classes; the limit is 100"):
        Perceptron().fit(np.zeros((101, 1)), range(101))
    with pytest.raises(ValueError, match="Only binary"):
        Neuron().fit(*THREE)
    with pytest.raises(ValueError, match=r"Only binary .* with average=True"):
        Perceptron(average=True).fit(*THREE)
    with pytest.raises(ValueError, match=r"Only binary .* with a margin"):
        Perceptron(margin=1).fit(*THREE)
