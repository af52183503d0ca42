"""Many small runs of the perceptron rule from zero, advanced together as one array.

One run at a time, nearly all the time goes on calling numpy. Here each call makes an update in
every run that is still going. The points are whole numbers, so the sums are exact, and each run
makes the very updates that `PerceptronRun` makes with its seed.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache

import numpy as np

from perceptron.core import randomness
from perceptron.core.arrays import Counts, Floats, Ints, Mask
from perceptron.core.slices import Steps
from perceptron.core.training.orders import DARTS
from perceptron.core.training.schedule import MISTAKE_STREAM, SHUFFLE_STREAM, Schedule

_STRAGGLERS = 12  # once so few runs are left, each is quicker alone
_BURST = 128  # the updates that a run alone makes between two pauses


class Lockstep(ABC):
    """`nudges` (runs, n, d + 1) holds y·(x, 1) for each point of each run.

    Once `train` is done, `weights`, `updates`, `length` and `converged` have a row for each run.
    """

    stream = 0

    def __init__(self, nudges: Floats, seeds: Sequence[int], max_epochs: int) -> None:
        runs, self._n, width = nudges.shape
        self._nudges, self._limit = nudges, self._n * max_epochs
        self._origins = randomness.origins(seeds, self.stream)[:, None]
        self._places = np.arange(self._n, dtype=np.int32)
        self.weights = np.zeros((runs, width))
        self.updates = np.zeros(runs, dtype=np.int64)
        self._last = np.zeros(runs, dtype=np.int64)  # the step of each run's last update
        self._clean = np.zeros(runs, dtype=np.bool_)  # whether it has no mistake left

    def train(self) -> Steps[None]:
        """Yields the share of the runs that have ended."""
        runs = len(self.weights)
        held = going = np.arange(runs)  # `going` counts among the runs that are `held`.
        columns = np.ascontiguousarray(self._nudges.swapaxes(1, 2))
        while len(going) > _STRAGGLERS:
            if len(going) < 0.8 * len(held):  # Dropping the ended runs costs a copy.
                held, columns, going = held[going], columns[going], np.arange(len(going))
            wrong = (self.weights.take(held, 0)[:, None] @ columns)[:, 0] <= 0
            going = going[self._update(held[going], wrong.take(going, 0))]
            yield 1 - len(going) / runs
        for run in held[going].tolist():
            yield from self._finish_alone(run, 1 - len(going) / runs)

    @property
    def converged(self) -> Mask:
        return self._clean & (self._finish() <= self._limit)

    @property
    def length(self) -> Counts:
        """The steps in each run."""
        return np.where(self.converged, self._finish(), self._limit)

    def _update(self, runs: Ints, wrong: Mask) -> Ints:
        """Make one update in each run that has a mistake and time for it. Returns their places."""
        places, unclean = np.arange(len(runs)), wrong.any(axis=1)
        if not unclean.all():
            self._clean[runs[~unclean]] = True
            places, runs, wrong = places[unclean], runs[unclean], wrong[unclean]
        rows, steps = self._next(runs, wrong, self._last[runs])
        if steps.max(initial=0) > self._limit:
            in_time = steps <= self._limit
            places, runs, rows, steps = (each[in_time] for each in (places, runs, rows, steps))
        self.weights[runs] += self._nudges[runs, rows]
        self.updates[runs] += 1
        self._last[runs] = steps
        return places

    def _finish_alone(self, run: int, progress: float) -> Steps[None]:
        nudges, weights, zero = self._nudges[run], self.weights[run], np.array(0.0)
        last, updates = int(self._last[run]), int(self.updates[run])
        while 1 in (wrong := (nudges.dot(weights) <= zero).tobytes()):
            row, step = self._next_alone(run, wrong, last)
            if step > self._limit:
                break
            weights += nudges[row]
            last, updates = step, updates + 1
            if updates % _BURST == 0:
                yield progress
        self._last[run], self.updates[run], self._clean[run] = last, updates, 1 not in wrong

    def _finish(self) -> Counts:
        """The step that ends a clean pass after the last update."""
        return self._last + self._n

    @abstractmethod
    def _next(self, runs: Ints, wrong: Mask, done: Counts) -> tuple[Ints, Counts]:
        """The row and the step of each run's next update, after `done` steps. Each has one."""

    @abstractmethod
    def _next_alone(self, run: int, wrong: bytes, done: int) -> tuple[int, int]:
        """The same for one run, with a byte for each row."""


class Restart(Lockstep):
    def _next(self, runs: Ints, wrong: Mask, done: Counts) -> tuple[Ints, Counts]:
        rows = wrong.argmax(axis=1)
        return rows, done + rows + 1

    def _next_alone(self, run: int, wrong: bytes, done: int) -> tuple[int, int]:
        row = wrong.find(1)
        return row, done + row + 1


