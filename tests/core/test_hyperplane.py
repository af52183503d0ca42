import math
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from perceptron import Hyperplane
from perceptron.core.hyperplane import fires, is_wrong, scores
from perceptron.core.rule.perceptron import needs_update


def test_admission():
    before, after = Hyperplane([1, 1], 0), Hyperplane([1, 1], -2)
    assert (before.score([4, 2]), after.score([4, 2])) == (6, 4)
    angle = math.acos(before.distance([4, 2]) / math.hypot(4, 2))
    assert math.degrees(angle) == approx(18.43, abs=0.005)
    assert math.dist(before.nearest_point, after.nearest_point) == approx(math.sqrt(2))


def test_football():
    z = Hyperplane([-30, 1], -7).score([[0, 5], [0, 11], [1, 9]])
    assert z.tolist() == [-2, 4, -28]
    assert fires(z, "mistake").tolist() == [False, True, False]


def test_distance_and_nearest_point():
    line = Hyperplane([3, 4], -10)
    assert (line.score([0, 0]), line.distance([0, 0]), line.norm) == (-10, -2, 5)
    assert line.nearest_point == approx([1.2, 1.6])
    assert line.score(line.nearest_point) == 0


def test_the_bias_slides_the_boundary_along_minus_w():
    moved = Hyperplane([3, 4], -5).nearest_point - Hyperplane([3, 4], -10).nearest_point
    assert moved == approx([-0.6, -0.8])
    assert Hyperplane([3, 4], 0).nearest_point.tolist() == [0, 0]


@pytest.mark.parametrize("c", [1e-200, 0.1, 7, -2, 1e200])
def test_scaling_the_weights_keeps_distances_and_a_negative_scale_swaps_sides(c):
    X = np.random.default_rng(0).normal(size=(20, 2))
    scaled = Hyperplane([3 * c, 4 * c], -c)
    assert scaled.distance(X) == approx(np.sign(c) * Hyperplane([3, 4], -1).distance(X))


def test_zero_weights_score_b_and_have_no_boundary():
    nothing = Hyperplane([0, 0], 2)
    assert nothing.score([[1, 2], [3, 4]]).tolist() == [2, 2]
    with pytest.raises(ValueError, match="no boundary"):
        nothing.distance([1, 2])
    with pytest.raises(ValueError, match="no boundary"):
        _ = nothing.nearest_point


@pytest.mark.parametrize("scale", [1e-100, 1e-9, 1, 3, 1e9, 1e100])
@pytest.mark.parametrize("rows", [1, 5000])
@pytest.mark.parametrize("layout", ["C", "F"])
def test_zero_on_paper_is_zero_and_nothing_else_is(scale, rows, layout):
    X = np.array([[1, 1], [1, 1 + 1e-12], [1 - 1e-12, 1]] * rows, order=layout) * scale
    z = scores(X, np.array([0.1, 0.2]), -0.3 * scale)
    assert np.sign(z).tolist() == [0, 1, -1] * rows


@pytest.mark.parametrize("rows", [1, 5000])
def test_an_outlier_does_not_make_other_scores_zero(rows):
    X = np.array([[1e-20, 0], [1e20, 0]] * rows)
    assert scores(X, np.array([1.0, 1.0]), 0.0).tolist() == [1e-20, 1e20] * rows


def recount(X, w, b):
    """The scores in fractions, from each number's shortest decimal form."""
    w = [Fraction(repr(weight)) for weight in w.tolist()]
    return [
        sum(Fraction(repr(x)) * weight for x, weight in zip(row, w, strict=True))
        + Fraction(repr(float(b)))
        for row in X.tolist()
    ]


def signs(numbers):
    return [int(number > 0) - int(number < 0) for number in numbers]


@pytest.mark.parametrize(
    ("w", "b", "x", "z"),
    [
        ([1e7, 1e7], 1, [3e7, -3e7], 1),
        ([1e15 + 1, 1e15], 0, [1e15 - 1, -1e15], -1),
        ([1e100, 1e100], 1e-300, [1e100, -1e100], 1e-300),
        ([1], -1, [1.00000000000001], 1e-14),
        ([1, -1], 1e-9, [math.pi * 1e100] * 2, 1e-9),
        ([1, -1, 1], 0, [1e100, 1e100, math.pi], math.pi),
    ],
)
def test_the_tolerance_does_not_overrule_exact_arithmetic(w, b, x, z):
    assert Hyperplane(w, b).score(x) == z


