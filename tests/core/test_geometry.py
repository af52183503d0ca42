import numpy as np
import pytest
from scipy.spatial import ConvexHull

from perceptron.core.geometry import angle_between, convex_hull, cut, foot

SQUARE = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


def test_the_nearest_boundary_point_to_the_origin():
    assert foot(np.zeros(2), np.array([3.0, 4]), -10) == pytest.approx([1.2, 1.6])


def test_angles():
    assert angle_between(np.array([1.0, 1]), np.array([4.0, 2])) == pytest.approx(18.435, abs=1e-3)
    assert angle_between(np.array([1e-200, 0]), np.array([-1e200, 0])) == 180
    assert angle_between(np.zeros(2), np.ones(2)) is None


@pytest.mark.parametrize("seed", range(20))
def test_a_cut_splits_the_area_and_crosses_on_the_boundary(seed):
    rng = np.random.default_rng(seed)
    w = rng.normal(size=2)
    b = -w @ rng.uniform(0.1, 0.9, 2)
    (above, crossings), (below, _) = cut(SQUARE, w, b), cut(SQUARE, -w, -b)
    assert ConvexHull(above).volume + ConvexHull(below).volume == pytest.approx(1)
    assert crossings @ w + b == pytest.approx([0, 0], abs=1e-12)
    assert (above @ w + b >= -1e-12).all()


@pytest.mark.parametrize("seed", range(10))
def test_the_hull_is_scipys(seed):
    points = np.random.default_rng(seed).normal(size=(300, 2))
    assert sorted(convex_hull(points).tolist()) == sorted(
        points[ConvexHull(points).vertices].tolist()
    )
