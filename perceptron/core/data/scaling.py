"""Standardising features, and carrying weights between the two sets of units."""

from typing import NamedTuple, Self

import numpy as np

from perceptron.core.arrays import Floats, row_blocks


class Scaler(NamedTuple):
    """The neuron sees (x − shift) / spread."""

    shift: Floats
    spread: Floats

    @classmethod
    def identity(cls, width: int) -> Self:
        return cls(np.zeros(width), np.ones(width))

    @classmethod
    def standard(cls, X: Floats, *, centre: bool) -> Self:
        """To mean 0 and deviation 1. Centring is a bias in disguise, so it is optional."""
        if not len(X):
            return cls.identity(X.shape[1])
        deviation = X.std(axis=0)
        varies = (X.max(axis=0) > X.min(axis=0)) & (deviation > 0)
        return cls(X.mean(axis=0) * centre, np.where(varies, deviation, 1.0))

    def undo(self, X: Floats) -> Floats:
        return X * self.spread + self.shift

    def original_weights(self, theta: Floats) -> Floats:
        """The weights (k, d + 1) that give the same scores on unscaled features."""
        w = theta[:, :-1] / self.spread
        return np.column_stack([w, theta[:, -1] - w @ self.shift])

    def scaled_weights(self, theta: Floats) -> Floats:
        """The inverse of `original_weights`."""
        w = theta[:, :-1]
        return np.column_stack([w * self.spread, theta[:, -1] + w @ self.shift])


def lopsided(X: Floats) -> bool:
    """Whether the features differ so much in scale, or so dwarf the bias's 1, that runs crawl."""
    if not X.size:
        return False
    groups = [X[:, columns] for columns in row_blocks(X.T)]  # to keep the temporaries small
    deviation = np.concatenate([group.std(axis=0) for group in groups])[np.ptp(X, axis=0) > 0]
    unequal = len(deviation) > 0 and deviation.max() > 10 * deviation.min()
    return bool(unequal or max(np.abs(group).mean(axis=0).max() for group in groups) > 30)
