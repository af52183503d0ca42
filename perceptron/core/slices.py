"""Long work as a generator that yields its progress, from 0 to 1, and returns its result."""

from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")
Steps = Generator[float, None, T]

ROWS_PER_STEP = 4000


def finish(steps: Steps[T]) -> T:
    """Run to the end without pausing, and return the result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(T, end.value)


def between(start: float, stop: float, steps: Steps[T]) -> Steps[T]:
    """The same work as one part of a longer job: its progress runs from `start` to `stop`."""
    try:
        while True:
            yield min(stop, start + (stop - start) * next(steps))
    except StopIteration as end:
        return cast(T, end.value)
