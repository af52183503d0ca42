"""The flat through a few vectors, kept up to date as vectors join and leave."""

import math

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.slices import Steps

_CHEAP = 12  # members; up to here the axes are made afresh, which keeps the most digits


def without_shadow(vectors: Floats, axes: Floats) -> tuple[Floats, Floats]:
    """What is left of vectors at right angles to some orthonormal axes, and the amounts taken."""
    amounts = vectors @ axes.T
    vectors = vectors - amounts @ axes
    again = vectors @ axes.T  # The second time removes the rounding error of the first.
    return vectors - again @ axes, amounts + again


class Span:
    """All blends of some rows of `vectors` whose weights add up to 1 in each group.

    The directions within it have orthonormal `axes`, and axes = recipes @ members. A change of
    one member costs a few products with these two matrices, not a new factorisation.
    """

    def __init__(self, vectors: Floats, groups: Ints) -> None:
        self._vectors, self._groups = vectors, groups
        self._group_count = int(groups.max()) + 1
        self._clear()

    def _clear(self) -> None:
        self.rows: Ints = np.empty(0, dtype=np.intp)
        self.worn = False  # whether members have left since the axes were made, costing digits
        self._axes: Floats = np.empty((0, self._vectors.shape[1]))
        self._recipes: Floats = np.empty((0, 0))

    def add(self, row: int) -> bool:
        """Take in a row, unless it adds no direction."""
        peers = np.flatnonzero(self._groups[self.rows] == self._groups[row])
        count, members = self._recipes.shape
        recipes = np.zeros((count + min(1, len(peers)), members + 1))
        recipes[:count, :members] = self._recipes
        if len(peers):
            edge = self._vectors[row] - self._vectors[self.rows[peers[0]]]
            axis, amounts = without_shadow(edge, self._axes)
            length = math.hypot(*axis.tolist())
            if not length or count == len(axis):
                return False
            axis, more = without_shadow(axis / length, self._axes)
            if not axis @ axis > 0.25:  # What was left was only rounding error.
                return False
            recipes[-1] = -(amounts + length * more) @ recipes[:-1]
            recipes[-1, [peers[0], -1]] += (-1, 1)
            shrink = math.sqrt(axis @ axis)
            recipes[-1] /= length * shrink
            self._axes = np.vstack([self._axes, axis / shrink])
        self.rows, self._recipes = np.append(self.rows, row), recipes
        return True

    def remove(self, member: int) -> Steps[None]:
        """Let go of the row `rows[member]`, which must not be the last of its group."""
        self.rows = np.delete(self.rows, member)
        if len(self.rows) <= _CHEAP:
            yield from self.renew()
            return
        # Reflect the axes so that only the last one uses this member, and drop that one.
        mirror = self._recipes[:, member] / abs(self._recipes[:, member]).max()
        mirror[-1] += math.copysign(math.sqrt(mirror @ mirror), mirror[-1])
        shares = mirror[:-1, None] * (2 / (mirror @ mirror))
        self._axes[:-1] -= shares * (mirror @ self._axes)
        yield 0.0
        self._recipes[:-1] -= shares * (mirror @ self._recipes)
        self._axes, self._recipes = self._axes[:-1], np.delete(self._recipes[:-1], member, axis=1)
        self.worn = True
        yield 0.0

    def renew(self) -> Steps[None]:
        """Make the axes afresh. A member that adds no direction stays, and no blend uses it."""
        rows = self.rows.tolist()
        self._clear()
        for row in rows:
            if not self.add(row):
                self.rows = np.append(self.rows, row)
                self._recipes = np.column_stack([self._recipes, np.zeros(len(self._recipes))])
            yield 0.0

    def shortest(self) -> tuple[Floats, Floats]:
        """The weights and the point of the shortest blend, in which weights may be negative."""
        groups = self._groups[self.rows]
        anchors = [int((groups == group).argmax()) for group in range(self._group_count)]
        point, amounts = without_shadow(self._vectors[self.rows[anchors]].sum(axis=0), self._axes)
        weights = -amounts @ self._recipes
        weights[anchors] = 0.0
        weights[anchors] = 1 - np.bincount(groups, weights)
        return weights, point
