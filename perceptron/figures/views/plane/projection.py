"""A problem laid on two axes: as it is where it has two inputs, projected where it has more."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.geometry import length
from perceptron.figures.axes2d.plot import Axis, Window, feature_axis, window_around
from perceptron.figures.spread import spread_of
from perceptron.figures.subject import Subject


class Flat(NamedTuple):
    """The point x is drawn at (x − centre) @ basis."""

    centre: Floats
    basis: Floats
    window: Window
    """The window that fits the data."""
    horizontal: Axis
    vertical: Axis | None
    projected: bool

    def place(self, X: Floats) -> Floats:
        if self.basis.shape == (2, 2):
            return X
        return (X - self.centre) @ self.basis

    def boundary(self, theta: Floats) -> tuple[Floats, float]:
        """One neuron's (w, b) on these axes."""
        w = theta[:-1]
        return w @ self.basis, float(theta[-1] + w @ self.centre)


def flatten(subject: Subject) -> Flat:
    if subject.problem.inputs > 2:
        return _projection(subject)
    return as_it_is(subject.problem, subject.look.bias)


def anchor_of(subject: Subject) -> Floats:
    """The arrow leaves the line at its nearest point to this place, if that is in view."""
    if subject.problem.inputs > 2 or not subject.look.bias:
        return np.zeros(2)
    x, y, half_width, half_height = flatten(subject).window
    origin_in_view = abs(x) <= half_width and abs(y) <= half_height
    return np.array(subject.look.anchor or ((0.0, 0.0) if origin_in_view else (x, y)))


@lru_cache(maxsize=2)
def as_it_is(problem: Problem, bias: bool) -> Flat:
    """Lay out a problem of one or two inputs, which needs no projection."""
    basis = np.eye(problem.width, 2)
    low, high = (bound @ basis for bound in problem.bounds)
    few = len(problem.y) <= 12
    near = length((low + high) / 2) < 4 * length(high - low)
    if not bias or (few and near):  # Exercises are drawn from the origin.
        low, high = np.minimum(low, 0), np.maximum(high, 0)
    tiny = few and length(high - low) < 3  # Leave room for arrows of whole steps.
    window = window_around(low, high, 1.6 if tiny else 0.7 if few else 0.2)
    vertical = feature_axis(problem, 1) if problem.inputs > 1 else None
    return Flat(np.zeros(problem.width), basis, window, feature_axis(problem, 0), vertical, False)


def _projection(subject: Subject) -> Flat:
    """Project the points along w, and along the data's widest direction at right angles to w.

    A hidden target's own w takes the place of the widest direction, so both are seen edge-on.
    """
    centre, directions, spreads, reach = spread_of(subject.problem)
    u = subject.w / subject.norm if subject.norm else directions[:, 0]
    across = np.linalg.qr(np.column_stack([u, directions]))[0][:, 1:]  # at right angles to u
    shares = across.T @ directions
    v = across @ np.linalg.eigh((shares * spreads) @ shares.T)[1][:, -1]
    v = v if v @ (directions[:, 0] + directions[:, 1] / 2) >= 0 else -v
    horizontal, vertical = Axis("the data's widest direction"), Axis("widest direction across it")
    if (target := subject.problem.target) is not None and subject.look.judged:
        aside = across @ (target[:-1] @ across)
        if length(aside) > 1e-9 * length(target[:-1]):
            v, vertical = aside / length(aside), Axis("across it, toward the target's w")
    if subject.norm:
        offset = float(u @ centre) + subject.offset / subject.norm
        horizontal = Axis("signed distance from the boundary, along w", offset)
    return Flat(centre, np.column_stack([u, v]), (0, 0, reach, reach), horizontal, vertical, True)
