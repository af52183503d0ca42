"""A small map for each neuron: its output across the plane of the inputs."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.data.feature_maps import with_derived
from perceptron.core.data.problem import Problem
from perceptron.figures.axes2d.plot import window_around
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.neurons import network_of
from perceptron.figures.spread import spread_of
from perceptron.figures.subject import Subject

SHADES = 12
"""On each side of 0."""


@lru_cache(maxsize=16)
def ramp(low: str, high: str) -> tuple[str, ...]:
    """From one colour, through paper, to another."""
    tints = [round(80 * shade / SHADES) for shade in range(1, SHADES + 1)]
    return (*(f"{low}:{t}" for t in tints[::-1]), "paper", *(f"{high}:{t}" for t in tints))


class Ground(NamedTuple):
    """The square of inputs that every map covers."""

    centre: Floats
    axes: Floats
    """(inputs, 2): its two directions."""
    reach: float
    grid: Floats
    """What the network sees at the middle of each cell, from the top left, row by row."""

    def place(self, x: Floats) -> Floats:
        """Where a point is on a map, from −1 to 1 across and down."""
        at: Floats = (x[: len(self.centre)] - self.centre) @ self.axes / self.reach * (1, -1)
        return at


@lru_cache(maxsize=4)
def ground_of(problem: Problem, cells: int) -> Ground:
    if problem.inputs > 2:
        centre, directions, _, reach = spread_of(problem)
        axes = directions[:, :2]
    else:
        axes = np.eye(problem.inputs, 2)
        low, high = (bound[: problem.inputs] @ axes for bound in problem.bounds)
        x, y, *halves = window_around(low, high, 0.8 if len(problem.y) <= 8 else 0.1)
        centre, reach = axes @ (x, y), max(halves)
    ticks = (2 * np.arange(cells) + 1) / cells - 1
    across, up = np.meshgrid(ticks, -ticks)
    inputs = centre + reach * np.column_stack([across.ravel(), up.ravel()]) @ axes.T
    return Ground(centre, axes, reach, with_derived(inputs, problem.derived))


def shades(subject: Subject, ground: Ground) -> list[Ints]:
    """For each layer, (neurons, cells, cells) places in a `ramp`."""
    model, problem, cells = network_of(subject), subject.problem, round(len(ground.grid) ** 0.5)
    *hidden, last = (layer.outputs for layer in model.forward(ground.grid))
    if not model.curve.bounded:  # Each is shown against its own largest value.
        hidden = [values / np.maximum(values.max(axis=0), 1e-300) for values in hidden]
    if problem.kind == "binary":
        last = 2 * last - 1
    elif problem.kind == "numeric":
        last = (last - model.middle) / (2 * model.spread)
    return [
        (SHADES * values.T.clip(-1, 1) + (SHADES + 0.5)).astype(np.intp).reshape(-1, cells, cells)
        for values in (*hidden, last)
    ]


def colours(subject: Subject, place: int, *, last: bool) -> tuple[str, ...]:
    """A class has its own colour. Other numbers are coloured as weights are, from low to high."""
    if not last or subject.problem.kind == "numeric":
        return ramp("negative", "w")
    return ramp(class_colour(0), class_colour(place if subject.problem.kind == "layer" else 1))
