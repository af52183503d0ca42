"""The passive-aggressive rule, run quickly. The rule is in rule/passive_aggressive.py.

Each row's update is a multiple, tau, of the fixed vector y·(x, 1): its nudge. And nudge·weights is
the row's y·z: its level.
"""

import math
from array import array
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats, Ints, with_constant
from perceptron.core.rule import passive_aggressive
from perceptron.core.training.binding import BoundRule
from perceptron.core.training.gram import BLOCK_ROWS, GramBlocks
from perceptron.core.training.learner import Learner
from perceptron.core.training.rule_run import RuleRun
from perceptron.core.training.schedule import Rows, take_rows

ENOUGH = 1 - 1e-9
"""The level from which the rule leaves a row alone."""
MODERATE = 1e30
"""With numbers between this and its reciprocal, no step can overflow."""


class PassiveAggressiveRun(RuleRun):
    """The rule on points X (n, d) with labels y = ±1. C is the largest tau."""

    def __init__(
        self, X: Floats, y: Floats, theta: Floats, *, C: float = math.inf, **options: Any
    ) -> None:
        self._cap, self._cyclic = float(C), options.get("order", "cyclic") == "cyclic"
        own = {"C": self._cap, "bias": options.get("fit_intercept", True)}
        super().__init__(passive_aggressive, X, y, theta, options=own, **options)

    def _any_learner(self, rule: BoundRule, bias: bool) -> Learner:
        nudges, start = self._y[:, None] * with_constant(self._X, bias), self._start[0]
        sizes = abs(nudges).max(axis=1)
        if max(sizes.max(), abs(start).max()) > MODERATE or (sizes[sizes > 0] < 1 / MODERATE).any():
            return super()._any_learner(rule, bias)
        return _Projector(rule, self._X, self._y, start, nudges, self._cap, self._cyclic)


class _Projector(Learner):
    def __init__(
        self,
        rule: BoundRule,
        X: Floats,
        y: Floats,
        start: Floats,
        nudges: Floats,
        cap: float,
        cyclic: bool,
    ) -> None:
        super().__init__(rule, X, y, start)
        self._nudges, self._cap, self._gram = nudges, cap, GramBlocks(nudges, cyclic)
        squares = np.einsum("ij,ij->i", nudges, nudges)
        self._squares = np.where(squares > 0, squares, np.inf)  # No step can mend x = 0.
        self._taus = array("d")
        self._quiet = False  # whether the last stretch of rows needed no update
        self.reach = 1 + 2**16 // len(start)

    def needs_update(self, row: int) -> bool:
        return float(self._nudges[row].dot(self._weights)) < ENOUGH

    def needing_update(self, rows: range) -> Ints:
        return rows.start + np.flatnonzero(take_rows(self._nudges, rows) @ self._weights < ENOUGH)

    def first_needing_update(self, start: int, stop: int) -> int | None:
        first = (self._nudges[start:stop] @ self._weights < ENOUGH).tobytes().find(1)
        return None if first < 0 else start + first

    def learn(self, step: int, row: int) -> None:
        self._taus.append(self._tau(self._weights, row))
        self._record(step, row, self._weights + self._taus[-1] * self._nudges[row])

    def _tau(self, weights: Floats, row: int) -> float:
        return min(self._cap, (1 - float(self._nudges[row].dot(weights))) / self._squares.item(row))

    def _after(self, weights: Floats, row: int) -> Floats:
        after: Floats = weights + self._tau(weights, row) * self._nudges[row]
        return after

    def _redo(self, weights: Floats, number: int) -> Floats:
        after: Floats = weights + self._taus[number - 1] * self._nudges[self.rows[number - 1]]
        return after

    def visit(self, done: int, rows: Rows) -> int:
        """Keep a block's levels current through each update, as gram.py explains."""
        if self._quiet:
            ahead = rows[: self.reach]
            if (take_rows(self._nudges, ahead) @ self._weights).min() >= ENOUGH:
                return done + len(ahead)
        stretch, blocks = self._gram.blocks(rows)
        squares, cap = self._squares[stretch].tolist(), self._cap
        state = np.concatenate([np.empty(BLOCK_ROWS), self._weights])
        levels, weights = state[:BLOCK_ROWS], state[BLOCK_ROWS:]
        live_levels, places, taus, at = levels.data, [], [], 0
        for nudges, effects in blocks:
            nudges.dot(weights, levels)
            for place, level in enumerate(live_levels):
                if level < ENOUGH:
                    tau = (1 - level) / squares[at + place]
                    tau = min(tau, cap)
                    state += tau * effects[place]
                    places.append(at + place)
                    taus.append(tau)
            at += BLOCK_ROWS
        self._quiet = not places
        if places:
            self._taus.extend(taus)
            moves = np.array(taus)[:, None] * self._nudges[stretch[places]]
            self._record_many(done + 1 + np.array(places, dtype=np.int64), stretch[places], moves)
        return done + len(stretch)
