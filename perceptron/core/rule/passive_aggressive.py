"""The passive-aggressive rule: do nothing if an example has y·z ≥ 1, or else just enough.

An example is a point x with a label y, which is +1 or -1. The neuron's score is z = w·x + b.
The weights that give the example y·z = 1 form a plane, and the update projects ours onto it.
"""

import numpy as np

Array = np.ndarray


def needs_update(z: float, y: float) -> bool:
    """Does this example fall short? One that has just been mended may, by a rounding error."""
    return y * z < 1 - 1e-9


def update(w: Array, b: float, x: Array, y: float, C: float, bias: bool) -> tuple[Array, float]:
    """The smallest step that makes y·z = 1, unless that takes a tau larger than C."""
    shortfall = 1 - y * (w @ x + b)
    squared_length = x @ x + (1 if bias else 0)  # The bias is the weight of an input that is 1.
    tau = min(C, shortfall / squared_length) if squared_length else 0.0
    return w + tau * y * x, b + tau * y if bias else b
