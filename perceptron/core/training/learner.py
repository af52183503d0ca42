"""Applying a rule to examples, and remembering every update."""

import math
from abc import ABC, abstractmethod
from array import array
from functools import cached_property

import numpy as np

from perceptron.core.arrays import Counts, Floats, Ints, column_sizes
from perceptron.core.hyperplane import scores
from perceptron.core.rounding import ROUNDING, UNDERFLOW
from perceptron.core.training.binding import BoundRule
from perceptron.core.training.checkpoints import Trail
from perceptron.core.training.schedule import Rows


class DivergedError(ArithmeticError):
    """The update at this step would make scores that are not finite."""

    def __init__(self, step: int) -> None:
        self.step = step


class Learner(ABC):
    """The weights as they stand, and the updates that led to them.

    `weights` has the bias last, and is in whatever unit the learner counts in.
    """

    reach = 128  # the most rows to ask about between two pauses

    def __init__(self, rule: BoundRule, X: Floats, y: Floats, weights: Floats) -> None:
        self.steps, self.rows = array("q"), array("i")  # when each update came, and from where
        self._rule, self._X, self._y, self._weights = rule, X, y, weights
        self._trail = Trail(weights)
        self._fresh: list[Floats] = []  # weights that are not yet in the trail

    @abstractmethod
    def needs_update(self, row: int) -> bool:
        """The rule's answer for this row, under the weights as they stand."""

    @abstractmethod
    def learn(self, step: int, row: int) -> None:
        """Update the weights on this row, or raise `DivergedError`."""

    @abstractmethod
    def _after(self, weights: Floats, row: int) -> Floats:
        """The weights that an update on this row would make of these."""

    def visit(self, done: int, rows: Rows) -> int:
        """After `done` steps, learn from the first few of these rows. Returns the steps done."""
        for row in map(int, rows[: Learner.reach]):
            done += 1
            if self.needs_update(row):
                self.learn(done, row)
        return done

    def first_needing_update(self, start: int, stop: int) -> int | None:
        """The first of these consecutive rows that needs an update, if any does."""
        return next(filter(self.needs_update, range(start, stop)), None)

    def needing_update(self, rows: range) -> Ints:
        """Those of the rows that need an update."""
        return np.array([row for row in rows if self.needs_update(row)], dtype=np.intp)

    def pause_is_due(self) -> bool:
        """Whether the work since the last pause has been unusually slow."""
        return False

    def pause(self) -> None:
        """Make the latest updates ready for looking back."""
        if self._fresh:
            self._trail.extend(np.array(self._fresh))
            self._fresh.clear()

    def thetas(self, updates: range) -> Floats:
        """The weights after each of these numbers of updates, in the caller's units."""
        return self._trail.stretch(updates, self._redo)

    def path(self, updates: int, most: int) -> Floats:
        """At most `most` of the weights up to that update, in the caller's units."""
        return self._trail.up_to(updates, most, self._redo)

    def _record(self, step: int, row: int, weights: Floats) -> None:
        self._weights = weights
        self._fresh.append(weights)
        self.steps.append(step)
        self.rows.append(row)

    def _record_many(self, steps: Counts, rows: Ints, moves: Floats) -> None:
        """Several updates, each of which adds its row of `moves`. That array is used up."""
        self.steps.frombytes(steps.tobytes())
        self.rows.frombytes(rows.astype(np.intc).tobytes())
        moves[0] += self._weights
        self._trail.extend(np.cumsum(moves, axis=0, out=moves))
        self._weights = moves[-1].copy()

    def _redo(self, weights: Floats, number: int) -> Floats:
        return self._after(weights, self.rows[number - 1])

    def _finite_size(self, theta: Floats, step: int) -> float:
        """A bound on the scores that theta gives, unless they could overflow."""
        size = float(abs(theta) @ self._largest_inputs)
        if not math.isfinite(size):
            raise DivergedError(step)
        return size

    @cached_property
    def _largest_inputs(self) -> Floats:
        return np.append(column_sizes(self._X), 1.0)


class PlainLearner(Learner):
    """Any rule at all: its own two functions, on the caller's own numbers, a row at a time."""

    def __init__(self, rule: BoundRule, X: Floats, y: Floats, start: Floats, bias: bool) -> None:
        super().__init__(rule, X, y, start)
        self._bias = bias
        self._doubt = ROUNDING * float(abs(start) @ self._largest_inputs) + UNDERFLOW

    def needs_update(self, row: int) -> bool:
        x, w, b = self._X[row], self._weights[:-1], self._weights.item(-1)
        z = float(x.dot(w)) + b
        if not abs(z) > self._doubt:  # `scores` is slower, and differs only near 0.
            z = float(scores(x, w, b))
        return bool(self._rule.needs_update(z, self._y.item(row)))

    def learn(self, step: int, row: int) -> None:
        weights = self._after(self._weights, row)
        self._doubt = ROUNDING * self._finite_size(weights, step) + UNDERFLOW
        self._record(step, row, weights)

    def _after(self, weights: Floats, row: int) -> Floats:
        after, x = weights.copy(), self._X[row].copy()  # The rule may change these in place.
        after[:-1], b = self._rule.update(after[:-1], after.item(-1), x, self._y.item(row))
        after[-1] = b if self._bias else 0.0
        return after
