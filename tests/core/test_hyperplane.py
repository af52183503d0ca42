import math

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from perceptron import Hyperplane
from perceptron.core.hyperplane import fires, needs_update, scores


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


def test_scores_of_no_points_and_of_a_layer():
    assert scores(np.empty((0, 2)), np.ones(2), 1.0).shape == (0,)
    W, b = np.array([[0.1, 1], [0.2, 1]]), np.array([-0.3, 0])
    for rows in (3, 5000):
        assert scores(np.ones((rows, 2)), W, b).tolist() == [[0, 2]] * rows


def test_an_overflowing_score_is_not_taken_for_zero():
    with np.errstate(over="ignore"):
        assert scores(np.array([1e200]), np.array([1e200]), 0.0) == math.inf


@pytest.mark.parametrize(
    ("tie", "output", "wrong_if_negative", "wrong_if_positive"),
    [("mistake", 1, True, True), ("positive", 1, True, False), ("negative", 0, False, True)],
)
def test_ties(tie, output, wrong_if_negative, wrong_if_positive):
    z = np.array([-1.0, 0.0, 1.0])
    assert fires(z, tie).tolist() == [0, output, 1]
    assert needs_update(z, -np.ones(3), tie).tolist() == [False, wrong_if_negative, True]
    assert needs_update(z, np.ones(3), tie).tolist() == [True, wrong_if_positive, False]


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
