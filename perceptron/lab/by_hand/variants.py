"""A student's own numbers for a scene, from their identifier.

Work is marked by making its variant again, perhaps under a later release. So nothing here may
ever change what it returns, and it has its own perceptron, in whole numbers, to measure with.
"""

import unicodedata
import zlib
from collections.abc import Callable
from functools import lru_cache
from operator import mul

import numpy as np

from perceptron.core import randomness
from perceptron.core.data.dataset import Dataset
from perceptron.lab.state.derived import dataset_of, problem_of
from perceptron.lab.state.scene import Scene

Points = tuple[tuple[int, ...], ...]

GENERATED = ("blobs", "circles", "moons", "quadrants", "spirals", "blobs3", "target")
"""Sets that vary by their seed. Adding an older set would change its variants."""
MOST_POINTS, MOST_FEATURES, MOST_UPDATES = 12, 4, 60
GRIDS = 1, 2, 4, 10, 20, 100
"""Coordinates are multiples of one over the first of these that fits them all."""
OFFERS, MOVES = 60, 3
"""For each point: the most new places to offer, and how many taken are enough."""
FINE = 600
"""The measuring perceptron holds weights to one part in this many of the rate."""
CYCLES, TOO_LONG = -1, -2


def who_is(identifier: str) -> str:
    """An identifier in the form that is compared: without case or spacing."""
    return "".join(unicodedata.normalize("NFKC", identifier).casefold().split())


def seed_of(identifier: str) -> int:
    return zlib.crc32(who_is(identifier).encode(errors="replace"))


@lru_cache(maxsize=8)
def variant(scene: Scene, identifier: str) -> Scene:
    """The scene with other points, or as it is if it has no variants or there is no identifier.

    The points of a small table move one at a time, and a move is kept if the perceptron then needs
    as many updates as it did, or a few more. Labels, weights and the rule stay as they are.
    """
    if not identifier.strip() or why_no_variants(scene):
        return scene
    if _is_generated(scene):
        return scene.having(seed=seed_of(identifier))
    problem, (points, grid) = problem_of(scene), _on_a_grid(scene)
    updates_on = _counter(scene, grid)
    usual = updates_on(points)
    most = usual + max(2, usual // 4) if usual > 0 else usual
    low, high = min(map(min, points)) - 2 * grid, max(map(max, points)) + 2 * grid
    draws = randomness.uniform(seed_of(identifier), OFFERS * problem.X.size, stream=23)
    places = (low + np.floor(draws * (high - low + 1))).reshape(-1, problem.width).tolist()
    moves = 0
    for offer, place in enumerate(places):
        index, point = offer % len(points), tuple(map(int, place))
        moved = (*points[:index], point, *points[index + 1 :])
        if point not in points and usual <= updates_on(moved) <= most:
            points, moves = moved, moves + 1
        if moves == MOVES * len(points):
            break
    X, y = np.array(points) / grid, problem.classes.astype(float)
    table = Dataset(X, y, problem.feature_names, problem.class_names, problem.label_name)
    selected = problem.index_of(scene.selected)
    scene = scene.having(own=table, edits=(), features=(), positive=1, negative=Scene.negative)
    scene = scene.having(selected=-1 if selected is None else selected, units=1.0)
    return scene.having(data=Scene.data, window=(), region=(), stretch=1.0, anchor=())


def why_no_variants(scene: Scene) -> str:
    """Why every student would get the same numbers, if they would."""
    if _is_generated(scene):
        return ""
    problem, same = problem_of(scene), "Every student gets the same numbers here: variants need"
    if problem.kind != "binary" or scene.hidden or not dataset_of(scene).class_names:
        return f"{same} one neuron and two classes, or unedited generated data."
    if not (2 <= len(problem.y) <= MOST_POINTS and problem.width <= MOST_FEATURES):
        return f"{same} 2 to {MOST_POINTS} points with up to {MOST_FEATURES} features."
    if scene.scale or scene.test or scene.derived != "none":
        return f"{same} points with no standardising, test set or derived features."
    points, grid = _on_a_grid(scene)
    if not points:
        return f"{same} coordinates below 1,000 with at most two decimals."
    if _counter(scene, grid)(points) == TOO_LONG:
        return f"{same} a perceptron run that ends or repeats within {MOST_UPDATES} updates."
    return ""


def _is_generated(scene: Scene) -> bool:
    return not (scene.own or scene.edits) and scene.data in GENERATED


def _on_a_grid(scene: Scene) -> tuple[Points, int]:
    """The points in whole numbers and what those are to be divided by, or no points."""
    X = problem_of(scene).X
    for grid in GRIDS:
        if abs(X).max() < 1000 and abs(X * grid - np.round(X * grid)).max() < 1e-9:
            return tuple(tuple(round(v * grid) for v in x) for x in X.tolist()), grid
    return (), 1


def _counter(scene: Scene, grid: int) -> Callable[[Points], int]:
    """What counts the perceptron's updates on any points, under the scene's conventions."""
    labels = [int(y) for y in problem_of(scene).y.tolist()]
    unit = FINE * grid / scene.rate / (2 if scene.value("form") == "plus-minus" else 1)
    start = tuple(round(weight * unit) for weight in scene.w + scene.b)
    spared = {"positive": 1, "negative": -1}.get(scene.value("tie"))

    def updates_on(points: Points) -> int:
        inputs = [(*x, grid * scene.bias) for x in points]
        theta, row, quiet, seen = start, 0, 0, set[object]()
        while quiet < len(points):
            x, y = inputs[row], labels[row]
            lead = y * sum(map(mul, theta, x))
            row, quiet = (row + 1) % len(points), quiet + 1
            if lead < 0 or (lead == 0 and y != spared):
                theta = tuple([w + FINE * y * v for w, v in zip(theta, x, strict=True)])
                row, quiet = 0 if scene.order == "restart" else row, 0
                if (row, theta) in seen:
                    return CYCLES
                if len(seen) == MOST_UPDATES:
                    return TOO_LONG
                seen.add((row, theta))
        return len(seen)

    return updates_on
