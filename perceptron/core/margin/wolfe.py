"""Wolfe's method: the point of a convex hull that is nearest to the origin.

The method keeps a corral, a few vectors and a blend of them. It adds the vector that would
shorten the blend fastest, moves to the best blend of the new corral, lets go of the vectors
that this leaves unused, and repeats until no vector would help.

The vectors may come in groups, each of which gives a blend of its own to the sum. With one
class as group 0 and the other, negated, as group 1, the sum is the gap between their hulls.
"""

from dataclasses import dataclass

import numpy as np

from perceptron.core.arrays import Floats, Ints, row_blocks
from perceptron.core.margin.span import Span
from perceptron.core.rounding import ROUNDING
from perceptron.core.slices import Steps

_SHORTLIST = 256
_SLICE = 2**18  # the most multiplications between two pauses, where there is a choice


@dataclass(frozen=True, eq=False)
class Corral:
    """point = weights @ vectors[rows], where the weights are positive and sum to 1 in a group."""

    rows: Ints
    weights: Floats
    point: Floats


def nearest(vectors: Floats, groups: Ints) -> Steps[Corral]:
    """The shortest sum of one point from each group's hull. Groups are numbered from 0.

    The vectors' largest numbers should be about 1. The point is exactly zero if the sum can
    reach the origin. How long the search will take is not known, so it yields no progress but 0.
    """
    span = Span(vectors, groups)
    for group in range(groups.max() + 1):
        span.add(int((groups == group).argmax()))
    corral = Corral(span.rows, *span.shortest())
    shortlist = _Shortlist(vectors, groups)
    for _ in range(200 + 50 * vectors.shape[1]):  # many times what it takes; rounding can't loop
        at_origin = yield from _is_at_origin(vectors, corral)
        row = None if at_origin else (yield from shortlist.most_helpful(corral))
        if row is not None and row not in corral.rows and span.add(row):
            yield 0.0
            better = yield from _best_within(span, np.append(corral.weights, 0.0))
        elif span.worn:  # Confirm the answer with all the digits.
            yield from span.renew()
            better = yield from _best_within(span, corral.weights)
        elif at_origin:
            return Corral(corral.rows, corral.weights, np.zeros_like(corral.point))
        else:
            break
        if better is None:
            break
        corral = better
    return corral


def _is_at_origin(vectors: Floats, corral: Corral) -> Steps[bool]:
    """Whether each of the point's coordinates is only the rounding error of the corral's."""
    if abs(corral.point).max() > 4 * ROUNDING:
        return False
    yield 0.0
    return bool((abs(corral.point) <= ROUNDING * abs(vectors[corral.rows]).max(axis=0)).all())


def _best_within(span: Span, weights: Floats) -> Steps[Corral | None]:
    """The best corral of the span's rows, starting from these weights.

    None if only rounding favoured the newest row.
    """
    while True:
        target, point = span.shortest()
        yield 0.0
        if (target > 0).all():
            return Corral(span.rows, target, point)
        if not np.isfinite(target).all() or (weights[-1] == 0 and target[-1] <= 0):
            return None
        # The target is outside the hull. Go toward it until some weight runs out.
        falling = np.flatnonzero(target <= 0)
        reach = weights[falling] / (weights[falling] - target[falling])
        weights = weights + reach.min() * (target - weights)
        weights[falling[reach.argmin()]] = 0.0
        for member in np.flatnonzero(weights <= 0)[::-1].tolist():
            yield from span.remove(member)
        weights = weights[weights > 0]


class _Shortlist:
    """The vectors that helped most at the last look at them all, to be tried first."""

    def __init__(self, vectors: Floats, groups: Ints) -> None:
        self._vectors, self._groups = vectors, groups
        self._rows: Ints = np.empty(0, dtype=np.intp)
        self._listed: Floats = vectors[:0]

    def most_helpful(self, corral: Corral) -> Steps[int | None]:
        """A row that would shorten the corral's point, if there is one."""
        members = self._vectors[corral.rows]
        yield 0.0
        # How far each group's corral lies along the point, and the rounding error in that.
        levels = np.bincount(self._groups[corral.rows], corral.weights * (members @ corral.point))
        noise = ROUNDING * float((np.abs(members, out=members) @ abs(corral.point)).max())
        heights = yield from products(self._listed, corral.point)
        gains = levels[self._groups[self._rows]] - heights
        if not (gains > noise).any():
            gains = levels[self._groups] - (yield from products(self._vectors, corral.point))
            if gains.max() <= noise:
                return None
            most = min(_SHORTLIST + self._vectors.shape[1], len(gains))
            self._rows = np.sort((-gains).argpartition(most - 1)[:most])
            self._listed, gains = self._vectors[self._rows], gains[self._rows]
            yield 0.0
        return int(self._rows[gains.argmax()])


def products(vectors: Floats, direction: Floats) -> Steps[Floats]:
    """vectors @ direction, a block at a time."""
    result = np.empty(len(vectors))
    for rows in row_blocks(vectors, _SLICE):
        yield 0.0
        result[rows] = vectors[rows] @ direction
    return result
