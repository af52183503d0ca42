"""The kernel rule, against the plain file, scikit-learn's kernels and the features they imply."""

import pickle
from functools import partial

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier

from perceptron import KernelPerceptron, Perceptron, animate, load, plot
from perceptron.core import similarity
from perceptron.core.rule import kernel as plain
from perceptron.core.training import kernel_run
from perceptron.core.training.orders import ORDERS

SQUARE, XOR = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, 1, 1, -1]
MOONS = load("moons")
OPTIONS = {"linear": {}, "poly": {"degree": 3, "gamma": 0.5, "coef0": 2}, "rbf": {"gamma": 0.7}}


def noisy(seed, n=30, d=2):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    return X, np.where(X[:, 0] * X[:, -1] + rng.normal(0.2, 0.3, n) > 0, 1, -1)


def test_xor_as_the_books_work_it():
    model = KernelPerceptron("poly", fit_intercept=False).fit(SQUARE, XOR)
    assert model.alpha_.tolist() == [1, 1, 1, 1]
    assert model.decision_function(SQUARE).tolist() == [-8, 8, 8, -8]
    assert (model.errors_, model.outcome_) == ([4, 0], "converged")
    assert "z = Σ αᵢ·yᵢ·(xᵢ·x + 1)², over the 4 rows with α > 0" in str(model)


@pytest.mark.parametrize(("labels", "bias"), [([-1, 1], "− 1"), ([1, -1], "+ 1")])
def test_the_formula_gives_the_bias_its_sign(labels, bias):
    """Only the origin's updates move b alone, and it has one more than the other point."""
    assert f"(xᵢ·x) {bias}, over" in str(KernelPerceptron("linear").fit([[0], [2]], labels))


@pytest.mark.parametrize("width", [1, 2, 7])
@pytest.mark.parametrize("name", OPTIONS)
def test_counts_are_the_plain_files_and_scores_use_scikit_learns_kernels(name, width):
    (X, y), fresh = noisy(width, d=width), noisy(9, d=width)[0]
    model = KernelPerceptron(name, **OPTIONS[name], max_epochs=8).fit(X, y)
    alpha, b = plain.train(X, y, partial(getattr(plain, name), **OPTIONS[name]), passes=8)
    assert (model.alpha_.tolist(), model.intercept_[0]) == (alpha.tolist(), b)
    theirs = pairwise_kernels(fresh, X, name, **OPTIONS[name]) @ (alpha * y) + b
    assert np.allclose(model.decision_function(fresh), theirs, rtol=1e-10, atol=1e-10)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("tie", ["mistake", "positive", "negative"])
def test_the_linear_kernel_is_the_perceptron_rule_at_every_step_ties_included(order, tie):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        X, y = rng.integers(-3, 4, (9, 3)) / 10, np.arange(9) % 2
        shared = {"tie": tie, "order": order, "fit_intercept": seed % 2 == 0, "max_epochs": 12}
        ours, theirs = (
            KernelPerceptron("linear", **shared).fit(X, y),
            Perceptron(**shared).fit(X, y),
        )
        assert ours.errors_ == theirs.errors_
        for step in rng.integers(0, ours.run_.length + 1, 4).tolist():
            (*alpha, b), (*w, c) = ours.run_.theta_at(step)[0], theirs.run_.theta_at(step)[0]
            assert np.allclose([*(alpha * (2 * y - 1)) @ X, b], [*w, c])


def test_the_square_kernel_is_the_perceptron_rule_on_six_features():
    X, y = noisy(3)
    (a, b), root = X.T, 2**0.5
    features = np.column_stack([a * a, b * b, root * a * b, root * a, root * b, a**0])
    ours, theirs = KernelPerceptron("poly", max_epochs=20), Perceptron(max_epochs=20)
    assert np.allclose(
        ours.fit(X, y).decision_function(X), theirs.fit(features, y).decision_function(features)
    )


@pytest.mark.parametrize("name", OPTIONS)
def test_the_quick_grid_has_the_signs_of_the_scores(name):
    model = KernelPerceptron(name, **OPTIONS[name], max_epochs=5).fit(*noisy(4)).model_at()
    xs, ys = np.linspace(-3, 2, 13), np.linspace(-1, 4, 11)
    z = model.scores(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)).reshape(11, 13)
    assert (np.sign(model.sides(xs, ys)) == np.sign(z)).all()
    assert z.min() < 0 < z.max()


