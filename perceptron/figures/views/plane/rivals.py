"""Other boundaries on the plane, each in its own colour and with its name."""

from functools import lru_cache, partial

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import LinearModel
from perceptron.core.text.phrases import listed
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.contours import Contours
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.comparison import Rival
from perceptron.figures.drawing.labels import text_width
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.views.plane.curved_boundary import ahead, sides

PLACES = (0.85, 0.25, 0.6)
"""How far along its line each one's name goes."""


def notes_on(rivals: tuple[Rival, ...], problem: Problem) -> list[str]:
    if problem.kind == "numeric" or problem.inputs > 2:
        return ["Pinned runs have no line in this picture: compare them in the chart."]
    absent = [rival.name.partition(":")[0] for rival in rivals if not rival.comparable]
    why = "other features or units than these axes"
    return [f"No line for {listed(absent, 'or')}, with {why}."] if absent else []


def draw(pen: Pen, rivals: tuple[Rival, ...], problem: Problem, plot: Plot) -> None:
    for rival, place in zip(rivals, PLACES, strict=False):
        if not _fits(rival, problem):
            continue
        model, theirs = rival.model, rival.problem
        if isinstance(model, LinearModel) and theirs.width == theirs.inputs and theirs.neurons == 1:
            theta = problem.scaler.scaled_weights(theirs.scaler.original_weights(model.theta))[0]
            w, b = np.append(theta[:-1], 0.0)[:2], theta[-1] - model.threshold
            _draw_line(pen, Boundary.on(plot, w, b, np.zeros(2)), rival, place)
            continue
        pieces = [c.stroke(pen, 0, rival.colour, 2.5) for c in _contours(rival, problem, plot)]
        curve = np.concatenate(pieces)
        curve = curve[abs(curve - plot.box.centre).max(axis=1) < 0.45 * plot.box.height]
        if len(curve):
            _write_name(pen, rival, curve[int(place * len(curve))], np.array([1.0, -1.0]))


def _draw_line(pen: Pen, line: Boundary, rival: Rival, place: float) -> None:
    if len(line.ends):
        pen.line(line.ends, rival.colour, 2.5)
        at = (1 - place) * line.ends[0] + place * line.ends[1]
        _write_name(pen, rival, at, line.normal)


def _write_name(pen: Pen, rival: Rival, at: Floats, heading: Floats) -> None:
    """Where the whole would cover the points, as far as its first comma."""
    first, comma, _ = rival.name.partition(", ")
    long = comma and text_width(rival.name, 15, True) > 0.4 * pen.room.width
    pen.tag(f"{first}, …" if long else rival.name, at, heading, rival.colour)


def _fits(rival: Rival, problem: Problem) -> bool:
    return rival.comparable and problem.inputs <= 2 and problem.kind != "numeric"


@lru_cache(maxsize=4)
def _contours(rival: Rival, problem: Problem, plot: Plot) -> list[Contours]:
    """Where its one score changes the class or, of several, where each stops being the largest."""
    model, theirs = rival.model, rival.problem

    def as_seen(grid: Floats) -> Floats:
        inputs = problem.scaler.undo(grid[:, : problem.inputs])
        return (inputs - theirs.scaler.shift) / theirs.scaler.spread

    def lead(neuron: int, grid: Floats) -> Floats:
        return (sides if theirs.neurons == 1 else ahead)(theirs, model, neuron, as_seen(grid))

    return [Contours(plot, partial(lead, neuron)) for neuron in range(theirs.neurons)]
