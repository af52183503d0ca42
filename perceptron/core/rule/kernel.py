"""The kernel rule: the perceptron rule with counts of updates in place of weights.

From zero, the perceptron's w is a sum of the examples that it updated on, w = Σ αᵢ·yᵢ·xᵢ, where αᵢ
counts the updates on example i. So its score needs only dot products: z = Σ αᵢ·yᵢ·(xᵢ·x) + b.
Put another measure of likeness K(xᵢ, x), a kernel, in their place, and the boundary can curve.
"""

from collections.abc import Callable

import numpy as np

from perceptron.core.rule.perceptron import needs_update

Array = np.ndarray


def linear(X: Array, x: Array) -> Array:
    """The dot product of x with each row of X, which gives the plain perceptron rule."""
    return np.asarray(X @ x)


def poly(X: Array, x: Array, degree: int, gamma: float, coef0: float) -> Array:
    """The same as a dot product of many features: the powers of the inputs, up to the degree."""
    return np.asarray((gamma * (X @ x) + coef0) ** degree)


def rbf(X: Array, x: Array, gamma: float) -> Array:
    """A bump around each row of X: 1 at the row itself, and narrower for a larger gamma."""
    return np.asarray(np.exp(-gamma * ((X - x) ** 2).sum(axis=1)))


def update(alpha: Array, b: float, i: int, y: float) -> tuple[Array, float]:
    """Count one more update on example i, and move b as the perceptron rule does."""
    alpha = alpha.copy()
    alpha[i] += 1
    return alpha, b + y


def train(
    X: Array, Y: Array, K: Callable[[Array, Array], Array], tie: str = "mistake", passes: int = 100
) -> tuple[Array, float]:
    """Go through the examples in order, until a whole pass needs no update."""
    alpha, b = np.zeros(len(X)), 0.0
    for _ in range(passes):
        updates = 0
        for i, (x, y) in enumerate(zip(X, Y, strict=True)):
            z = (alpha * Y) @ K(X, x) + b
            if needs_update(z, y, tie):
                alpha, b = update(alpha, b, i, y)
                updates += 1
        if updates == 0:
            break
    return alpha, b
