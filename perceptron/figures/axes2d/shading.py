"""The plane's background: which side, or which class, each place belongs to."""

import math

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import cut, length
from perceptron.core.hyperplane import fires
from perceptron.core.text.numerals import num, round_step
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import Pen

TINT = 14


def side_colour(positive: int, tint: int = TINT) -> str:
    return f"{class_colour(int(positive))}:{tint}"


def winner_colour(index: int, tint: int = TINT) -> str:
    return f"{class_colour(index)}:{tint + 4}"


def fill_sides(pen: Pen, plot: Plot, w: Floats, b: float, tie: str, tint: int = TINT) -> None:
    """The two sides of w·x + b = 0, on a plot that fills the pen's room."""
    w1, w2 = w.tolist()
    middle, across, down = w1 * plot.x + w2 * plot.y + b, w1 / plot.across, -w2 / plot.up
    slope = math.hypot(across, down)
    if abs(middle) < slope * (pen.width + pen.height):
        normal = across / slope, down / slope
        pen.halves(normal, middle / slope, side_colour(False, tint), side_colour(True, tint))
    else:
        pen.wash(side_colour(bool(fires(np.array(middle), tie)), tint))


def fill_bands(
    pen: Pen, plot: Plot, w: Floats, b: float, threshold: float = 0
) -> list[tuple[str, Floats]]:
    """Bands of equal steps in score, deeper away from the boundary. Returns labels for them."""
    corners, labels = plot.corners(), []
    z = corners @ w + b
    step = round_step(length(w) * max(plot.box.width, plot.box.height) / plot.across / 11)
    first, last = math.floor(z.min() / step), math.floor(z.max() / step)
    for band in range(first, min(last, first + 20) + 1):
        above, _ = cut(corners, w, b - band * step)
        strip, _ = cut(above, -w, (band + 1) * step - b)
        depth = band if band >= 0 else -band - 1
        pen.fill(plot.pixels(strip), side_colour(band >= 0, min(8 + 6 * depth, 44)), smooth=False)
        _, ends = cut(plot.corners(30), w, b - band * step)
        if band and len(ends):
            labels.append((f"z = {num(threshold + band * step)}", plot.pixels(ends[0])))
    return labels


def fill_winners(pen: Pen, plot: Plot, theta: Floats, tint: int = TINT) -> None:
    """Where each neuron of a layer scores highest. The first wins a tie, so it is painted last."""
    for index in reversed(range(len(theta))):
        region = plot.corners()
        for lead in theta[index] - theta:
            region, _ = cut(region, lead[:2], lead[2])
        pen.fill(plot.pixels(region), winner_colour(index, tint), smooth=False)
