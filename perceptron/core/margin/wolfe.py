"""Wolfe's method: the point of a convex hull that is nearest to the origin.

The method keeps a corral, a few vectors and a blend of them. It adds the vector that would
shorten the blend fastest, moves to the best blend of the new corral, lets go of the vectors
that this leaves unused, and repeats until no vector would help.

The vectors may come in groups, each of which gives a blend of its own to the sum. With one
class as group 0 and the other, negated, as group 1, the sum is the gap between their hulls.
"""

from dataclasses import dataclass

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.hyperplane import ROUNDING

_SHORTLIST = 256


@dataclass(frozen=True, eq=False)
class Corral:
    """point = weights @ vectors[rows], where the weights are positive and sum to 1 in a group."""

    rows: Ints
    weights: Floats
    point: Floats


def nearest(vectors: Floats, groups: Ints) -> Corral:
    """The shortest sum of one point from each group's hull. Groups are numbered from 0.

    The point is exactly zero if the sum can reach the origin.
    """
    # QR keeps the digits of small coordinates when the large ones come first.
    sizes = np.array([abs(column).max() for column in vectors.T])
    axes = (-sizes).argsort(kind="stable")
    unit = np.ldexp(1.0, np.frexp(sizes.max())[1] - 1)  # a power of 2, so that no digit changes
    corral = _search(vectors.take(axes, axis=1) / unit, groups)
    return Corral(corral.rows, corral.weights, corral.point[axes.argsort()] * unit)


def _search(vectors: Floats, groups: Ints) -> Corral:
    rows = np.array([(groups == group).argmax() for group in range(groups.max() + 1)])
    corral = Corral(rows, np.ones(len(rows)), vectors[rows].sum(axis=0))
    shortlist, listed = rows, vectors[rows]
    for _ in range(200 + 50 * vectors.shape[1]):  # many times what it takes; rounding can't loop
        if (abs(corral.point) <= ROUNDING * abs(vectors[corral.rows]).max(axis=0)).all():
            return Corral(corral.rows, corral.weights, np.zeros_like(corral.point))
        levels, noise = _levels(vectors, groups, corral)
        gains = levels[groups[shortlist]] - listed @ corral.point
        if gains.max() <= noise:  # only now look at all the vectors, for a new shortlist
            gains = levels[groups] - vectors @ corral.point
            if gains.max() <= noise:
                break
            most = min(_SHORTLIST + 4 * vectors.shape[1], len(gains))
            shortlist = np.sort((-gains).argpartition(most - 1)[:most])
            listed, gains = vectors[shortlist], gains[shortlist]
        better = _admit(vectors, groups, corral, int(shortlist[gains.argmax()]))
        if better is None:
            break
        corral = better
    return corral


def _levels(vectors: Floats, groups: Ints, corral: Corral) -> tuple[Floats, float]:
    """How far each group's corral lies along the point, and the rounding error in that."""
    members = vectors[corral.rows]
    levels = np.bincount(groups[corral.rows], corral.weights * (members @ corral.point))
    return levels.astype(np.float64), ROUNDING * float((abs(members) @ abs(corral.point)).max())


def _admit(vectors: Floats, groups: Ints, corral: Corral, row: int) -> Corral | None:
    """The best corral within this one and one more row, or None if only rounding favoured it."""
    if row in corral.rows:
        return None
    rows, weights = np.append(corral.rows, row), np.append(corral.weights, 0.0)
    while True:
        try:
            target, point = _affine_nearest(vectors[rows], groups[rows])
        except np.linalg.LinAlgError:
            return None
        if (target > 0).all():
            return Corral(rows, target, point)
        if not np.isfinite(target).all() or (weights[-1] == 0 and target[-1] <= 0):
            return None
        # The target is outside the hull. Go toward it until some weight runs out.
        falling = np.flatnonzero(target <= 0)
        reach = weights[falling] / (weights[falling] - target[falling])
        weights = weights + reach.min() * (target - weights)
        keep = weights > 0
        keep[falling[reach.argmin()]] = False
        rows, weights = rows[keep], weights[keep]


def _affine_nearest(members: Floats, groups: Ints) -> tuple[Floats, Floats]:
    """The weights and the point of the shortest blend, were negative weights allowed."""
    anchors = np.array([(groups == group).argmax() for group in range(groups.max() + 1)])
    others = np.ones(len(members), dtype=np.bool_)
    others[anchors] = False
    point, weights = members[anchors].sum(axis=0), np.zeros(len(members))
    if others.any():
        Q, R = np.linalg.qr((members[others] - members[anchors[groups[others]]]).T)
        weights[others] = np.linalg.solve(R, -(point @ Q))
        for _ in range(2):  # the second time removes the rounding error of the first
            point = point - Q @ (point @ Q)
    weights[anchors] = 1 - np.bincount(groups, weights)
    return weights, point
