"""The plane on axes with different scales, for features such as age and income.

The view draws only on equal axes, so it is given the second feature multiplied up to suit them.
"""

from dataclasses import replace

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.figures.axes2d.plot import Window, window_around
from perceptron.figures.subject import Subject

SLIVER = 20
"""On equal axes, features whose ranges differ by this factor can't be read."""


def suits(subject: Subject) -> bool:
    return bool(subject.model.weight_fields) and subject.problem.width == 2


def advice(subject: Subject) -> list[str]:
    """What to say on equal axes that squeeze the points into a sliver."""
    low, high = subject.problem.bounds
    if suits(subject) and 0 < SLIVER * (high - low).min() < (high - low).max():
        return ["The features differ in scale: standardise them, or pass equal=False."]
    return []


def window_on(points: Floats) -> Window:
    """A window with a margin of its own for each axis."""
    (x, _, across, _), (y, _, up, _) = (
        window_around(np.full(2, values.min()), np.full(2, values.max())) for values in points.T
    )
    return x, y, across, up


def stretched(subject: Subject, by: float) -> Subject:
    """The same scores with the second feature multiplied, and no lengths or angles measured."""
    x, y, across, up = subject.look.window
    problem, model, focus = subject.problem, subject.model, subject.focus
    weights = {name: getattr(model, name) for name in model.weight_fields}
    return Subject(
        replace(problem, X=problem.X * (1, by)),
        replace(model, **{name: w / (1, by, 1) for name, w in weights.items() if w is not None}),
        replace(
            subject.look,
            window=(x, y * by, across, up * by),
            selected=-1 if focus is None or focus.index is None else focus.index,
            margin=False,
            measure=False,
        ),
        destination=subject,  # Rounding must not change which points are mistakes or ties.
    )
