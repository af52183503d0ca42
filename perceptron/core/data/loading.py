"""The built-in data sets, for use outside the page."""

from dataclasses import dataclass, field
from urllib.parse import parse_qsl

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.data.catalogue import CATALOGUE, Recipe
from perceptron.core.hyperplane import Hyperplane
from perceptron.core.limits import MAX_DIMENSIONS, MAX_ROWS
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
    target: Hyperplane | None = None
    """The true boundary, of the set that hides one."""


def load(
    name: str,
    *,
    n: int | None = None,
    seed: int = 1,
    gap: float | None = None,
    noise: float | None = None,
    d: int = 2,
) -> BuiltIn:
    """The set that a link calls `data=name`, with all its features and classes.

    The options shape the generated sets, as they do in a link, and have the same defaults.

    >>> load("xor").y
    array([0, 1, 1, 0])
    """
    validation.choice("name", name, [known for known in CATALOGUE if known != "blank"])
    entry = CATALOGUE[name]
    usual = {"n": "200", "gap": "1", "noise": "0.15"} | dict(parse_qsl(entry.opens))
    recipe = checked_recipe(
        int(usual["n"]) if n is None else n,
        seed,
        float(usual["gap"]) if gap is None else gap,
        float(usual["noise"]) if noise is None else noise,
        d,
    )
    data = entry.make(recipe)
    X, y = np.ascontiguousarray(data.X), data.y.astype(int if data.class_names else float)
    names = data.feature_names, data.class_names, data.label_name
    target = None if data.target is None else Hyperplane(data.target[:-1], data.target[-1])
    return BuiltIn(entry.title, X, y, *names, entry.about, target)


def checked_recipe(n: int, seed: int, gap: float, noise: float, d: int) -> Recipe:
    for name, value, most in (("n", n, MAX_ROWS), ("d", d, MAX_DIMENSIONS)):
        if validation.whole(name, value, least=2) > most:
            raise ValueError(f"{name} must be at most {most:,}, not {value:,}")
    shape = validation.number("gap", gap), validation.number("noise", noise)
    return Recipe(int(n), validation.whole("seed", seed), *shape, int(d))
