"""The averaged perceptron: train as usual, but predict with the mean of all the weights held.

On noisy data the last weights are wherever the last mistake threw them. Their mean settles.
"""

import numpy as np

from perceptron.core.rule.perceptron import needs_update, update

Array = np.ndarray


def train(
    X: Array, Y: Array, w: Array, b: float, rate: float = 1, tie: str = "mistake", passes: int = 100
) -> tuple[Array, float]:
    """The mean of the weights held after each visit, whether it made an update or not."""
    w_sum, b_sum, visits = 0 * w, 0 * b, 0
    for _ in range(passes):
        updates = 0
        for x, y in zip(X, Y, strict=True):
            if needs_update(x @ w + b, y, tie):
                w, b = update(w, b, x, y, rate)
                updates += 1
            w_sum, b_sum, visits = w_sum + w, b_sum + b, visits + 1
        if updates == 0:
            break
    return w_sum / visits, b_sum / visits
