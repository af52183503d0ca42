"""The mean of a perceptron's weights at any step, without adding them up visit by visit.

The update at step t is missing from the t - 1 weights before it. So the sum over s steps is s times
the last weights, less each update t - 1 times. The rule is in rule/averaged.py.
"""

from typing import Any

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.hyperplane import layer_scores
from perceptron.core.rounding import settle
from perceptron.core.rule import PerceptronRun

BLOCK = 512
"""Updates from one kept total to the next."""


class AveragedRun(PerceptronRun):
    """A `PerceptronRun` whose history counts the points that the average gets wrong."""

    def __init__(self, X: Floats, y: Floats, theta: Floats, **options: Any) -> None:
        super().__init__(X, y, theta, **options)
        self._bias = options.get("fit_intercept", True)
        self._totals = [np.zeros(X.shape[1] + 1)]

    def average_at(self, step: int) -> Floats:
        """The mean of the weights held after each step up to this, with shape (1, d + 1)."""
        last, updates = self.theta_at(step), self.updates_at(step)
        if not step:
            return last
        whole = updates // BLOCK
        missed = self.stride * (self._totals[whole] + self._missed(whole * BLOCK, updates))
        return settle(step * last - missed, size=abs(missed)) / step

    def _compute(self) -> None:
        super()._compute()
        while (end := len(self._totals) * BLOCK) <= len(self._steps):
            self._totals.append(self._totals[-1] + self._missed(end - BLOCK, end))

    def _missed(self, start: int, stop: int) -> Floats:
        """The sum of (t - 1)·y·(x, 1) over these updates, counted from 0."""
        rows = np.frombuffer(self._learner.rows[start:stop], dtype=np.intc)
        times = (np.frombuffer(self._steps[start:stop], dtype=np.int64) - 1) * self._y[rows]
        return np.append(times @ self._X[rows], self._bias * times.sum())

    def _scores_at(self, step: int) -> Floats:
        return layer_scores(self._X, self.average_at(step))
