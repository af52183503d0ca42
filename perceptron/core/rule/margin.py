"""The margin rule: being right is not enough. An example must be right by a margin.

An example is a point x with a label y, which is +1 or -1. The neuron's score is z = w·x + b.
The margin is a score, so the band that it keeps clear reaches margin/‖w‖ to each side.
"""

import numpy as np

Array = np.ndarray


def needs_update(z: float, y: float, margin: float) -> bool:
    """Is this example wrong, or right but too close?"""
    return y * z <= margin


def update(w: Array, b: float, x: Array, y: float, rate: float) -> tuple[Array, float]:
    """The perceptron's own step."""
    return w + rate * y * x, b + rate * y