class InPasses(Lockstep):
    def _finish(self) -> Counts:
        return (-(-self._last // self._n) + 1) * self._n

    def _still_to_come(self, done: Counts) -> Mask:
        """The places of the present pass that have not been visited."""
        return self._places >= (done % self._n).astype(np.int32)[:, None]


class Cyclic(InPasses):
    def _next(self, runs: Ints, wrong: Mask, done: Counts) -> tuple[Ints, Counts]:
        rows = np.hstack([wrong & self._still_to_come(done), wrong]).argmax(axis=1) % self._n
        return rows, done + (rows - done) % self._n + 1

    def _next_alone(self, run: int, wrong: bytes, done: int) -> tuple[int, int]:
        row = (wrong + wrong).find(1, done % self._n) % self._n
        return row, done + (row - done) % self._n + 1


class Shuffle(InPasses):
    stream = SHUFFLE_STREAM

    def __init__(self, nudges: Floats, seeds: Sequence[int], max_epochs: int) -> None:
        super().__init__(nudges, seeds, max_epochs)
        self._rows = np.empty(nudges.shape[:2], dtype=np.intp)  # in the order of one pass
        self._dealt = np.full(len(nudges), -1, dtype=np.int64)  # the step before that pass
        self._schedule = cache(lambda run: Schedule(nudges.shape[1], shuffle=True, seed=seeds[run]))

    def _next(self, runs: Ints, wrong: Mask, done: Counts) -> tuple[Ints, Counts]:
        begun = done - done % self._n
        if (stale := self._dealt[runs] != begun).any():
            positions = begun[stale, None] + self._places
            keys = randomness.uniform_at(self._origins[runs[stale]], positions)
            self._rows[runs[stale]], self._dealt[runs] = keys.argsort(kind="stable"), begun
        each, order = np.arange(len(runs)), self._rows[runs]
        ahead = wrong[each[:, None], order] & self._still_to_come(done)
        places = ahead.argmax(axis=1)
        rows, steps = order[each, places], begun + places + 1
        if (late := ~ahead[each, places]).any():  # Their mistakes wait for the next pass.
            rows[late], steps[late] = self._next(runs[late], wrong[late], begun[late] + self._n)
        return rows, steps

    def _next_alone(self, run: int, wrong: bytes, done: int) -> tuple[int, int]:
        while True:
            rows = self._schedule(run).rows(done, self._n)
            place = np.frombuffer(wrong, dtype=np.bool_).take(rows).tobytes().find(1)
            if place >= 0:
                return int(rows[place]), done + place + 1
            done += len(rows)


class RandomMistake(Lockstep):
    """Each step has its own numbers: some darts at any row, then a pick among the mistakes."""

    stream = MISTAKE_STREAM
    _drawn: tuple[int, int] | None = None  # the run and the burst that `_draws` is for

    def _next(self, runs: Ints, wrong: Mask, done: Counts) -> tuple[Ints, Counts]:
        draws = self._draw(runs, int(done.max(initial=0)), 1)  # All have made as many steps.
        each, edges = np.arange(len(runs)), np.arange(len(runs) + 1) * self._n
        mistakes = wrong.ravel().nonzero()[0]
        firsts = mistakes.searchsorted(edges)
        picks = firsts[:-1] + (draws[:, -1] * (firsts[1:] - firsts[:-1])).astype(np.intp)
        tried = (draws * self._n).astype(np.intp) + edges[:-1, None]
        tried[:, -1] = mistakes[picks]
        return tried[each, wrong.take(tried).argmax(axis=1)] - edges[:-1], done + 1

    def _next_alone(self, run: int, wrong: bytes, done: int) -> tuple[int, int]:
        burst, place = divmod(done, _BURST)
        if self._drawn != (run, burst):
            draws = self._draw(np.array([run]), burst * _BURST, _BURST).reshape(_BURST, -1)
            self._darts = (draws[:, :-1] * self._n).astype(np.intp).tolist()
            self._picks, self._drawn = draws[:, -1].tolist(), (run, burst)
        for row in self._darts[place]:
            if wrong[row]:
                return row, done + 1
        row = wrong.find(1)
        for _ in range(int(self._picks[place] * wrong.count(1))):
            row = wrong.find(1, row + 1)
        return row, done + 1

    def _draw(self, runs: Ints, done: int, steps: int) -> Floats:
        positions = np.arange(done * (DARTS + 1), (done + steps) * (DARTS + 1), dtype=np.uint64)
        return randomness.uniform_at(self._origins.take(runs, 0), positions)


ORDERS: dict[str, type[Lockstep]] = {
    "cyclic": Cyclic,
    "restart": Restart,
    "shuffle": Shuffle,
    "random-mistake": RandomMistake,
}
