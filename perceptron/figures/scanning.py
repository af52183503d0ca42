"""A drawing as one more example: placed, sized and inked as the data's own pictures are.

A neuron has a weight for each place, so it would not know a digit that was small, or off to a side.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.figures.drawing.marks import sample
from perceptron.figures.ink import darkness, tones_of
from perceptron.figures.look import LIFTED, PAD_CELLS

DOTS = 96
"""A drawing is taken as this many dots, evenly spaced along its strokes."""
MOST_WIDENED, MOST_NARROWED = 1.25, 2.5
"""How far a drawing's proportions may change, so that a 1 stays a line and a dash stays a dash."""


class Hand(NamedTuple):
    """What is usual in some pictures, in shares of their side or their area."""

    middle: Floats
    size: Floats
    """The width and height of the ink."""
    ink: float


def segments(sketch: tuple[int, ...]) -> Floats:
    """The straight pieces (m, 2, 2) of a drawing, in shares of the pad's width and height."""
    pairs = [pair for pair in pairwise(sketch) if LIFTED not in pair]
    return places_of(np.array(pairs, dtype=float).reshape(-1, 2))


def places_of(cells: Floats) -> Floats:
    return (np.stack([cells % PAD_CELLS, cells // PAD_CELLS], axis=-1) + 0.5) / PAD_CELLS


@lru_cache(maxsize=2)
def scanned(problem: Problem, sketch: tuple[int, ...]) -> Floats | None:
    """The drawing as the neuron sees it, or None if it has no stroke."""
    strokes, side, hand = segments(sketch), problem.side, _hand_of(problem)
    lengths = np.hypot(*(strokes[:, 1] - strokes[:, 0]).T)
    if not lengths.any():
        return None
    ends = lengths.cumsum()
    along = (np.arange(DOTS) + 0.5) / DOTS * ends[-1]
    piece = ends.searchsorted(along)
    back = ((ends[piece] - along) / lengths[piece])[:, None]
    dots = back * strokes[piece, 0] + (1 - back) * strokes[piece, 1]

    # The middle of a stroke stops short of the ink's edge by half the stroke's width.
    room = hand.size - 0.14 * hand.size.max()
    across, down = np.maximum(room, 0.05) / np.maximum(np.ptp(dots, axis=0), 1e-9)
    dots *= min(across, MOST_WIDENED * down), min(down, MOST_NARROWED * across)
    dots += hand.middle - (dots[:, 0].mean(), (dots[:, 1].min() + dots[:, 1].max()) / 2)

    fine = -(-32 // side)  # Each pixel is the mean of this many by this many specks.
    places = (np.arange(fine * side) + 0.5) / (fine * side)
    dx, dy = ((places - dots[:, axis, None]) ** 2 for axis in (0, 1))
    distance = (dy[:, :, None] + dx[:, None, :]).min(axis=0)
    usual = np.sort(distance, axis=None)[int(hand.ink * (distance.size - 1))]
    inked = distance <= min(usual, (0.17 * hand.size.max()) ** 2)
    shares = inked.reshape(side, fine, side, fine).mean(axis=(1, 3)).ravel()
    paper, ink = tones_of(problem)
    x: Floats = (paper + shares * (ink - paper) - problem.scaler.shift) / problem.scaler.spread
    return x


@lru_cache(maxsize=2)
def _hand_of(problem: Problem) -> Hand:
    side = problem.side
    pictures = darkness(problem, problem.X[sample(len(problem.y), 200)])
    if not pictures.any():
        return Hand(np.full(2, 0.5), np.full(2, 0.8), 0.2)
    pictures = pictures.reshape(-1, side, side)
    places = (np.arange(side) + 0.5) / side
    middle = [pictures.sum(axis=(0, axis)) @ places / pictures.sum() for axis in (1, 2)]
    size = [pictures.max(axis=axis).mean() for axis in (1, 2)]
    return Hand(np.array(middle), np.array(size) * 1.08, float(pictures.mean()))
