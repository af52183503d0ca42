"""The run of backpropagation. A step learns one batch. The rule is in rule/backprop.py.

Its theta has a row for each output neuron, with every weight that its score depends on: those of
the hidden layers and then its own, with its bias last. `model_at` gives them as layers.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from perceptron.core.arrays import Floats, Ints, row_blocks
from perceptron.core.network import NetworkModel, flattened, layered
from perceptron.core.training.backprop_steps import Stepper
from perceptron.core.training.checkpoints import Trail
from perceptron.core.training.run import Event, Run
from perceptron.core.training.schedule import Schedule

_BURST = 32  # the most steps between two looks at the clock
_BURST_NUMBERS = 2**16  # and the most numbers read from the table, unless one batch has more
_RUNAWAY = 1e9  # weights have diverged once they are this many times too large


class NetworkRun(Run):
    """From the weights of `start`, on points X (n, d) with targets T (n, k). Nothing is checked."""

    def __init__(
        self,
        X: Floats,
        T: Floats,
        start: NetworkModel,
        *,
        rate: float,
        batch_size: int = 10,
        l1: float = 0,
        l2: float = 0,
        order: str = "shuffle",
        max_epochs: int = 1000,
        seed: int = 0,
    ) -> None:
        self.batch_size = min(batch_size, len(X))
        super().__init__(-(-len(X) // self.batch_size), max_epochs)
        self._X, self._T, self._start = X, T, start
        self.rate, self.penalised = rate, bool(l1 or l2)
        shuffle = order == "shuffle" and self.pass_length > 1
        self._schedule = Schedule(len(X), shuffle=shuffle, seed=seed)
        self._stepper = Stepper(start, rate, l1, l2)
        self._weights = flattened(start.layers)
        self._trail = Trail(self._weights)
        self._burst = max(1, min(_BURST, _BURST_NUMBERS // (self.batch_size * X.shape[1])))
        self._ceiling = min(1e150, _RUNAWAY * max(1.0, abs(self._weights).max()))
        self._moving = 0  # the steps up to which the weights have been changing

    def _compute(self) -> None:
        steps = min(self._burst, self.pass_length - self.length % self.pass_length)
        after = self._learn(self._weights, self.length, steps)
        if not abs(after).max() <= self._ceiling:
            after = after[: (abs(after) <= self._ceiling).all(axis=1).argmin()]
            self.outcome = "diverged"
        if len(after):
            self._trail.extend(after)
            self.length += len(after)
            if (after != self._weights).any():
                self._moving = self.length
            self._weights = after[-1]
        if self.outcome is None and self.length % self.pass_length == 0:
            if self._moving <= self.length - self.pass_length:
                self.outcome = "flat"
            elif self.length >= self._limit:
                self.outcome = "limit"

    def _learn(self, weights: Floats, done: int, steps: int) -> Floats:
        rows = self._rows(done, steps)
        X, T = self._X.take(rows, axis=0), self._T.take(rows, axis=0)
        return self._stepper.learn(weights, X, T, self.batch_size)

    def _rows(self, done: int, steps: int) -> Ints:
        """The examples of some steps within one pass."""
        passes, batches = divmod(done, self.pass_length)
        n, at = len(self._X), batches * self.batch_size
        rows = self._schedule.rows(passes * n + at, min(steps * self.batch_size, n - at))
        return np.arange(rows.start, rows.stop) if isinstance(rows, range) else rows

    # Looking back

    def batch_at(self, step: int) -> Ints:
        """The rows that a step learns from. Steps count from 1."""
        return self._rows(step - 1, 1)

    def model_at(self, step: int) -> NetworkModel:
        """The network after a step."""
        self._check(step)
        return self._model(self._trail.at(step, self._redo))

    def theta_at(self, step: int) -> Floats:
        return by_output(self.model_at(step).layers)

    def event_at(self, step: int) -> Event:
        self._check(step, first=1)
        model, rows = self.model_at(step - 1), self.batch_at(step)
        before, after = by_output(model.layers), self.theta_at(step)
        row = score = output = None
        if self.batch_size == 1:
            row = int(rows[0])
            score = model.scores(self._X[row])
            output = model.outputs(score)
        updated, slope = bool((before != after).any()), (before - after) / self.rate
        return Event(step, self.epoch_at(step), row, score, output, updated, before, after, slope)

    def path(self, step: int, most: int) -> Floats:
        self._check(step)
        kept = self._trail.up_to(step, most, self._redo)
        return np.array([by_output(self._model(weights).layers) for weights in kept])

    def updates_at(self, step: int) -> int:
        return min(step, self._moving)

    def next_update(self, step: int) -> int | None:
        return step + 1 if step < self._moving else None

    def previous_update(self, step: int) -> int | None:
        return min(max(step - 1, 0), self._moving) or None

    def _standing(self, step: int) -> tuple[int, float]:
        model, wrong, loss = self.model_at(step), 0, 0.0
        for rows in row_blocks(self._X):
            z, T = model.scores(self._X[rows]), self._T[rows]
            loss += float(model.losses(z, T).sum())
            if model.activation != "identity":
                wanted = T.argmax(axis=1) if T.shape[1] > 1 else T[:, 0] > 0
                wrong += int(np.count_nonzero(model.classes(z) != wanted))
        return wrong, loss / len(self._X)

    def _model(self, weights: Floats) -> NetworkModel:
        return replace(self._start, layers=layered(weights, self._start.sizes))

    def _redo(self, weights: Floats, step: int) -> Floats:
        after: Floats = self._learn(weights, step - 1, 1)[0]
        return after


def by_output(layers: Sequence[Floats]) -> Floats:
    """The layers as a run's theta."""
    *hidden, last = layers
    return np.concatenate([flattened(hidden)[None].repeat(len(last), axis=0), last], axis=1)
