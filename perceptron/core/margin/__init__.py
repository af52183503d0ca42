"""Can a line separate the classes, and how widely? Decided by geometry, not by waiting.

Two classes are separable exactly when their convex hulls don't meet, and the widest band is at
right angles to the shortest gap between the hulls. With no bias, the gap that counts is the one
from the origin to the hull of the vectors y·x.
"""

import math
from dataclasses import dataclass

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats, Ints
from perceptron.core.hyperplane import ROUNDING, Hyperplane, needs_update, scores
from perceptron.core.margin.wolfe import Corral, nearest
from perceptron.core.training.run import with_constant

_NEGLIGIBLE = 1e-11  # beside vectors of length 1, after several projections


@dataclass(frozen=True, eq=False)
class Margin:
    """The verdict on two classes, with its proof."""

    separable: bool
    margin: float  # from the boundary to the nearest points; 0 if not separable
    hyperplane: Hyperplane | None  # the widest boundary, with ‖w‖ = 1
    support: Ints  # the rows on the band's edges, or else the rows that blend into the witness
    witness: Floats | None  # a point in both hulls; with no bias, the origin


def max_margin(X: object, y: object, fit_intercept: bool = True) -> Margin:
    """The boundary that stays farthest from two classes, or a proof that none separates them.

    X is (n, d) and y holds two different labels, of which the later is the positive class.

    >>> max_margin([[0, 0], [4, 0]], ["no", "yes"]).hyperplane
    Hyperplane(w=[1.0, 0.0], b=-2.0)
    """
    points = validation.table(X)
    _, signs = validation.two_classes(y, len(points))
    return widest(points, signs, validation.switch("fit_intercept", fit_intercept))


@np.errstate(all="ignore")
def widest(X: Floats, y: Floats, fit_intercept: bool = True) -> Margin:
    """`max_margin` for y = ±1, unvalidated. With a bias, both classes must be present."""
    X, y = np.asarray(X, dtype=np.float64), np.asarray(y, dtype=np.float64)
    low, high = np.array([(column.min(), column.max()) for column in X.T]).T
    centre = np.clip(0.0, low, high) if fit_intercept else np.zeros_like(low)
    vectors = (X - centre) * y[:, None]
    groups = ((y < 0) & fit_intercept).astype(np.intp)

    # Stretching the axes changes the margin but not the verdict. So if features of wildly
    # different sizes leave the answer in doubt, equal sizes settle it.
    for stretch in (np.ones_like(low), _largest(vectors)):
        gap = nearest(vectors / stretch, groups)
        if not gap.point.any():
            break
        band = _band(X, y, vectors, gap.point / stretch, centre if fit_intercept else None)
        if band:
            return band
    return _overlap(X, y, gap, fit_intercept)


def mistake_bound(
    X: Floats, y: Floats, fit_intercept: bool = True
) -> tuple[float, float, float] | None:
    """R, γ and (R/γ)²: the most updates that a run from zero can make. None if not separable.

    With a bias, R and γ are those of the vectors (x, 1), so γ is not the margin in the plane.
    """
    vectors = with_constant(X, True) if fit_intercept else X
    band = widest(vectors, y, fit_intercept=False)
    if not band.separable:
        return None
    size = float(abs(vectors).max())
    radius = size * math.sqrt(((vectors / size) ** 2).sum(axis=1).max())
    return radius, band.margin, (radius / band.margin) * (radius / band.margin)


def can_converge(X: Floats, y: Floats, fit_intercept: bool = True, tie: str = "mistake") -> bool:
    """Whether any weights make no mistake on the labels y = ±1, under this tie rule."""
    if fit_intercept:  # a bias can always move the boundary off a point, so ties don't matter
        return bool((y == y[0]).all()) or widest(X, y, True).separable
    strict = needs_update(np.zeros(len(y)), y, tie)  # the rows that may not lie on the boundary
    if not strict.any() or widest(X, y, False).separable:
        return True
    if strict.all():
        return False

    # Vectors y·x that blend to zero can't score above 0 without one of them scoring below, so
    # all must lie on the boundary. If they may, look again among the w that put them there.
    vectors = X * y[:, None] / _largest(X)
    vectors /= _largest(vectors.T)[:, None]
    while True:
        lengths = np.sqrt((vectors**2).sum(axis=1))
        alive = lengths > _NEGLIGIBLE
        if strict[~alive].any():
            return False
        vectors, strict = vectors[alive] / lengths[alive, None], strict[alive]
        gap = nearest(vectors, np.zeros(len(vectors), dtype=np.intp))
        if math.hypot(*gap.point) > _NEGLIGIBLE:
            return True
        pinned = gap.rows[gap.weights > _NEGLIGIBLE]
        if strict[pinned].any():
            return False
        _, spans, axes = np.linalg.svd(vectors[pinned])
        vectors = vectors @ axes[np.count_nonzero(spans > _NEGLIGIBLE) :].T


def _band(
    X: Floats, y: Floats, vectors: Floats, normal: Floats, centre: Floats | None
) -> Margin | None:
    """The widest band with this normal, if the neuron itself finds every point on its side."""
    w = normal / math.hypot(*normal) + 0.0
    heights, shift, b = vectors @ w, 0.0, 0.0
    if centre is not None:
        shift = heights[y < 0].min() / 2 - heights[y > 0].min() / 2
        b = float(scores(centre, -w, shift))
    if not (math.isfinite(b) and (y * scores(X, w, b) > 0).all()):
        return None
    distances = heights + y * shift
    margin = float(distances.min())
    on_edge = distances <= margin * (1 + 1e-9) + ROUNDING * (abs(X) @ abs(w))
    return Margin(True, margin, Hyperplane(w, b), np.flatnonzero(on_edge), None)


def _overlap(X: Floats, y: Floats, gap: Corral, fit_intercept: bool) -> Margin:
    positive = y[gap.rows] > 0
    witness = gap.weights[positive] @ X[gap.rows[positive]] if fit_intercept else 0 * abs(X[0])
    return Margin(False, 0.0, None, np.sort(gap.rows), witness)


def _largest(X: Floats) -> Floats:
    """Each column's largest size, or 1 for a column of zeros."""
    sizes = abs(X).max(axis=0)
    return np.where(sizes > 0, sizes, 1.0)
