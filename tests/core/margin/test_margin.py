import math
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from perceptron import Perceptron, max_margin
from perceptron.core.hyperplane import TIES
from perceptron.core.margin import can_converge, mistake_bound, widest

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], dtype=float)
AND, OR, XOR = np.array([[-1, -1, -1, 1], [-1, 1, 1, 1], [-1, 1, 1, -1]], dtype=float)


def solvable(X, y, bias, tie="mistake"):
    """Linear programming's verdict."""
    rows = y[:, None] * (np.c_[X, np.ones(len(X))] if bias else X)
    least = {"mistake": y != 0, "positive": y < 0, "negative": y > 0}[tie] * 1.0
    return linprog(np.zeros(rows.shape[1]), -rows, -least, bounds=(None, None)).status == 0


def small_problems(count, seed):
    """Points on a coarse grid, so full of duplicates, collinear points and touching hulls."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        n, d = rng.integers(2, 10), rng.integers(1, 5)
        yield rng.integers(-2, 3, (n, d)) * 1.0, np.r_[1.0, -1.0, rng.choice([-1, 1], n - 2)]


def exact_margin_in_the_plane(X, y):
    """Half the least distance from a point of one class to a segment of the other."""
    points, least = np.array([[Fraction(x) for x in row] for row in X.tolist()]), math.inf
    for side in (1, -1):
        ends = points[y == side]
        for p, (a, b) in product(points[y != side], combinations([ends[0], *ends], 2)):
            along = min(max((p - a) @ (b - a) / ((b - a) @ (b - a) or 1), 0), 1)
            gap = p - a - along * (b - a)
            least = min(least, gap @ gap)
    return math.sqrt(least) / 2


@pytest.mark.parametrize(("inputs", "separable"), [(2, 14), (3, 104)])
def test_boolean_functions(inputs, separable):
    X = np.array(list(product([0.0, 1.0], repeat=inputs)))
    functions = product([-1.0, 1.0], repeat=len(X))
    assert sum(can_converge(X, np.array(y), True, "mistake") for y in functions) == separable


def test_and_has_a_band_but_only_with_a_bias():
    band = max_margin(CORNERS, AND)
    assert band.margin == pytest.approx(math.sqrt(2) / 4)
    assert [*band.hyperplane.w, band.hyperplane.b] == pytest.approx(np.array([1, 1, -1.5]) / 2**0.5)
    assert (band.support.tolist(), band.witness) == ([1, 2, 3], None)
    overlap = max_margin(CORNERS, AND, fit_intercept=False)
    assert (overlap.separable, overlap.witness.tolist()) == (False, [0, 0])


def test_xor_meets_in_the_middle():
    overlap = max_margin(CORNERS, XOR)
    assert (overlap.separable, overlap.margin, overlap.hyperplane) == (False, 0, None)
    assert overlap.witness == pytest.approx([0.5, 0.5])


def test_iris():
    iris = load_iris()
    assert max_margin(iris.data, iris.target == 0).margin == pytest.approx(0.81756, abs=5e-6)
    assert not max_margin(iris.data[50:], iris.target[50:]).separable


@pytest.mark.parametrize("bias", [True, False])
def test_verdicts_and_their_proofs_on_degenerate_data(bias):
    for X, y in small_problems(150, seed=0):
        verdict = widest(X, y, bias)
        assert verdict.separable == solvable(X, y, bias)
        if verdict.separable:
            distances = y * verdict.hyperplane.distance(X)
            assert distances.min() == pytest.approx(verdict.margin)
            assert distances[verdict.support] == pytest.approx(verdict.margin)
        elif bias:
            for side in (X[y > 0], X[y < 0]):
                blend = {"A_eq": np.c_[side, np.ones(len(side))].T, "b_eq": [*verdict.witness, 1]}
                assert linprog(np.zeros(len(side)), **blend).status == 0


@pytest.mark.parametrize(
    ("scale", "offset"),
    [(1e-300, 0), (1e300, 0), (0.1, 0), (0.1, 1e6), (1, 1e11), ([1e-9, 1e9, 0.1, 1e-30], 0)],
)
def test_the_verdict_survives_any_scale_and_offset(scale, offset):
    for X, y in small_problems(150, seed=1):
        plain, moved = widest(X, y), widest(X * np.resize(scale, X.shape[1]) + offset, y)
        assert moved.separable == plain.separable
        if np.ndim(scale) == 0:
            assert moved.margin == pytest.approx(plain.margin * scale, rel=1e-6, abs=0)


@pytest.mark.parametrize("scales", [(1, 1), (1e-3, 1e3), (1e6, 1e-6), (1e-10, 1e10)])
def test_the_margin_is_exact_however_unequal_the_features(scales):
    rng = np.random.default_rng(2)
    for _ in range(25):
        X = rng.normal(size=(8, 2))
        z = X @ rng.normal(size=2)
        X, y = X * scales, np.sign(z - np.median(z))
        assert widest(X, y).margin == pytest.approx(exact_margin_in_the_plane(X, y), 1e-7, abs=0)


@pytest.mark.parametrize(("n", "d"), [(40, 2), (2000, 5), (30, 60), (600, 100)])
def test_the_widest_line_is_the_support_vector_machines(n, d):
    X = np.random.default_rng(3).normal(size=(n, d))
    y = np.sign(X[:, 0])
    X[:, 0] += 0.2 * y
    band, machine = max_margin(X, y), SVC(kernel="linear", C=1e6, tol=1e-7).fit(X, y)
    assert band.hyperplane.w / band.margin == pytest.approx(machine.coef_[0], abs=1e-3)
    assert band.support.tolist() == sorted(machine.support_)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("scales", [1, [1e-6, 1, 1e6]])
def test_wide_data_on_the_brink_matches_linear_programming(bias, scales):
    rng, verdicts = np.random.default_rng(7), set()
    for _ in range(10):  # Random labels are separable half the time at two points a feature.
        X, y = rng.integers(-2, 3, (80, 40)) * 1.0, rng.choice([-1.0, 1.0], 80)
        verdicts.add(separable := solvable(X, y, bias))
        assert widest(X * np.resize(scales, 40), y, bias).separable == separable
    assert verdicts == {True, False}


def test_one_point_in_100000_decides():
    X = np.random.default_rng(4).normal(size=(100_000, 2))
    y = np.sign(X @ [1, 2] - 0.5)
    assert 0 < widest(X, y).margin < 1e-3
    y[abs(X).sum(axis=1).argmin()] *= -1
    assert not widest(X, y).separable


def test_touching_is_not_separable_but_a_hair_apart_is():
    y = [0, 0, 1, 1]
    assert not max_margin([[0.1, 0.2], [0.3, 0.6], [0.2, 0.4], [1, 0]], y).separable
    assert max_margin([[0.1, 0.2], [0.3, 0.6], [0.2 + 1e-11, 0.4], [1, 0]], y).separable


def test_or_without_a_bias_converges_only_if_ties_are_negative():
    assert [can_converge(CORNERS, OR, False, tie) for tie in TIES] == [False, False, True]


@pytest.mark.parametrize("tie", ["positive", "negative"])
def test_ties_without_a_bias_match_linear_programming(tie):
    rng, thanks_to_ties = np.random.default_rng(5), 0
    for X, _ in small_problems(200, seed=5):
        z = X @ rng.integers(-1, 2, X.shape[1])
        y = np.where(z >= 0 if tie == "positive" else z > 0, 1.0, -1.0)
        y[0] *= rng.choice([-1, 1])
        expected = solvable(X, y, False, tie)
        assert can_converge(X, y, False, tie) == expected
        assert can_converge(X * np.resize([0.1, 1e-9, 3e7], X.shape[1]), y, False, tie) == expected
        thanks_to_ties += expected and not widest(X, y, False).separable
    assert thanks_to_ties > 15


def test_the_bound_takes_r_and_gamma_on_the_lifted_points():
    assert mistake_bound(CORNERS, AND, True) == pytest.approx((3**0.5, 17**-0.5, 51))
    assert mistake_bound(CORNERS, AND, False) is None
    assert mistake_bound(CORNERS, XOR, True) is None


@pytest.mark.parametrize("bias", [True, False])
def test_no_run_from_zero_beats_the_bound(bias):
    bounds = [(X, y, mistake_bound(X, y, bias)) for X, y in small_problems(100, seed=6)]
    ratios = [Perceptron(fit_intercept=bias).fit(X, y).n_updates_ / b[2] for X, y, b in bounds if b]
    assert len(ratios) > 20
    assert max(ratios) <= 1 + 1e-9