def test_a_score_too_small_for_a_float_keeps_its_sign():
    X = [[1e-300], [0], [-1e-300], [1e-300 / 3]]
    assert signs(Hyperplane([1e-300]).score(X)) == [1, 0, -1, 1]


@pytest.mark.parametrize(
    "sizes",
    [
        [0, 0.1, 0.2, 0.3, 1],
        [1, 2, 1e7, 3e7, 1e7 + 1],
        [0.01, 1234567.89, 1234567.88, 1e12 + 1, 1e12],
        [0, 1, 1e100, 1e9, 1e-9, 1e-300],
    ],
)
def test_every_sign_is_the_one_that_fractions_give(sizes):
    rng, values = np.random.default_rng(0), np.r_[sizes, np.negative(sizes)]
    X, thetas = rng.choice(values, (150, 3)), rng.choice(values, (25, 4))
    layer = scores(X, thetas[:, :-1].T, thetas[:, -1])
    for (*w, b), together in zip(thetas, layer.T, strict=True):
        expected = signs(recount(X, np.array(w), b))
        assert signs(scores(X, np.array(w), b)) == signs(together) == expected
        assert signs(scores(x, np.array(w), b) for x in X[:10]) == expected[:10]


def test_many_ties_and_near_ties_on_a_grid():
    X = np.random.default_rng(0).integers(0, 30, (30_000, 3)) * [1e9, 1e9, 1]
    w = np.array([1e9, -1e9, 0.1])
    assert signs(scores(X, w, -1.5)) == signs(recount(X, w, -1.5))


def test_rounded_numbers_that_happen_to_have_15_digits_still_tie():
    x = 9.42477796076938  # 3π
    assert Hyperplane([x, -9.42477796076939]).score([x, x]) == 0


def test_simple_fractions_that_cancel_on_paper_score_zero():
    for q in range(3, 120):
        for p in range(1, 40, 3):
            assert Hyperplane([p / q, 1], -1000).score([q, 1000 - p]) == 0


def test_scores_of_no_points_and_of_a_layer():
    assert scores(np.empty((0, 2)), np.ones(2), 1.0).shape == (0,)
    W, b = np.array([[0.1, 1], [0.2, 1]]), np.array([-0.3, 0])
    for rows in (3, 5000):
        assert scores(np.ones((rows, 2)), W, b).tolist() == [[0, 2]] * rows


def test_an_overflowing_score_is_not_taken_for_zero():
    with np.errstate(over="ignore"):
        assert scores(np.array([1e200]), np.array([1e200]), 0.0) == math.inf


@pytest.mark.parametrize(
    ("tie", "output", "updates_if_negative", "updates_if_positive"),
    [("mistake", 1, True, True), ("positive", 1, True, False), ("negative", 0, False, True)],
)
def test_ties(tie, output, updates_if_negative, updates_if_positive):
    z = np.array([-1.0, 0.0, 1.0])
    assert fires(z, tie).tolist() == [0, output, 1]
    assert is_wrong(z, -np.ones(3), tie).tolist() == [False, output == 1, True]
    assert is_wrong(z, np.ones(3), tie).tolist() == [True, output == 0, False]
    assert [needs_update(score, -1, tie) for score in z] == [False, updates_if_negative, True]
    assert [needs_update(score, +1, tie) for score in z] == [True, updates_if_positive, False]


@pytest.mark.parametrize(
    ("w", "b", "X", "cause"),
    [
        ([], 0, [], "one number a feature"),
        ([[1, 2], [3, 4]], 0, [1, 2], "one number a feature"),
        ([1, math.nan], 0, [1, 2], "w contains NaN"),
        ([1, 2], math.inf, [1, 2], "b contains infinity"),
        ([1, 2], [1, 2], [1, 2], "b must be one number"),
        ([1, 2j], 0, [1, 2], "real numbers"),
        ([1, 2], 0, [1, 2, 3], "2 features"),
        ([1, 2], 0, [[1, 2], [3]], "rows of equal length"),
        ([1, 2], 0, [[1, math.nan]], r"X contains NaN at index \[0, 1\]"),
    ],
)
def test_bad_input_names_its_cause(w, b, X, cause):
    with pytest.raises(ValueError, match=cause):
        Hyperplane(w, b).score(X)


def test_many_scores_that_underflow_have_the_signs_that_fractions_give():
    X = np.random.default_rng(0).integers(-9, 10, (900, 2)).astype(str)
    X, w = np.char.add(X, "e-200").astype(float), np.array([3e-170, -2e-170])
    assert signs(scores(X, w, 0.0)) == signs(recount(X, w, 0.0))
