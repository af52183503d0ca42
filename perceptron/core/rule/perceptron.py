"""The perceptron rule: look at each example and, if it is a mistake, move the weights.

An example is a point x with a label y, which is +1 or -1. The neuron's score is z = w·x + b.
"""

import numpy as np

Array = np.ndarray


def needs_update(z: float, y: float, tie: str = "mistake") -> bool:
    """Is this example a mistake? Textbooks differ on a tie, a score of exactly 0."""
    if z == 0 and tie == "positive":
        return y < 0
    if z == 0 and tie == "negative":
        return y > 0
    return y * z <= 0


def update(w: Array, b: float, x: Array, y: float, rate: float) -> tuple[Array, float]:
    """Turn w toward x if y is +1, or away from it if y is -1, and move b the same way."""
    return w + rate * y * x, b + rate * y


def train(
    X: Array, Y: Array, w: Array, b: float, rate: float = 1, tie: str = "mistake", passes: int = 100
) -> tuple[Array, float]:
    """Go through the examples in order, until a whole pass needs no update."""
    for _ in range(passes):
        updates = 0
        for x, y in zip(X, Y, strict=True):
            z = x @ w + b
            if needs_update(z, y, tie):
                w, b = update(w, b, x, y, rate)
                updates += 1
        if updates == 0:
            break
    return w, b
