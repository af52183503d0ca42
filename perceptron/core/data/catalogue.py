"""The built-in data sets. A new one is a function and a row of `CATALOGUE`.

Links name these sets, so the points of a released one never change.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from perceptron.core import randomness
from perceptron.core.arrays import Floats
from perceptron.core.data.dataset import Dataset

INPUTS = ("x₁", "x₂", "x₃")
CLASSES = ("class 0", "class 1")


class Recipe(NamedTuple):
    """What a generator may be asked for."""

    n: int
    seed: int
    gap: float
    noise: float
    d: int = 2
    """The dimensions of a hidden target."""


def table(
    rows: Sequence[Sequence[float]] | Floats,
    names: tuple[str, ...] = INPUTS[:2],
    classes: tuple[str, ...] = CLASSES,
    label: str = "label",
) -> Dataset:
    """A data set from rows that end in their label."""
    cells = np.array(rows, dtype=float).reshape(-1, len(names) + 1)
    return Dataset(cells[:, :-1], cells[:, -1], names, classes, label)


def admission(_: Recipe) -> Dataset:
    admitted = [(4, 2), (1, 3), (2.5, 3.5), (3, 0.5), (-0.5, 3.8), (2, 1.5), (4.5, -1), (0, 2.6)]
    refused = [(-3, 1), (-1, -2), (1, -1.5), (-2, -0.5), (-4, -2.5), (2.5, -2.8), (-1.5, 1.8)]
    refused += [(0.6, 0.2), (-3.5, 3)]
    rows = [(*x, 1) for x in admitted] + [(*x, 0) for x in refused]
    names = ("GRE above average", "grades above average")
    return table(rows, names, ("refused", "admitted"), "decision")


def football(_: Recipe) -> Dataset:
    dry = [(0, 5, 0), (0, 11, 1), (0, 2, 0), (0, 8, 1), (0, 6, 0), (0, 9, 1)]
    wet = [(1, 9, 0), (1, 4, 0), (1, 12, 0)]
    return table(dry + wet, ("raining", "players"), ("stays home", "plays"), "decision")


def gate(*outputs: int) -> Callable[[Recipe], Dataset]:
    """The logic gate with these outputs for the inputs 00, 01, 10 and 11."""
    return lambda _: table([(i // 2, i % 2, output) for i, output in enumerate(outputs)])


def five_rows(_: Recipe) -> Dataset:
    inputs = [(3, 5), (1, 4), (2, 6), (7, 3), (9, 1)]
    return table([(x1, x2, 2 * x1 + x2 + 3) for x1, x2 in inputs], classes=(), label="y")


def iris(_: Recipe) -> Dataset:
    lines = Path(__file__).with_name("iris.csv").read_text("utf-8").split()
    rows = [[float(cell) for cell in line.split(",")] for line in lines]
    names = ("sepal length (cm)", "sepal width (cm)", "petal length (cm)", "petal width (cm)")
    return table(rows, names, ("setosa", "versicolor", "virginica"), "species")


def digits(_: Recipe) -> Dataset:
    """Pictures of 8 by 8 pixels, row by row. A pixel's ink is from 0 to 16."""
    text = Path(__file__).with_name("digits.csv").read_text("utf-8")
    names = tuple(f"row {row}, column {column}" for row in range(1, 9) for column in range(1, 9))
    cells = np.fromstring(",".join(text.split()), dtype=np.intp, sep=",")
    return table(cells.astype(float), names, tuple("0123456789"), "digit")


def generated(shape: Callable[[Floats, Floats, Recipe], Floats]) -> Callable[[Recipe], Dataset]:
    """Points of alternating class, scattered by noise about a shape.

    `shape` places each point from its side (±1) and an angle. Rounding hides the last-digit
    differences between one machine's sine and another's.
    """

    def generate(recipe: Recipe) -> Dataset:
        y = np.arange(recipe.n) % 2.0
        angle = 2 * np.pi * randomness.uniform(recipe.seed, recipe.n)
        X = shape(2 * y - 1, angle, recipe)
        jitter = randomness.normal(recipe.seed, X.size, stream=1).reshape(X.shape)
        points = np.round(X + recipe.noise * jitter, 3)
        return table(np.column_stack([points, y]), INPUTS[: X.shape[1]])

    return generate


def blobs(*direction: float) -> Callable[[Floats, Floats, Recipe], Floats]:
    """Two round clouds on either side of the origin, with `gap` between their edges."""
    unit = np.array(direction)

    def shape(side: Floats, _: Floats, recipe: Recipe) -> Floats:
        cloud = randomness.normal(recipe.seed, len(side) * len(unit), stream=2).reshape(
            -1, len(unit)
        )
        reach = np.sqrt((cloud**2).sum(axis=1, keepdims=True))
        cloud *= 1.6 * np.tanh(reach / 2) / reach
        return np.outer(side * (1.6 + recipe.gap / 2), unit) + cloud

    return shape


