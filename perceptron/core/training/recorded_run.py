"""A run that is made elsewhere, a visit at a time. Looking back never asks its rule again."""

from array import array
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, NoReturn, cast

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.training.binding import BoundRule, Rule
from perceptron.core.training.checkpoints import thinned
from perceptron.core.training.learner import Learner
from perceptron.core.training.rule_run import RuleRun
from perceptron.core.training.run import Event

ORDERS = ("cyclic", "restart", "shuffle")
"""Those that can choose the next example without asking the rule about any."""


def _never(*_: Any, **__: Any) -> NoReturn:
    raise RuntimeError("A recording has no rule to ask.")


class _Tape(Learner):
    """Keeps all the weights that it is told of, since none can be worked out again."""

    needs_update = learn = _after = _never

    def __init__(self, rule: BoundRule, X: Floats, y: Floats, start: Floats) -> None:
        super().__init__(rule, X, y, start)
        self._numbers, self._width = array("d", start.tolist()), len(start)

    def write(self, step: int, row: int, weights: list[float]) -> None:
        self.steps.append(step)
        self.rows.append(row)
        self._numbers.extend(weights)

    def thetas(self, updates: range) -> Floats:
        numbers = self._numbers[updates.start * self._width : updates.stop * self._width]
        return np.array(numbers).reshape(-1, self._width)

    def path(self, updates: int, most: int) -> Floats:
        return np.frombuffer(self._numbers).reshape(-1, self._width)[thinned(updates + 1, most)]


class RecordedRun(RuleRun):
    """An update is a visit that changes the weights. A pass with none ends the run.

    Its outcome is "unrun" until it is told of a step, and then "cut" until it reaches its end.
    """

    def __init__(self, X: Floats, y: Floats, theta: Floats, **settings: Any) -> None:
        absent = SimpleNamespace(needs_update=_never, update=_never)
        super().__init__(cast(Rule, absent), X, y, theta, **settings)
        self.outcome = "unrun"
        self.expected: tuple[int, str, Floats] | None = None
        """A step, the name of another rule, and the weights that it has there instead."""
        self._last_update = 0
        self.end = min(self._order.finish(), self._limit)
        """The last step, unless an update comes first."""

    def _any_learner(self, rule: BoundRule, bias: bool) -> Learner:
        self._tape = _Tape(rule, self._X, self._y, self._start[0])
        return self._tape

    @property
    def is_complete(self) -> bool:
        return self.length == self.end

    def row_at(self, step: int) -> int:
        """The row that a later step visits, if there is no update before it."""
        return self._order.row(step, self._last_update)

    def reach(self, step: int, weights: list[float] | None = None) -> None:
        """Nothing changes until this step, which leaves these weights if it makes an update."""
        if not self.length < step <= self.end:
            raise IndexError(f"step {step} is not among the next, {self.length + 1} to {self.end}")
        if weights is not None:
            self._tape.write(step, self.row_at(step), weights)
            self._last_update = step
            self.end = min(self._order.finish(), self._limit)
        self.length, self.outcome = step, "cut"
        if step == self.end:
            self.outcome = "converged" if step == self._order.finish() else "limit"

    def event_at(self, step: int) -> Event:
        event = super().event_at(step)
        if self.expected and self.expected[0] == step:
            return replace(event, expected=self.expected[1:])
        return event
