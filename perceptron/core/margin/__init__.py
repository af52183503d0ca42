"""Can a line separate the classes, and how widely? Decided by geometry, not by waiting.

Two classes are separable exactly when their convex hulls don't meet, and the widest band is at
right angles to the shortest gap between the hulls. With no bias, the gap that counts is the one
from the origin to the hull of the vectors y·x.

On wide data this takes seconds, so each function has a twin, `..._steps`, that can be paused.
"""

import math
from dataclasses import dataclass

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats, Ints, Mask, row_blocks, with_constant
from perceptron.core.hyperplane import Hyperplane, scores
from perceptron.core.margin.span import without_shadow
from perceptron.core.margin.wolfe import Corral, nearest
from perceptron.core.rounding import ROUNDING
from perceptron.core.rule.perceptron import needs_update
from perceptron.core.slices import Steps, finish

_NEGLIGIBLE = 1e-11  # beside vectors of length 1, after several projections

Bound = tuple[float, float, float]  # R, γ and (R/γ)²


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
    return finish(widest_steps(*_as_floats(X, y), fit_intercept))


@np.errstate(all="ignore")
def mistake_bound(X: Floats, y: Floats, fit_intercept: bool = True) -> Bound | None:
    """R, γ and (R/γ)²: the most updates that a run from zero can make. None if not separable.

    With a bias, R and γ are those of the vectors (x, 1), so γ is not the margin in the plane.
    """
    return finish(mistake_bound_steps(*_as_floats(X, y), fit_intercept))


@np.errstate(all="ignore")
def can_converge(X: Floats, y: Floats, fit_intercept: bool = True, tie: str = "mistake") -> bool:
    """Whether any weights need no update on the labels y = ±1, under this tie rule."""
    return finish(can_converge_steps(*_as_floats(X, y), fit_intercept, tie))


def widest_steps(X: Floats, y: Floats, fit_intercept: bool) -> Steps[Margin]:
    low, high = yield from _ranges(X)
    centre = np.clip(0.0, low, high) if fit_intercept else np.zeros_like(low)
    sizes = np.maximum(high - centre, centre - low)
    unit = np.ldexp(1.0, np.frexp(sizes.max())[1] - 1)  # a power of 2, so that no digit changes
    groups = ((y < 0) & fit_intercept).astype(np.intp)
    vectors = np.empty(X.shape)

    # Stretching the axes changes the margin but not the verdict. So if features of wildly
    # different sizes leave the answer in doubt, equal sizes settle it.
    for stretch in (np.full_like(sizes, unit), np.where(sizes > 0, sizes, unit)):
        for rows in row_blocks(X):
            vectors[rows] = (X[rows] - centre) * y[rows, None] / stretch
            yield 0.0
        gap = yield from nearest(vectors, groups)
        if not gap.point.any():
            break
        normal = gap.point * (stretch.min() / stretch)
        band = yield from _band(X, y, normal, centre if fit_intercept else None)
        if band:
            return band
    return _overlap(X, y, gap, fit_intercept)


def mistake_bound_steps(
    X: Floats, y: Floats, fit_intercept: bool, known: Margin | None = None
) -> Steps[Bound | None]:
    """`known` is the result of `widest` for the same arguments, if that is at hand."""
    if known and not known.separable:
        return None
    vectors = X
    if fit_intercept:
        vectors, known = np.empty((len(X), X.shape[1] + 1)), None
        for rows in row_blocks(X):
            vectors[rows] = with_constant(X[rows], True)
            yield 0.0
    band = known or (yield from widest_steps(vectors, y, False))
    if not band.separable:
        return None
    radius = 0.0
    for rows in row_blocks(vectors):
        size = float(abs(vectors[rows]).max())
        radius = max(radius, size * float(_lengths(vectors[rows] / size).max()))
        yield 0.0
    return radius, band.margin, (radius / band.margin) * (radius / band.margin)


def can_converge_steps(
    X: Floats, y: Floats, fit_intercept: bool, tie: str, known: Margin | None = None
) -> Steps[bool]:
    """`known` is the result of `widest` for the same arguments, if that is at hand."""
    # The rows that may not lie on the boundary.
    strict = np.where(y > 0, needs_update(0, +1, tie), needs_update(0, -1, tie))
    if not strict.any() or (fit_intercept and (y == y[0]).all()):
        return True
    if (known or (yield from widest_steps(X, y, fit_intercept))).separable:
        return True
    if fit_intercept or strict.all():  # A bias could have moved the boundary off any point.
        return False
    return (yield from _can_converge_on_ties(X, y, strict))


