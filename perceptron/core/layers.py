"""How a layer's answers are tallied."""

import numpy as np

from perceptron.core.arrays import Ints


def confusion(actual: Ints, predicted: Ints, classes: int) -> Ints:
    """How many points of each class (a row) were taken for each class (a column)."""
    cells = np.bincount(actual * classes + predicted, minlength=classes**2)
    return cells.reshape(classes, classes)
