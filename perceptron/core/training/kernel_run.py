"""The kernel rule's run. Its theta is (1, n + 1): each example's count of updates, and then b."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.rule import kernel as plain
from perceptron.core.rule import perceptron
from perceptron.core.similarity import DOUBT, KEPT, Kernel, KernelModel, Table
from perceptron.core.training.binding import BoundRule
from perceptron.core.training.checkpoints import thinned
from perceptron.core.training.learner import DivergedError, Learner
from perceptron.core.training.rule_run import RuleRun
from perceptron.core.training.schedule import Rows

WORK = 2**19
"""Numbers to go through between two pauses."""


class KernelLearner(Learner):
    """Keeps every example's score up to date, so that a visit is one comparison."""

    reach = 4096

    def __init__(self, rule: BoundRule, X: Floats, y: Floats, kernel: Kernel, bias: bool) -> None:
        super().__init__(rule, X, y, np.zeros(len(y) + 1))
        self._kernel, self._bias, self._labels = kernel, bias, y.tolist()
        self._sums = np.zeros(len(y))  # Each example's score, without b.
        self._largest, self._overflows = kernel.largest(X, X) + 1, not kernel.is_finite_on(X)
        self._b, self._doubt, self._work = 0.0, 0.0, 0
        self._bookmark = 0, np.zeros(len(y))
        self._likeness, self._unsigned = kernel.to(X), kernel.to(abs(X))
        self._terms = np.zeros(len(y))  # The largest term that each score has had added to it.
        self.moves: dict[int, Floats] = {}
        """What an update on a row adds to all the scores, for as many rows as there is room."""
        # A memoryview reads and writes one number several times as fast as an array.
        self._sum_of, self._count_of = self._sums.data, self._weights.data

    def needs_update(self, row: int) -> bool:
        z = self._sum_of[row] + self._b
        if abs(z) < DOUBT * len(self.steps) * self._terms.item(row):
            self._weights[-1] = self._b
            model = KernelModel(self._weights[None], self._X, self._y, self._kernel)
            z = model.scores(self._X[row]).item()
            self._work += WORK // 16
        return bool(self._rule.needs_update(z, self._labels[row]))

    def needing_update(self, rows: range) -> Ints:
        return np.fromiter(filter(self.needs_update, self._suspects(rows)), dtype=np.intp)

    def first_needing_update(self, start: int, stop: int) -> int | None:
        return next(filter(self.needs_update, self._suspects(range(start, stop))), None)

    def _suspects(self, rows: range) -> list[int]:
        """The rows that are wrong, or too nearly so to tell."""
        part = slice(rows.start, rows.stop)
        margins = self._y[part] * (self._sums[part] + self._b)
        suspects: list[int] = (rows.start + np.flatnonzero(margins <= self._doubt)).tolist()
        return suspects

    def learn(self, step: int, row: int) -> None:
        if (move := self.moves.get(row)) is None:
            move = self._new_move(step, row)
        self._sums += move
        self._work += len(move) + 2000
        self._count_of[row] += 1
        self._b += self._labels[row] * self._bias
        self._doubt += DOUBT * self._largest
        self.steps.append(step)
        self.rows.append(row)

    def _new_move(self, step: int, row: int) -> Floats:
        if self._overflows:
            raise DivergedError(step)
        move: Floats = self._likeness(self._X[row, None])[0]
        if not self._count_of[row]:
            sizes = (
                move if self._kernel.name == "rbf" else self._unsigned(abs(self._X[row, None]))[0]
            )
            np.maximum(self._terms, sizes, out=self._terms)
        move *= self._y[row]
        self._work += self._X.size + 16 * len(move)
        if len(self.moves) * len(move) < KEPT:
            self.moves[row] = move
        return move

    def visit(self, done: int, rows: Rows) -> int:
        some: Iterable[int] = rows if isinstance(rows, range) else rows.tolist()
        sums, labels, b, doubt = self._sum_of, self._labels, self._b, self._doubt
        for step, row in enumerate(some, done + 1):
            if (margin := labels[row] * (sums[row] + b)) <= doubt:
                if margin < -doubt or self.needs_update(row):
                    self.learn(step, row)
                    b, doubt = self._b, self._doubt
                if self._work > WORK:
                    return step
        return done + len(rows)

    def pause_is_due(self) -> bool:
        return self._work > WORK

    def pause(self) -> None:
        self._work = 0

    def thetas(self, updates: range) -> Floats:
        return np.array([self._counted(number) for number in updates])

    def path(self, updates: int, most: int) -> Floats:
        return np.array([self._counted(number) for number in thinned(updates + 1, most)])

    def _counted(self, updates: int) -> Floats:
        """α and b after so many updates, counted on or back from the last that were asked for."""
        last, alpha = self._bookmark
        if updates != last:
            between = self.rows[min(last, updates) : max(last, updates)]
            alpha = alpha + np.sign(updates - last) * np.bincount(between, minlength=len(alpha))
            self._bookmark = updates, alpha
        return np.append(alpha, alpha @ self._y + 0.0 if self._bias else 0.0)

    def _after(self, weights: Floats, row: int) -> Floats:
        alpha, b = plain.update(weights[:-1], weights[-1], row, self._labels[row])
        return np.append(alpha, b if self._bias else 0.0)


class KernelRun(RuleRun):
    """The kernel rule on points X (n, d) with labels y = ±1, from α = 0. Nothing is validated."""

    _learner: KernelLearner

    def __init__(self, X: Floats, y: Floats, kernel: Kernel, **settings: Any) -> None:
        self._kernel = kernel
        super().__init__(perceptron, X, y, np.zeros(len(X) + 1), **settings)
        self._table = Table(kernel, self._X, self._X)

    def _any_learner(self, rule: BoundRule, bias: bool) -> Learner:
        return KernelLearner(rule, self._X, self._y, self._kernel, bias)

    def _compute(self) -> None:
        super()._compute()
        if self.outcome:  # A fitted model keeps its run, and should not keep these.
            self._learner.moves.clear()

    def _scores(self, X: Floats, theta: Floats) -> Floats:
        return KernelModel(theta, self._X, self._y, self._kernel, self._table).scores(X)
