"""Judging may need a long run. This has that worked out a slice at a time, as other work is."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from perceptron.core.slices import Steps
from perceptron.core.training.run import Run
from perceptron.lab.state.timeline import SLICE, Timeline

T = TypeVar("T")

_deadlines: list[float] = []
"""When each call of `_within` that is under way must stop. It is empty between requests."""


class NotYetError(Exception):
    """The slice is over. The run keeps what it has computed, so asking again gets further."""


def check() -> None:
    if _deadlines and perf_counter() >= _deadlines[-1]:
        raise NotYetError


def advance(run: Run, step: int) -> None:
    """Run up to a step. Within a slice, raise `NotYetError` if the time runs out first."""
    run.advance(step, _deadlines[-1] - perf_counter() if _deadlines else None)
    if run.length < step and not run.outcome:
        raise NotYetError


def in_slices(work: Callable[[], T]) -> Steps[T]:
    """`work` as a job: it is tried once a slice, until it finishes."""
    while True:
        try:
            return _within(8 * SLICE, work)
        except NotYetError:
            yield 0.0


def by_now(timeline: Timeline, work: Callable[[], T]) -> T | None:
    """For a readout: the result or, for now, None. The page then asks again at its next frame."""
    try:
        return _within(0 if timeline.judging else 8 * SLICE, work)
    except NotYetError:
        timeline.judging = True
        return None


def _within(seconds: float, work: Callable[[], T]) -> T:
    _deadlines.append(perf_counter() + seconds)
    try:
        return work()
    finally:
        _deadlines.pop()
