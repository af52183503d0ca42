"""A model scores points, and turns scores into outputs. Views and readouts ask nothing else.

Having one flat boundary a neuron is something that a model may offer: see `LinearModel`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats, Ints
from perceptron.core.hyperplane import fires, layer_scores, scores
from perceptron.core.rounding import ROUNDING, settle


@dataclass(frozen=True, eq=False, kw_only=True)
class Model(ABC):
    tie: str = "mistake"
    """Under "negative", a score of 0 is the negative class. Otherwise it is the positive one."""
    signed: bool = False
    """Whether a decision is written ±1, rather than 0 or 1."""
    activation: str | None = None
    """The curve from score to output. With none, the output is the decision itself."""
    loss: str | None = None
    """The loss that training makes small, if it works that way."""
    threshold: float = 0.0
    """The score at which one output's class changes."""
    margin: float = 0.0
    """The y·z that training asks of each point."""
    projects: bool = False
    """Whether an update is the smallest step toward that margin."""
    last: Floats | None = None
    """The weights that training has reached, if the model predicts with others."""
    weight_fields: ClassVar[tuple[str, ...]] = ()
    """If it is made of flat boundaries, the fields that hold their weights, with the bias last."""
    has_hidden_layers: ClassVar[bool] = False

    @abstractmethod
    def scores(self, X: Floats) -> Floats:
        """One score for each of k outputs: (k,) for one point, and (n, k) for many."""

    @property
    def movable(self) -> Floats | None:
        """All its weights, if those between two such models' make another."""
        return None

    def moved_to(self, weights: Floats) -> Self:
        """A copy with other `movable` weights."""
        raise NotImplementedError

    def formula(self) -> str:
        """The score in symbols or words, if it is not w·x + b."""
        return ""

    def sides_at(self, X: Floats) -> Floats:
        """Numbers (n, k) that cross 0 where the class changes, smoothly enough to trace that."""
        return self.lead(self.scores(X))

    def output_formula(self) -> str:
        """What it makes of a score z."""
        return f"{self.activation or 'step'}(z)"

    def sides(self, xs: Floats, ys: Floats) -> Floats | None:
        """For two inputs, numbers with the scores' signs on a grid, if there is a quick way."""
        return None

    def lead(self, z: Floats) -> Floats:
        """How far scores are above the threshold."""
        return settle(z - self.threshold, self.threshold) if self.threshold else z

    @property
    def targets(self) -> tuple[float, float]:
        """The outputs that the negative class and the positive one should have."""
        if self.threshold:
            return 2 * self.threshold - 1, 1.0
        if self.activation:
            return ACTIVATIONS[self.activation].low, ACTIVATIONS[self.activation].high
        return -1.0 if self.signed else 0.0, 1.0

    def outputs(self, z: Floats) -> Floats:
        if self.activation:
            return ACTIVATIONS[self.activation].value(z)
        return np.where(fires(z, self.tie), 1.0, -1.0 if self.signed else 0.0)

    def classes(self, z: Floats) -> Ints:
        """The class for scores (..., k): that of the largest of several, or the side of one."""
        if z.shape[-1] > 1:
            return np.asarray(z.argmax(axis=-1))
        return fires(self.lead(z[..., 0]), self.tie).astype(np.intp)


@dataclass(frozen=True, eq=False)
class LinearModel(Model):
    """Neurons side by side, each with one flat boundary."""

    theta: Floats
    """The weights, (k, d + 1): a row a neuron, with the bias last."""
    weight_fields = "theta", "last"

    @property
    def movable(self) -> Floats:
        return self.theta

    def moved_to(self, weights: Floats) -> Self:
        return replace(self, theta=weights)

    def scores(self, X: Floats) -> Floats:
        if len(self.theta) == 1:  # A vector is several times quicker than a matrix of one column.
            return scores(X, self.theta[0, :-1], self.theta[0, -1])[..., None]
        return layer_scores(X, self.theta)


@dataclass(frozen=True, eq=False)
class WinnerModel(LinearModel):
    """A neuron a class, of which only the highest scorer fires. The first wins a tie.

    No neuron has a boundary of its own: the boundaries are where two of them score the same.
    """

    def scores(self, X: Floats) -> Floats:
        w, b = self.theta[:, :-1].T, self.theta[:, -1]
        if X.ndim == 1:
            return self.levelled(scores(X, w, b), abs(X) @ abs(w) + abs(b))
        z: Floats = X @ w + b
        if z.size and self.theta.any():
            most = (max(X.max(), -X.min()) * abs(w).sum(axis=0) + abs(b)).max()
            close = z >= (z[np.arange(len(z)), z.argmax(axis=1)] - ROUNDING * most)[:, None]
            if np.count_nonzero(close) > len(z):
                rows = np.flatnonzero(close.sum(axis=1) > 1)
                z[rows] = self.levelled(z[rows], abs(X[rows]) @ abs(w) + abs(b))
        return z

    @staticmethod
    def levelled(z: Floats, sizes: Floats) -> Floats:
        """Raise scores that only rounding keeps from the highest. `sizes` bounds their terms."""
        best = z.max(axis=-1, keepdims=True)
        return np.where(z >= best - ROUNDING * sizes.max(axis=-1, keepdims=True), best, z)

    def outputs(self, z: Floats) -> Floats:
        fired: Floats = (np.arange(z.shape[-1]) == self.classes(z)[..., None]).astype(np.float64)
        return fired
