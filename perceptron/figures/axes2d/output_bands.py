"""The colours of a network that predicts a number: deeper is higher."""

import math

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import round_step
from perceptron.figures.axes2d.shading import side_colour

LOWEST = side_colour(True, 4)
"""Below the first band."""


def bands(y: Floats) -> list[tuple[float, str]]:
    """Round outputs at equal steps over the range of the labels, and the colour above each."""
    low, high = (float(y.min()), float(y.max())) if len(y) else (0.0, 1.0)
    step = round_step(max(high - low, 1e-9 * abs(high), 1e-100) / 7)
    levels = (step * np.arange(math.ceil(low / step), high / step + 0.5)).tolist()
    return [(level, side_colour(True, 9 + 5 * band)) for band, level in enumerate(levels)]
