"""Adaline: fit the score itself to the target, and only afterwards compare it with a threshold.

An example is a point x with a target t. The neuron's score is z = w·x + b. With targets of ±1 the
threshold is 0, and with targets of 0 and 1 it is ½. Each update goes down the slope of ½(t - z)²,
so even an example that is right moves the weights.
"""

import numpy as np

Array = np.ndarray


def train(
    X: Array, T: Array, w: Array, b: float, rate: float, passes: int, batch: bool = False
) -> tuple[Array, float]:
    """Step after each example or, in a batch, once a pass by the mean of their steps."""
    for _ in range(passes):
        if batch:
            errors = T - (X @ w + b)
            w, b = w + rate * errors @ X / len(X), b + rate * errors.mean()
        else:
            for x, t in zip(X, T, strict=True):
                error = t - (x @ w + b)
                w, b = w + rate * error * x, b + rate * error
    return w, b


def least_squares(X: Array, T: Array, bias: bool = True) -> tuple[Array, float]:
    """Where it is heading: the w and b with the least sum of (t - z)², found in one step."""
    # With a bias, the best fit passes through the mean of the examples.
    x_mean, t_mean = (X.mean(axis=0), T.mean()) if bias else (np.zeros(X.shape[1]), 0.0)
    w = np.linalg.lstsq(X - x_mean, T - t_mean, rcond=None)[0]
    return w, float(t_mean - w @ x_mean)