def circles(side: Floats, angle: Floats, recipe: Recipe) -> Floats:
    radius = np.where(side > 0, 1.1 + recipe.gap, 0.7)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def moons(side: Floats, angle: Floats, recipe: Recipe) -> Floats:
    across, up = 2 * np.cos(angle / 2) - 1, 2 * np.sin(angle / 2) - 1 + recipe.gap / 2
    return np.column_stack([side * across, side * up])


def spirals(side: Floats, angle: Floats, recipe: Recipe) -> Floats:
    """Two arms of a turn and a quarter, with their points spread evenly along them."""
    along = np.sqrt(angle / (2 * np.pi))
    radius, turn = side * (0.3 + (2 + recipe.gap) * along), 2.5 * np.pi * along
    return np.column_stack([radius * np.cos(turn), radius * np.sin(turn)])


def quadrants(side: Floats, angle: Floats, recipe: Recipe) -> Floats:
    """XOR as four squares with `gap` between them. Class 1 is where the signs differ."""
    draws = randomness.uniform(recipe.seed, 2 * len(side), stream=2).reshape(2, -1)
    x1, x2 = recipe.gap / 2 + 2.5 * draws
    across = np.where(angle < np.pi, 1.0, -1.0)
    return np.column_stack([across * x1, -side * across * x2])


def target(recipe: Recipe) -> Dataset:
    from perceptron.core.data import hidden_target  # Downloaded on demand.

    return hidden_target.generate(recipe)


class Entry(NamedTuple):
    title: str
    make: Callable[[Recipe], Dataset]
    about: str
    opens: str
    """The settings that it opens with, written as in a link."""
    seeded: bool = False
    stamp: str = ""
    """For a large set of pictures, which is downloaded only when it is chosen: one of them, with
    a hexadecimal digit for each pixel."""


INVENTED = "Invented data."
GENERATED = "Invented data, generated from a seed."
TRUTH = "A truth table."
FISHER = "Measured by Edgar Anderson, published by R. A. Fisher (1936); scikit-learn's copy."
UCI = "E. Alpaydin and C. Kaynak (1998), from UCI under CC BY 4.0."

CATALOGUE = {
    "admission": Entry("College admission", admission, INVENTED, "w=1,2&b=-1"),
    "football": Entry(
        "Football",
        football,
        INVENTED,
        "w=-30,1&b=-7&window=0.5,7,3,6.2&region=-14,1.1,21,0.9&stretch=0.06",
    ),
    "and": Entry("AND", gate(0, 0, 0, 1), TRUTH, "w=0.3,0.8&b=-0.55"),
    "or": Entry("OR", gate(0, 1, 1, 1), TRUTH, "w=0.3,0.8&b=-0.55"),
    "nand": Entry("NAND", gate(1, 1, 1, 0), TRUTH, "w=0.3,0.8&b=-0.55"),
    "xor": Entry("XOR", gate(0, 1, 1, 0), TRUTH, "w=0.3,0.8&b=-0.55"),
    "blobs": Entry("Blobs", generated(blobs(0.8, 0.6)), GENERATED, "w=-0.5,1.5&b=0.5", True),
    "circles": Entry("Circles", generated(circles), GENERATED, "w=0.5,1&b=0", True),
    "moons": Entry("Moons", generated(moons), GENERATED, "w=0.5,1&b=0", True),
    "quadrants": Entry("Four quadrants", generated(quadrants), GENERATED, "w=0.5,1&b=0", True),
    "spirals": Entry("Spirals", generated(spirals), GENERATED, "w=0.5,1&b=0", True),
    "blobs3": Entry(
        "Blobs in 3D",
        generated(blobs(0.48, 0.36, 0.8)),
        GENERATED,
        "w=-1,0.5,1.5&b=0&view=space",
        True,
    ),
    "target": Entry(
        "A hidden target", target, GENERATED, "n=100&gap=0&noise=0&order=random-mistake", True
    ),
    "iris": Entry(
        "Iris",
        iris,
        FISHER,
        "features=2,3&positive=0&w=-0.6,1.2&b=0.6&anchor=2.5,0.75"
        "&region=-0.3,0.1,0.8,1.7&stretch=3",
    ),
    "species": Entry(
        "Iris, all three species",
        iris,
        FISHER,
        "layer=1&scale=1&test=33&rule=gradient&loss=log&batch=1&rate=0.3&passes=1000"
        "&view=network&speed=100",
    ),
    "digits": Entry(
        "Handwritten digits",
        digits,
        UCI,
        "layer=1&test=25&rule=multiclass&view=images&measure=0&speed=20",
        stamp="007fd10008d6f4000021d0000002fb1000001cc1000001a800845e90007dd900",
    ),
    "five": Entry(
        "Five rows, a number to predict",
        five_rows,
        INVENTED,
        "scale=1&rule=gradient&activation=identity&batch=1&rate=0.3&passes=5000&speed=100"
        "&w=1,1&b=0&panel=learn",
    ),
    "blank": Entry("Blank sheet", lambda _: table([]), "Add your own points.", "w=1,1&b=0"),
}
