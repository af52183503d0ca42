"""Naming the boundary and its two sides, on stretches of it that the points leave clear."""

from functools import lru_cache

import numpy as np

from perceptron.core.data.problem import Problem
from perceptron.core.geometry import cut
from perceptron.figures.axes2d.boundary import Boundary
from perceptron.figures.axes2d.plot import Plot
from perceptron.figures.drawing.marks import sample
from perceptron.figures.drawing.palette import class_colour
from perceptron.figures.drawing.pen import Pen
from perceptron.figures.subject import Subject

CELL = 50
"""Pixels. The plot is divided into squares, each with points or without."""


def label_line(
    pen: Pen,
    subject: Subject,
    line: Boundary,
) -> None:
    if not len(line.ends):
        return
    problem, plot, normal = subject.problem, line.plot, line.normal
    _, inner = cut(plot.corners(60 if pen.small else 100), line.w, line.b)
    (x0, y0), (x1, y1) = (plot.pixels(inner[:2]) if len(inner) else line.ends[:2]).tolist()
    shares = (0, 1, 0.2, 0.8, 0.4, 0.6) if len(inner) else (0.5,)
    places = [(x0 + share * (x1 - x0), y0 + share * (y1 - y0)) for share in shares]
    busy = _occupied(problem, plot) if problem.width <= 2 else frozenset()
    (tail_x, tail_y), (nx, ny) = line.tail_pixel.tolist(), normal.tolist()

    def crowding(place: tuple[float, float], sides: tuple[int, ...]) -> int:
        x, y = place
        cells = [
            ((x + side * 55 * nx + dx) // CELL, (y + side * 22 * ny) // CELL)
            for side in sides
            for dx in (-35, 0, 35)
        ]
        return len(busy.intersection(cells)) + (3 if abs(x - tail_x) + abs(y - tail_y) < 110 else 0)

    if problem.kind == "binary" and len(inner) and not pen.small:
        at = min(places, key=lambda place: crowding(place, (-1, 1)))
        places.remove(at)
        for index, side in enumerate((-1, 1)):
            text = f"z {'<>'[index]} 0: {problem.class_names[index]}"
            pen.tag(text, at, side * normal, class_colour(index), 14, gap=10, strict=True)
    at, side = min(((p, s) for p in places for s in (-1, 1)), key=lambda e: crowding(e[0], e[1:]))
    name = subject.boundary_name
    pen.tag(name, at, side * normal, size=14)


@lru_cache(maxsize=2)
def _occupied(problem: Problem, plot: Plot) -> frozenset[tuple[float, ...]]:
    points = problem.X[sample(len(problem.y), 300)] @ np.eye(problem.width, 2)
    return frozenset(map(tuple, (plot.pixels(points) // CELL).tolist()))
