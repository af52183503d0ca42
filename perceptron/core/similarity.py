"""The kernels of `rule/kernel.py` for many points at once, and the model that sums them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.model import Model
from perceptron.core.rounding import settle
from perceptron.core.text.numerals import SUPERSCRIPTS, num
from perceptron.core.text.phrases import count

KERNELS = {"linear": (), "poly": ("degree", "gamma", "coef0"), "rbf": ("gamma",)}
"""Each kernel's name, and the options that act on it."""

DOUBT = 1e-10
"""A score this small beside the most that its terms could be is looked at again."""
BLOCK = 2**16
"""The most values of K that are worked out at once, so that they stay in the processor's cache."""
KEPT = 25_000_000
"""The most values of K that one table keeps: 200 MB, as for scikit-learn's `SVC`."""
LARGEST = 1e280
"""Values of K beyond this could overflow when they are added up."""
NEAR = 1000
"""Up to this, gamma·‖x‖² is rounded by less than a score is allowed."""
FAINTEST = 1e-300


class Kernel(NamedTuple):
    name: str = "rbf"
    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0

    def formula(self, digits: int = 4) -> str:
        """K(xᵢ, x), with its options filled in."""
        gamma = "" if self.gamma == 1 else f"{num(self.gamma, digits)}·"
        if self.name == "rbf":
            return f"exp(−{gamma}‖xᵢ − x‖²)"
        if self.name == "poly":
            power = str(self.degree).translate(SUPERSCRIPTS)
            constant = f" + {num(self.coef0, digits)}" if self.coef0 else ""
            return f"({gamma}xᵢ·x{constant}){power}"
        return "(xᵢ·x)"

    def between(self, A: Floats, B: Floats) -> Floats:
        """K for each row of A with each row of B, (a, b)."""
        return self.to(B)(A)

    def to(self, B: Floats) -> Callable[[Floats], Floats]:
        """The same for any A, with what depends on B alone done once."""
        if self.name != "rbf":
            return lambda A: self._of_products(A @ B.T)
        distances = _squared_distances_to(B, self.gamma)

        def bumps(A: Floats) -> Floats:
            values = distances(A)
            values *= -self.gamma
            return np.exp(values, out=values)

        return bumps

    @np.errstate(all="ignore")
    def is_finite_on(self, X: Floats) -> bool:
        """Whether sums of K between these points are safe from overflow."""
        return self.largest(X, X) < LARGEST

    @np.errstate(all="ignore")
    def largest(self, A: Floats, B: Floats) -> float:
        """No value of `between` is larger than this in size."""
        if self.name == "rbf":
            return 1.0
        a, b = (np.sqrt(np.einsum("ij,ij->i", X, X).max(initial=0)) for X in (A, B))
        return float(self._of_products(np.array([a * b]))[0])

    def _of_products(self, products: Floats) -> Floats:
        if self.name == "linear":
            return products
        products *= self.gamma
        products += self.coef0
        values = products.copy()
        for _ in range(self.degree - 1):  # Several times quicker than `**`.
            values *= products
        return values


def _squared_distances_to(B: Floats, gamma: float) -> Callable[[Floats], Floats]:
    """By one product of matrices, where that is quicker and loses no digit that K would keep."""

    def directly(A: Floats) -> Floats:
        if B.shape[1] > 2:
            return np.array([np.einsum("ij,ij->i", gaps, gaps) for gaps in (B - a for a in A)])
        squares = (A[:, :1] - B[:, 0]) ** 2
        if B.shape[1] == 2:
            squares += (A[:, 1:] - B[:, 1]) ** 2
        return squares

    if B.shape[1] <= 2 or not len(B):
        return directly
    centre = B.mean(axis=0)
    Q = B - centre
    q = np.einsum("ij,ij->i", Q, Q)

    def by_products(A: Floats) -> Floats:
        P = A - centre
        p = np.einsum("ij,ij->i", P, P)
        if not gamma * p.max(initial=0) < NEAR:
            return directly(A)
        squares: Floats = -2 * P @ Q.T
        squares += p[:, None]
        squares += q
        return np.maximum(squares, 0, out=squares)

    return by_products if gamma * q.max() < NEAR else directly


