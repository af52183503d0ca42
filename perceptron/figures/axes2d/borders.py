"""The straight borders between classes, where the largest score wins."""

from itertools import combinations

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import cut
from perceptron.figures.axes2d.plot import Plot


def borders(plot: Plot, theta: Floats) -> list[Floats]:
    """Where two classes score the same and no other scores more, as pairs of pixels."""
    found, corners = [], plot.corners()
    for first, second in combinations(range(len(theta)), 2):
        lead = theta[first] - theta[second]
        ends = cut(corners, lead[:2], lead[2])[1][:2] if lead[:2].any() else corners[:0]
        if len(ends) < 2:
            continue
        others = np.delete(theta, (first, second), axis=0) - theta[first]
        low, high = 0.0, 1.0  # the part of the line that is left
        for here, there in (others[:, :2] @ ends.T + others[:, 2:]).tolist():
            if here > 0 and there > 0:
                high = -1.0
            elif here > 0:
                low = max(low, here / (here - there))
            elif there > 0:
                high = min(high, here / (here - there))
        if low < high:
            found.append(plot.pixels(ends[0] + np.outer([low, high], ends[1] - ends[0])))
    return found
