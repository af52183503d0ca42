"""What theory says of some training points, worked out once, in slices, and remembered."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from time import perf_counter

import numpy as np

from perceptron.core import margin
from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.hyperplane import TIES
from perceptron.core.margin import Bound, Margin


class Verdict:
    """The widest margin, the mistake bound and whether a run can converge, for y = ±1.

    Call `advance` until it is `ready`, and every answer comes at once. An answer that is asked
    for sooner does the rest of its own work first. X must have a row.
    """

    def __init__(self, X: Floats, y: Floats, bias: bool) -> None:
        self.ready = False
        self._widest: Margin | None = None
        self._can_converge: dict[str, bool] = {}
        self._bound: Bound | None = None
        self._one_sided = bias and bool((y == y[0]).all())
        self._work = self._work_out(X, y, bias)

    def advance(self, seconds: float = math.inf) -> None:
        """Work for about this long, and always a little."""
        deadline = perf_counter() + seconds
        self._work_until(lambda: False, deadline)

    @property
    def widest(self) -> Margin:
        if not self._one_sided:
            self._work_until(lambda: self._widest is not None)
        if self._widest is None:
            raise ValueError("With a bias, a margin needs points of both classes.")
        return self._widest

    @property
    def mistake_bound(self) -> Bound | None:
        self.advance()
        return self._bound

    def can_converge(self, tie: str) -> bool:
        self._work_until(lambda: tie in self._can_converge)
        return self._can_converge[tie]

    def _work_until(self, known: Callable[[], bool], deadline: float = math.inf) -> None:
        with np.errstate(all="ignore"):
            while not (self.ready or known()):
                self.ready = next(self._work, None) is None
                if perf_counter() >= deadline:
                    break

    def _work_out(self, X: Floats, y: Floats, bias: bool) -> Iterator[float]:
        if not self._one_sided:
            self._widest = yield from margin.widest_steps(X, y, bias)
        for tie in TIES:
            steps = margin.can_converge_steps(X, y, bias, tie, self._widest)
            self._can_converge[tie] = yield from steps
        self._bound = yield from margin.mistake_bound_steps(X, y, bias, self._widest)


def has_two_sides(problem: Problem) -> bool:
    """Whether there are two classes to separate, each with a training point."""
    y = problem.examples[1]
    return problem.kind == "binary" and len(y) > 0 and bool(y.min() < y.max())


@lru_cache(maxsize=2)
def of(problem: Problem, bias: bool) -> Verdict:
    """The verdict on a problem's training points. Asking for it does none of the work."""
    return Verdict(*problem.examples, bias)


def widest(problem: Problem, bias: bool) -> Margin:
    return of(problem, bias).widest


def mistake_bound(problem: Problem, bias: bool) -> Bound | None:
    return of(problem, bias).mistake_bound


def can_converge(problem: Problem, bias: bool, tie: str) -> bool:
    return of(problem, bias).can_converge(tie)