def test_bumps_are_the_same_far_from_the_origin_and_in_far_apart_clusters():
    X, y = noisy(5, d=4)
    X = X.round(2) + np.arange(30)[:, None] % 2 * 1e7
    alpha, _ = plain.train(X, y, partial(plain.rbf, gamma=1))
    assert KernelPerceptron().fit(X, y).alpha_.tolist() == alpha.tolist()


def test_a_run_is_the_same_when_there_is_no_room_to_keep_the_kernels_values(monkeypatch):
    roomy = KernelPerceptron(max_epochs=9).fit(*noisy(6))
    wrong = roomy.run_.history(9).wrong.tolist()
    for module in (similarity, kernel_run):
        monkeypatch.setattr(module, "KEPT", 90)
    cramped = KernelPerceptron(max_epochs=9).fit(*noisy(6))
    assert cramped.alpha_.tolist() == roomy.alpha_.tolist()
    assert cramped.run_.history(9).wrong.tolist() == wrong


def test_it_is_tuned_pickled_and_given_three_classes_by_scikit_learn():
    search = GridSearchCV(KernelPerceptron(max_epochs=9), {"gamma": np.array([1e-4, 1])}, cv=2)
    best = pickle.loads(pickle.dumps(search.fit(MOONS.X, MOONS.y).best_estimator_))
    assert (best.gamma, best.score(MOONS.X, MOONS.y), best.run_.outcome) == (1, 1, "converged")
    iris = load("iris")
    assert OneVsRestClassifier(KernelPerceptron()).fit(iris.X, iris.y).score(iris.X, iris.y) == 1


@pytest.mark.parametrize(
    ("attempt", "why"),
    [
        (lambda: KernelPerceptron("sigmoid"), "kernel must be"),
        (lambda: KernelPerceptron(gamma="scale"), "gamma must be"),
        (lambda: KernelPerceptron(degree=11), "at most 10"),
        (lambda: KernelPerceptron(coef0=-1), "coef0 must be"),
        (lambda: KernelPerceptron().fit(np.ones((10_002, 1)), [0, 1] * 5001), "at most 10,000"),
        (lambda: KernelPerceptron("poly", 9).fit([[1e30], [0]], [0, 1]), "standardise"),
        (lambda: KernelPerceptron().fit(SQUARE, XOR, coef_init=[1, 1]), "starts from zero"),
        (lambda: KernelPerceptron().fit(SQUARE, [0, 1, 2, 0]), "two"),
        (lambda: plot(KernelPerceptron().fit(SQUARE, XOR), [[1], [2]], [1, -1]), "1 feature"),
        (lambda: plot(KernelPerceptron().fit(SQUARE, XOR), SQUARE, XOR, "weights"), "flat bound"),
    ],
)
def test_refusals_name_their_cause(attempt, why):
    with pytest.raises(ValueError, match=why):
        attempt()


@pytest.mark.parametrize("width", [1, 2, 4])
def test_plot_and_animate_draw_it(width):
    X, y = noisy(7, n=8, d=width)[0], [0, 1] * 4
    model = KernelPerceptron().fit(X, y)
    for step, alpha in ((None, model.alpha_), (1, [1])):
        ax = plot(model, X, y, ax=Figure().add_subplot(), step=step)
        counts = [text.get_text() for text in ax.texts if text.get_text().startswith("α = ")]
        assert counts == [f"α = {n}" for n in alpha if n]
    assert len(list(animate(model, X, y, frames=3).new_frame_seq())) == 3


def test_narrow_bumps_with_minute_scores_make_the_plain_files_updates():
    X, y = noisy(8, n=60)
    model = KernelPerceptron(gamma=200, fit_intercept=False, max_epochs=3).fit(X, y)
    K, alpha = pairwise_kernels(X, X, "rbf", gamma=200), np.zeros(60)
    for i in [*range(60)] * 3:
        alpha[i] += y[i] * (alpha * y) @ K[i] <= 0
    assert model.alpha_.tolist() == alpha.tolist()
    assert 0 < abs(model.decision_function(X)).min() < 1e-20


def test_scores_far_larger_than_the_features_are_not_squeezed_into_a_sliver():
    X, y = noisy(2, d=4)
    model = KernelPerceptron("poly", 5, max_epochs=3).fit(10 * X, y)
    ax, z = plot(model, 10 * X, y, ax=Figure().add_subplot()), model.decision_function(10 * X)
    assert ax.get_aspect() == "auto"
    assert ax.get_xlim()[0] < z.min() < z.max() < ax.get_xlim()[1]
