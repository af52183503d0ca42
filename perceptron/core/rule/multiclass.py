"""The multiclass rule: each class has weights of its own, and the largest score wins.

An example is a point x with a class y, counted from 0. Class c has the weights w[c] and the bias
b[c], so the scores are z = w @ x + b, one a class.
"""

import numpy as np

Array = np.ndarray


def winner(z: Array) -> int:
    """The class with the largest score. On a tie, the first."""
    return int(np.argmax(z))


def needs_update(z: Array, y: int) -> bool:
    """Is this example a mistake?"""
    return winner(z) != y


def update(w: Array, b: Array, x: Array, y: int, guess: int, rate: float) -> tuple[Array, Array]:
    """Turn the true class toward x, and the class that wrongly won away from it."""
    w, b = w.copy(), b.copy()
    w[y], b[y] = w[y] + rate * x, b[y] + rate
    w[guess], b[guess] = w[guess] - rate * x, b[guess] - rate
    return w, b


def train(
    X: Array, Y: Array, w: Array, b: Array, rate: float = 1, passes: int = 100
) -> tuple[Array, Array]:
    """Go through the examples in order, until a whole pass needs no update."""
    for _ in range(passes):
        updates = 0
        for x, y in zip(X, Y, strict=True):
            z = w @ x + b
            if needs_update(z, y):
                w, b = update(w, b, x, y, winner(z), rate)
                updates += 1
        if updates == 0:
            break
    return w, b
