"""A problem's first two features, or one of its images, as a picture the size of a stamp."""

import math
from functools import lru_cache
from urllib.parse import quote

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.figures.drawing.marks import sample
from perceptron.figures.drawing.palette import LIGHT, class_colour
from perceptron.lab.markup import Node, element

MOST_POINTS = 70


@lru_cache(maxsize=1)
def thumbnail(problem: Problem) -> Node:
    """Classes take turns at being squares and dots, as well as differing in colour."""
    if problem.side and len(problem.y):
        x = problem.scaler.undo(problem.X[min(3, len(problem.y) - 1)])
        return stamp((x - x.min()) / (x.max() - x.min() or 1))
    shown = sample(len(problem.y), MOST_POINTS)
    X = problem.X[shown, :2] @ np.eye(min(problem.width, 2), 2)
    low, high = X.min(axis=0, initial=np.inf), X.max(axis=0, initial=-np.inf)
    places = (
        32 + (X - (low + high) / 2) / np.where(high > low, high - low, 1) * (44, -44)
        if len(X)
        else X
    )
    paths = []
    for index in np.flatnonzero(np.bincount(problem.classes[shown])).tolist():
        dots = "".join(f"M{x:.0f} {y:.0f}h0" for x, y in places[problem.classes[shown] == index])
        colour = LIGHT["ink" if problem.kind == "numeric" else class_colour(index)]
        shape = "round" if index % 2 or problem.kind == "numeric" else "square"
        paths.append(f"<path d='{dots}' stroke='{colour}' stroke-linecap='{shape}'/>")
    size = 9 if len(shown) < 10 else 5 if len(shown) < 30 else 3
    return _picture(paths, 64, size)


def stamp(darkness: Floats) -> Node:
    """A square picture, from the ink in each of its pixels."""
    side = math.isqrt(len(darkness))
    paths = [
        f"<path d='M{i % side} {i // side}.5h1' stroke='{LIGHT['ink']}' opacity='{ink:.1f}'/>"
        for i, ink in enumerate(darkness.tolist())
        if ink > 0.05
    ]
    return _picture(paths, side, 1)


def _picture(paths: list[str], side: int, stroke: int) -> Node:
    size = f"viewBox='0 0 {side} {side}' stroke-width='{stroke}'"
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' {size}>"
    source = quote("".join([svg, *paths, "</svg>"]), safe=" '=/:")
    return element("img", src=f"data:image/svg+xml,{source}", alt="", class_="thumbnail")
