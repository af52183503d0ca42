"""A training run as a timeline: computed as far as it is asked for, and readable at any step.

Weights are one array `theta` of shape (k, d + 1): a row a neuron, with the bias last.
Step 0 is the start. A step visits one example, or all of them in batch descent.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import pairwise
from time import perf_counter
from typing import Literal

import numpy as np

from perceptron.core.arrays import Counts, Floats
from perceptron.core.training.checkpoints import thinned

Outcome = Literal["converged", "settled", "stalled", "limit", "diverged", "flat", "unrun", "cut"]
"""The last two are a recording's: not made yet, and ended early."""


@dataclass(frozen=True, eq=False)
class Event:
    """What happened in one step. A batch step has no row, score or output."""

    step: int
    epoch: int  # the pass, counted from 1
    row: int | None
    score: Floats | None  # (k,), before the update
    output: Floats | None  # (k,), before the update
    updated: bool
    before: Floats
    after: Floats
    gradient: Floats | None  # shaped like theta; the perceptron rule has none
    expected: tuple[str, Floats] | None = None  # another rule, and its `after`, if a check differs


@dataclass(frozen=True, eq=False)
class History:
    """Arrays with one entry for each of some finished passes, and how things stood before them."""

    steps: Counts  # the step at which the pass ended
    epochs: Counts
    updates: Counts  # made during the pass
    wrong: Counts  # points wrong at its end
    loss: Floats  # at its end; for the perceptron rule, the mean of max(0, -y·z)
    start_wrong: int
    start_loss: float


def starting_weights(theta: Floats, fit_intercept: bool) -> Floats:
    """A copy of theta with shape (k, d + 1), in which b is 0 if there is no bias."""
    start = np.array(theta, dtype=np.float64, ndmin=2, order="C")
    if not fit_intercept:
        start[:, -1] = 0.0
    return start


class Run(ABC):
    """What every learning rule shares.

    `length` is the number of steps computed so far. `outcome` is None while there can be more.
    """

    def __init__(self, pass_length: int, max_epochs: int) -> None:
        self.length = 0
        self.outcome: Outcome | None = None
        self.pass_length = pass_length
        self._limit = pass_length * max_epochs
        self._passes: dict[int, tuple[int, int, int, int, float]] = {}

    def advance(self, until: int | None = None, seconds: float | None = None) -> None:
        """Compute at least as far as step `until`, or to the end, but stop after about `seconds`.

        Every call gets something done, and how the work is sliced never changes the run.
        """
        deadline = math.inf if seconds is None else perf_counter() + seconds
        with np.errstate(all="ignore"):  # overflow is reported as the outcome "diverged"
            while self.outcome is None and (until is None or self.length < until):
                self._compute()
                if perf_counter() >= deadline:
                    break

    def epoch_at(self, step: int) -> int:
        """The pass that a step belongs to, counted from 1. The start is in pass 0."""
        return -(-step // self.pass_length)

    def updates_by_pass(self) -> list[int]:
        """How many updates each pass so far has made."""
        ends = [*range(0, self.length, self.pass_length), self.length]
        return [after - before for before, after in pairwise(map(self.updates_at, ends))]

    def history(self, most: int, passes: int | None = None) -> History:
        """At most `most` finished passes, evenly spread over all or the first `passes`.

        The end of the run finishes a pass.
        """
        finished = self.epoch_at(self.length) if self.outcome else self.length // self.pass_length
        finished = finished if passes is None else min(finished, passes)
        if len(self._passes) > 16 * most + 4096:
            self._passes.clear()
        start = self._summary(0)
        rows = [self._summary(index + 1) for index in thinned(finished, most)]
        table = np.array(rows, dtype=np.float64).reshape(-1, 5).T
        steps, epochs, updates, wrong = table[:4].astype(np.int64)
        return History(steps, epochs, updates, wrong, table[4], *start[3:])

    def _summary(self, epoch: int) -> tuple[int, int, int, int, float]:
        if epoch not in self._passes:
            end = min(epoch * self.pass_length, self.length)
            begin = max(epoch - 1, 0) * self.pass_length
            updates = self.updates_at(end) - self.updates_at(begin)
            with np.errstate(all="ignore"):
                self._passes[epoch] = end, epoch, updates, *self._standing(end)
        return self._passes[epoch]

    def _check(self, step: int, first: int = 0) -> None:
        if not first <= step <= self.length:
            raise IndexError(f"step {step} is outside the computed steps, {first} to {self.length}")

    @abstractmethod
    def theta_at(self, step: int) -> Floats:
        """The weights after a step, with shape (k, d + 1)."""

    @abstractmethod
    def event_at(self, step: int) -> Event:
        """What a step did. Steps count from 1."""

    @abstractmethod
    def path(self, step: int, most: int) -> Floats:
        """At most `most` of the weights from the start to a step, with shape (m, k, d + 1)."""

    @abstractmethod
    def updates_at(self, step: int) -> int:
        """The number of updates up to and including a step."""

    @abstractmethod
    def next_update(self, step: int) -> int | None:
        """The first later step that made an update, if one has been computed."""

    @abstractmethod
    def previous_update(self, step: int) -> int | None:
        """The last earlier step that made an update, if there is one."""

    @abstractmethod
    def _compute(self) -> None:
        """Do a millisecond or so of training: raise `length`, and at the end set `outcome`."""

    @abstractmethod
    def _standing(self, step: int) -> tuple[int, float]:
        """The points wrong and the loss, at the start or at a step that ends a pass."""