class Table:
    """K between the examples X and some points: a row an example, made when it is first needed."""

    def __init__(self, kernel: Kernel, X: Floats, points: Floats) -> None:
        self.kernel, self.X, self.points = kernel, X, points
        self._likeness = kernel.to(points)
        self._rows = np.empty((0, len(points)))
        self._places: dict[int, int] = {}
        self._room = min(len(X), KEPT // max(len(points), 1))

    def keep(self, examples: list[int]) -> bool:
        """Make these examples' rows, if there is room to keep them all."""
        new, used = [each for each in examples if each not in self._places], len(self._places)
        if used + len(new) > self._room:
            return False
        if used + len(new) > len(self._rows):
            grown = np.empty((min(2 * (used + len(new)) + 30, self._room), len(self.points)))
            grown[:used] = self._rows[:used]
            self._rows = grown
        if new:
            self._rows[used : used + len(new)] = self._likeness(self.X[new])
            self._places.update(zip(new, range(used, used + len(new)), strict=True))
        return True

    def sums(self, weights: Floats) -> Floats:
        """weights (k, n) @ the whole table, from the rows that are kept."""
        sums: Floats = weights[:, list(self._places)] @ self._rows[: len(self._places)]
        return sums


@dataclass(frozen=True, eq=False)
class KernelModel(Model):
    """z = Σ αᵢ·yᵢ·K(xᵢ, x) + b, over the examples X with labels y = ±1."""

    theta: Floats
    """(1, n + 1): each example's α, and then b."""
    X: Floats
    y: Floats
    kernel: Kernel
    table: Table | None = None
    """For the points that are scored again and again."""

    @property
    def alpha(self) -> Floats:
        return self.theta[0, :-1]

    @property
    def b(self) -> float:
        return float(self.theta[0, -1])

    def formula(self) -> str:
        """The score, with the kernel and b filled in."""
        bias = f" {'−' if self.b < 0 else '+'} {num(abs(self.b))}" if self.b else ""
        over = f"over the {count(len(self.support), 'row')} with α > 0"
        return f"z = Σ αᵢ·yᵢ·{self.kernel.formula()}{bias}, {over}"

    @cached_property
    def support(self) -> Ints:
        """The examples with α > 0, which are the only ones that a score depends on."""
        return np.flatnonzero(self.alpha)

    @np.errstate(all="ignore")
    def scores(self, X: Floats) -> Floats:
        """A score that is only the rounding error of its terms is 0."""
        points, support = X if X.ndim == 2 else X[None], self.support
        if not len(support):
            return np.full((*X.shape[:-1], 1), self.b)
        if self.kernel.name == "rbf":
            z, size = self._sums(np.array([self.alpha * self.y, self.alpha]), points)
            z = settle(z + self.b, 1024 * size)  # `exp` magnifies the error of a distance.
        else:
            z, examples = (
                self._sums((self.alpha * self.y)[None], points)[0] + self.b,
                self.X[support],
            )
            most = self.alpha.sum() * self.kernel.largest(examples, points)
            if len(near := np.flatnonzero(abs(z) < DOUBT * most)):
                unsigned = KernelModel(self.theta, abs(self.X), self.y, self.kernel)
                z[near] = settle(z[near], unsigned._sums(self.alpha[None], abs(points[near]))[0])
        return np.reshape(z if np.isfinite(z).all() else np.nan_to_num(z), (*X.shape[:-1], 1))

    def _sums(self, weights: Floats, points: Floats) -> Floats:
        """For weights (k, n), each point's weighted sums of K: (k, m)."""
        if self.table and points is self.table.points and self.table.keep(self.support.tolist()):
            return self.table.sums(weights)
        examples, weights = self.X[self.support], weights[:, self.support]
        sums, size = np.empty((len(weights), len(points))), max(256, BLOCK // len(examples))
        for start in range(0, len(points), size):
            block = slice(start, start + size)
            sums[:, block] = weights @ self.kernel.between(examples, points[block])
        return sums

    def _log_ratio(self, pro: Floats, con: Floats) -> Floats:
        """Far from the examples z is minute, but this still crosses 0 at a steady slope."""
        pro, con = pro + max(self.b, 0), con + max(-self.b, 0)
        return np.asarray(np.log(pro + FAINTEST) - np.log(con + FAINTEST))

    @np.errstate(all="ignore")
    def sides_at(self, X: Floats) -> Floats:
        if self.kernel.name != "rbf" or not len(self.support):
            return super().sides_at(X)
        by_class = self.alpha * np.array([self.y > 0, self.y < 0])
        return self._log_ratio(*self._sums(by_class, X))[:, None]

    @np.errstate(all="ignore")
    def sides(self, xs: Floats, ys: Floats) -> Floats | None:
        """Each kernel splits into factors across and up, so a grid is a product of matrices."""
        name, degree, gamma, coef0 = self.kernel
        (u, v), alpha, y = self.X[self.support].T, self.alpha[self.support], self.y[self.support]
        if name == "rbf":
            across = np.exp(-gamma * (u[:, None] - xs) ** 2) * alpha[:, None]
            up = np.exp(-gamma * (ys[:, None] - v) ** 2)
            return self._log_ratio(*(up[:, y == s] @ across[y == s] for s in (1, -1)))
        if name == "linear":
            degree, gamma, coef0 = 1, 1.0, 0.0
        U, V, across, up = (np.vander(t, degree + 1, True) for t in (gamma * u, gamma * v, xs, ys))
        weights = (V.T * (alpha * y)) @ U * _multinomial(degree, coef0)
        return np.asarray(np.nan_to_num(up @ weights @ across.T + self.b).clip(-1e300, 1e300))


def _multinomial(degree: int, c: float) -> Floats:
    """The factor of pⁱ·qʲ in (p + q + c) to this degree, at row i and column j."""
    factors = np.zeros((degree + 1, degree + 1))
    for i in range(degree + 1):
        for j in range(degree + 1 - i):
            factors[i, j] = comb(degree, i) * comb(degree - i, j) * c ** (degree - i - j)
    return factors
