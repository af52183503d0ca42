"""The built-in data sets, for use outside the page."""

from dataclasses import dataclass, field

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.data.catalogue import CATALOGUE, Recipe
from perceptron.core.limits import MAX_ROWS
from perceptron.core.validation import Labels


@dataclass(frozen=True, eq=False)
class BuiltIn:
    """Points `X` (n, d) and labels `y` (n,), with their names."""

    title: str
    X: Floats = field(repr=False)
    y: Labels = field(repr=False)
    """Each row's index into `class_names` or, where there are none, a number to predict."""
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    label_name: str
    about: str
    """Where the data comes from."""


def load(
    name: str, *, n: int = 200, seed: int = 1, gap: float = 1.0, noise: float = 0.15
) -> BuiltIn:
    """The set that a link calls `data=name`, with all its features and classes.

    The options shape the generated sets, as they do in a link.

    >>> load("xor").y
    array([0, 1, 1, 0])
    """
    validation.choice("name", name, [known for known in CATALOGUE if known != "blank"])
    if validation.whole("n", n, least=2) > MAX_ROWS:
        raise ValueError(f"n must be at most {MAX_ROWS:,}, not {n:,}")
    recipe = Recipe(
        int(n),
        validation.whole("seed", seed),
        validation.number("gap", gap),
        validation.number("noise", noise),
    )
    entry = CATALOGUE[name]
    data = entry.make(recipe)
    X, y = np.ascontiguousarray(data.X), data.y.astype(int if data.class_names else float)
    names = data.feature_names, data.class_names, data.label_name
    return BuiltIn(entry.title, X, y, *names, entry.about)
