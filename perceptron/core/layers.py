"""Neurons together: one layer feeding another, and how a layer's answers are tallied."""

import numpy as np

from perceptron.core.activations import step
from perceptron.core.arrays import Floats, Ints
from perceptron.core.hyperplane import layer_scores

GATE_INPUTS = np.array([(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)])
XOR_NETWORK = (
    np.array([(1.0, 1.0, -0.5), (-1.0, -1.0, 1.5)]),  # OR and NAND
    np.array([(1.0, 1.0, -1.5)]),  # AND
)
"""A layer is a row a neuron, with the bias last."""


def feed_forward(X: Floats, layers: tuple[Floats, ...]) -> list[tuple[Floats, Floats]]:
    """Each layer's scores and step outputs, (n, k). The outputs are the next layer's inputs."""
    flow = []
    for theta in layers:
        z = layer_scores(X, theta)
        X = step(z)
        flow.append((z, X))
    return flow


def confusion(actual: Ints, predicted: Ints, classes: int) -> Ints:
    """How many points of each class (a row) were taken for each class (a column)."""
    cells = np.bincount(actual * classes + predicted, minlength=classes**2)
    return cells.reshape(classes, classes)
