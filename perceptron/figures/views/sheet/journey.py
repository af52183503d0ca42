"""The way from the input plane to a network's last hidden layer, as two moves of a sheet."""

import math

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import length
from perceptron.core.text.numerals import round_step
from perceptron.figures.neurons import network_of
from perceptron.figures.subject import Subject
from perceptron.figures.views.sheet.morph import share

INPUTS, WEIGHED, FOLDED = range(3)
MOST_AXES = 3


class Journey:
    """Where some inputs (n, d) are at the subject's `fold`, and what the network says of them.

    At 0 they are where they were, at 1 they are at the scores of the last hidden layer, and at 2
    they are at its outputs.
    """

    def __init__(self, subject: Subject, X: Floats) -> None:
        model = network_of(subject)
        self.progress = subject.look.fold if subject.problem.inputs == 2 else FOLDED
        flow = model.forward(X)
        self.scores, self.hidden = flow[-1].scores, flow[-2].outputs
        self.pieces = np.zeros(len(X), dtype=np.intp)
        """A step tears the sheet: a number for the piece that each input is on."""
        torn = flow[:-1] if self.progress > WEIGHED else flow[:-2] if self.progress else []
        if model.curve.flat and torn:
            fired = np.hstack([layer.outputs for layer in torn])
            self.pieces = (fired @ 2.0 ** np.arange(fired.shape[1])).astype(np.intp)
        self.basis = _basis(model.layers[-1], self.hidden)
        """From the hidden neurons to the picture's axes."""
        z, h = flow[-2].scores @ self.basis, self.hidden @ self.basis
        if self.progress < WEIGHED:
            self.places = _turned_toward(X[:, :2] @ np.eye(2, z.shape[1]), z, self.progress)
        else:
            self.places = h + (FOLDED - self.progress) * (z - h)

    @property
    def projected(self) -> bool:
        return len(self.basis) > MOST_AXES

    def bounds(self, subject: Subject, among: int) -> tuple[Floats, Floats]:
        """The corners of a box round the first so many places. It moves as little as it can."""
        curve, places = network_of(subject).curve, self.places[: max(among, 1)]
        low, high = places.min(axis=0), places.max(axis=0)
        if curve.bounded and not self.projected:
            in_use = self.basis.sum(axis=0)
            least, most = curve.low * in_use, curve.high * in_use
        else:
            step = round_step(max(float((high - low).max()), 1e-9) / 8)
            least, most = step * np.floor(low / step), step * np.ceil(high / step)
        folded = share(self.progress, WEIGHED)
        least, most = low + folded * (least - low), high + folded * (most - high)
        return np.minimum(low, least), np.maximum(high, most)


def _basis(last: Floats, hidden: Floats) -> Floats:
    """The neurons' own axes or, if they are too many, two that hold the output's w."""
    k = hidden.shape[1]
    if k <= MOST_AXES:
        return np.eye(k, max(k, 2))
    if len(last) > 1:  # Only the differences between classes decide, and three have two.
        u, v = last[1, :-1] - last[0, :-1], last[-1, :-1] - last[0, :-1]
    else:
        u, v = last[0, :-1], np.zeros(k)
    u = u / length(u) if u.any() else np.eye(k)[0]
    v = v - (v @ u) * u
    if length(v) < 1e-9:
        across = hidden - hidden.mean(axis=0)
        across = (across - np.outer(across @ u, u)) / (abs(across).max() or 1)
        # Of the directions across u, a smooth blend in which the widest counts most.
        spread, v = across.T @ across, np.sin(np.arange(1.0, k + 1))
        v = v - (v @ u) * u
        v = spread @ (spread @ v) + 1e-9 * v
        v = v - (v @ u) * u
    return np.column_stack([u, v / (length(v) or 1)])


def _turned_toward(start: Floats, end: Floats, done: float) -> Floats:
    """Part of the way. What is a turn is made as one, since a straight path would pinch it."""
    a, b = (points[:, 0] + 1j * points[:, 1] for points in (start, end))
    together = np.vdot(a - a.mean(), b - b.mean())
    angle = math.atan2(together.imag, together.real)
    flat = np.exp(1j * angle * done) * ((1 - done) * a + done * b * np.exp(-1j * angle))
    return np.column_stack([flat.real, flat.imag, done * end[:, 2:]])
