"""`partial_fit`, `errors_` and the pocket."""

import numpy as np
import pytest
from sklearn import linear_model

from perceptron import Neuron, Perceptron

RNG = np.random.default_rng(3)
X = RNG.integers(-9, 10, (40, 3))
Y = np.where(X @ [1, -2, 1] + RNG.normal(0, 6, 40) > 0, 1, -1)


def by_hand(passes):
    """The updates in each pass, and every set of weights with its count of wrong rows."""
    inputs, w = np.column_stack([X, np.ones(40)]), np.zeros(4)
    updates, held = [0] * passes, [w]
    for epoch in range(passes):
        for x, y in zip(inputs, Y, strict=True):
            if y * (w @ x) <= 0:
                w = w + y * x
                updates[epoch] += 1
                held.append(w)
    return updates, [(w.tolist(), ((inputs @ w >= 0) != (Y > 0)).sum()) for w in held]


def weights(model):
    return [*model.coef_[0], *model.intercept_]


@pytest.mark.parametrize("pocket", [False, True])
def test_a_fit_and_as_many_partial_fits_match_a_plain_loop(pocket):
    updates, held = by_hand(12)
    best = min(held, key=lambda pair: pair[1])
    assert best != held[-1]
    whole, parts = Perceptron(max_epochs=12, pocket=pocket).fit(X, Y), Perceptron(pocket=pocket)
    for _ in range(12):
        parts.partial_fit(X, Y)
    for model in (whole, parts):
        assert weights(model) == (best if pocket else held[-1])[0]
        assert (model.errors_, model.n_updates_, model.n_iter_) == (updates, sum(updates), 12)
    assert whole.run_.theta_at(whole.step_)[0].tolist() == weights(whole)
    assert parts.set_params(max_epochs=2).fit(X, Y).errors_ == updates[:2]


def test_the_pocket_keeps_the_earlier_of_equally_good_weights():
    model = Perceptron(pocket=True).partial_fit([[1], [-1]], [1, 0], coef_init=[1])
    model.partial_fit([[0]], [1])  # a tie: right, and yet an update
    assert (weights(model), model.n_updates_) == ([1, 0], 1)
    assert weights(model.partial_fit([[5]], [1])) == [1, 0]
    assert weights(model.partial_fit([[-0.5]], [1])) == [1, 1]


def test_one_row_at_a_time_matches_scikit_learn():
    ours, theirs = Perceptron(), linear_model.Perceptron()
    for x, y in zip(X, Y, strict=True):
        for model in (ours, theirs):
            model.partial_fit([x], [y], classes=[-1, 1])
        assert weights(ours) == weights(theirs)
        assert ours.outcome_ == ("limit" if ours.errors_[-1] else "converged")


def test_a_one_example_exercise():
    model = Perceptron(rate=0.5).partial_fit([[0, 1]], [1], classes=[0, 1])
    assert weights(model) == [0, 0.5, 0.5]
    model.partial_fit([[1, 1]], [0], coef_init=[0.2, 0.4], intercept_init=-0.1)
    assert weights(model) == [-0.3, -0.1, -0.6]
    assigned = Perceptron(rate=0.5)
    assigned.coef_, assigned.intercept_ = np.array([[0.2, 0.4]]), np.array([-0.1])
    assert weights(assigned.partial_fit([[1, 1]], ["a"], classes=["b", "a"])) == weights(model)


def test_each_call_shuffles_anew():
    model, orders = Neuron(batch=False, order="shuffle"), set()
    for _ in range(3):
        run = model.partial_fit(X, Y).run_
        orders.add(tuple(run.event_at(step).row for step in range(1, 41)))
    assert (len(orders), len(model.losses_)) == (3, 3)


@pytest.mark.parametrize(
    ("row", "label", "classes", "cause"),
    [
        ([1, 2], 2, None, r"y contains 2, but the classes are \[0, 1\]"),
        ([1, 2], "1", None, "y contains '1'"),
        ([1, 2], 1, [1, 2], r"it was \[0, 1\] before"),
        ([1, 2], 1, [1], "classes must list two labels"),
        ([1], 1, None, "X has 1 feature, but"),
        ([1e200, 1], 1, None, "too large"),
    ],
)
def test_a_refused_call_changes_nothing(row, label, classes, cause):
    model = Perceptron().partial_fit([[0, 1]], [1], classes=[0, 1])
    with pytest.raises(ValueError, match=cause):
        model.partial_fit([row], [label], classes)
    assert (weights(model), model.errors_) == ([0, 1, 1], [1])


def test_the_first_call_needs_both_classes():
    with pytest.raises(ValueError, match=r"classes=\[0, 1\]"):
        Perceptron().partial_fit([[0, 1]], [1])