def _can_converge_on_ties(X: Floats, y: Floats, strict: Mask) -> Steps[bool]:
    """Whether some w gives y·w·x > 0 on the strict rows and y·w·x ≥ 0 on the others.

    Vectors y·x that blend to zero can't score above 0 without one of them scoring below, so all
    must lie on the boundary. If they may, look again among the w that put them there.
    """
    low, high = yield from _ranges(X)
    sizes, vectors = np.maximum(high, -low), np.empty(X.shape)
    for rows in row_blocks(X):
        block = X[rows] * y[rows, None] / np.where(sizes > 0, sizes, 1.0)
        largest = abs(block).max(axis=1, keepdims=True)
        vectors[rows] = block / np.where(largest > 0, largest, 1.0)
        yield 0.0
    axes: Floats = np.empty((0, X.shape[1]))  # w is at right angles to these
    while True:
        alive = yield from _flatten(vectors, axes)
        if strict[~alive].any():
            return False
        vectors, strict = vectors[: np.count_nonzero(alive)], strict[alive]
        gap = yield from nearest(vectors, np.zeros(len(vectors), dtype=np.intp))
        if math.hypot(*gap.point) > _NEGLIGIBLE:
            return True
        pinned = gap.rows[gap.weights > _NEGLIGIBLE]
        if strict[pinned].any():
            return False
        for row in pinned:
            axis, _ = without_shadow(vectors[row], axes)
            if (length := math.hypot(*axis)) > _NEGLIGIBLE:
                axes = np.vstack([axes, axis / length])
            yield 0.0


def _flatten(vectors: Floats, axes: Floats) -> Steps[Mask]:
    """Remove the axes' directions from the vectors, and say which have anything left.

    Those are moved to the front of the array, with length 1.
    """
    alive, kept = np.empty(len(vectors), dtype=np.bool_), 0
    for rows in row_blocks(vectors, 2**16 // (1 + len(axes) // 4)):
        block, _ = without_shadow(vectors[rows], axes)
        lengths = _lengths(block)
        alive[rows] = left = lengths > _NEGLIGIBLE
        block = block[left] / lengths[left, None]
        vectors[kept : kept + len(block)] = block
        kept += len(block)
        yield 0.0
    return alive


def _band(X: Floats, y: Floats, normal: Floats, centre: Floats | None) -> Steps[Margin | None]:
    """The widest band with this normal, if the neuron itself finds every point on its side."""
    w = normal / math.hypot(*normal) + 0.0
    heights, sizes, shift, b = np.empty(len(X)), np.empty(len(X)), 0.0, 0.0
    for rows in row_blocks(X):
        heights[rows] = y[rows] * ((X[rows] if centre is None else X[rows] - centre) @ w)
        sizes[rows] = abs(X[rows]) @ abs(w)
        yield 0.0
    if centre is not None:
        shift = heights[y < 0].min() / 2 - heights[y > 0].min() / 2
        b = float(scores(centre, -w, shift))
    distances = heights + y * shift
    margin = float(distances.min())
    if not (math.isfinite(b) and margin > 0):
        return None
    for rows in row_blocks(X):
        if not (y[rows] * scores(X[rows], w, b) > 0).all():
            return None
        yield 0.0
    on_edge = distances <= margin * (1 + 1e-9) + ROUNDING * sizes
    return Margin(True, margin, Hyperplane(w, b), np.flatnonzero(on_edge), None)


def _overlap(X: Floats, y: Floats, gap: Corral, fit_intercept: bool) -> Margin:
    positive = y[gap.rows] > 0
    witness = gap.weights[positive] @ X[gap.rows[positive]] if fit_intercept else 0 * abs(X[0])
    return Margin(False, 0.0, None, np.sort(gap.rows), witness)


def _ranges(X: Floats) -> Steps[tuple[Floats, Floats]]:
    """Each column's least and greatest value."""
    low = high = X[0]
    for rows in row_blocks(X):
        columns = np.ascontiguousarray(X[rows].T)  # numpy is slow to reduce narrow rows
        low, high = np.minimum(low, columns.min(axis=1)), np.maximum(high, columns.max(axis=1))
        yield 0.0
    return low, high


def _lengths(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(vectors**2 @ np.ones(vectors.shape[1]))
    return lengths


def _as_floats(X: Floats, y: Floats) -> tuple[Floats, Floats]:
    return np.asarray(X, dtype=np.float64), np.asarray(y, dtype=np.float64)
