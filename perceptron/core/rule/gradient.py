"""Gradient descent: find which way the loss rises, and step the other way.

An example is a point x with a target t. The neuron's score is z = w·x + b, and `slope(z, t)` is
how fast the loss rises with z: for the output z and the loss ½(z - t)², it is z - t.
Each neuron of a layer has a row of w and an entry of b and of t. A lone neuron is a layer of one.
"""

from collections.abc import Callable

import numpy as np

Array = np.ndarray
Slope = Callable[[Array, Array], Array]


def gradient(w: Array, b: Array, x: Array, t: Array, slope: Slope) -> tuple[Array, Array]:
    """How fast one example's loss rises with each weight, and with the bias."""
    z = w.dot(x) + b
    delta = slope(z, t)
    # The chain rule: z rises by x for each unit of w, and by 1 for each unit of b.
    return delta[:, None] * x, delta


def update(w: Array, b: Array, dw: Array, db: Array, rate: float) -> tuple[Array, Array]:
    """The gradient (dw, db) points uphill, so go the other way."""
    return w - rate * dw, b - rate * db


def train(
    X: Array, T: Array, w: Array, b: Array, slope: Slope, rate: float, passes: int, batch: bool
) -> tuple[Array, Array]:
    """Step after each example or, in a batch, once a pass by the mean of their gradients."""
    examples = list(zip(X, T, strict=True))
    for _ in range(passes):
        if batch:
            dws, dbs = zip(*[gradient(w, b, x, t, slope) for x, t in examples], strict=True)
            w, b = update(w, b, np.mean(dws, axis=0), np.mean(dbs, axis=0), rate)
        else:
            for x, t in examples:
                dw, db = gradient(w, b, x, t, slope)
                w, b = update(w, b, dw, db, rate)
    return w, b
