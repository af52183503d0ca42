"""The four orders in which a rule's run can visit the examples."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator

import numpy as np

from perceptron.core import randomness
from perceptron.core.training.learner import Learner
from perceptron.core.training.schedule import MISTAKE_STREAM, Schedule

_BURST = 64  # the most updates between two pauses, in the orders that go an update at a time
DARTS = 7  # the random rows tried before listing all the mistakes


class Order(ABC):
    """Leads a learner through n rows."""

    def __init__(self, learner: Learner, n: int, seed: int) -> None:
        self._learner, self._n, self._seed = learner, n, seed

    @abstractmethod
    def train(self, limit: int) -> Iterator[int]:
        """Make at most `limit` steps. Each yield is a pause, and gives the steps made so far."""

    def finish(self) -> int:
        """The step at which the run will have converged, unless an update comes first."""
        return self._last_update() + self._n

    def row(self, step: int, last_update: int) -> int:
        """The row of a step that made no update, given the step of the update before it."""
        return step - 1 - last_update

    def _last_update(self) -> int:
        return self._learner.steps[-1] if self._learner.steps else 0


class Cyclic(Order):
    """The rows as given, over and over."""

    shuffled = False

    def __init__(self, learner: Learner, n: int, seed: int) -> None:
        super().__init__(learner, n, seed)
        self._schedule = Schedule(n, shuffle=self.shuffled, seed=seed)

    def train(self, limit: int) -> Iterator[int]:
        done = 0
        while True:
            done = self._learner.visit(done, self._schedule.rows(done, limit - done))
            yield done

    def finish(self) -> int:
        passes = -(-self._last_update() // self._n)
        return (passes + 1) * self._n

    def row(self, step: int, last_update: int) -> int:
        return self._schedule.row(step)


class Shuffle(Cyclic):
    """A new random order each pass."""

    shuffled = True


class Restart(Order):
    """Back to the first row after each update."""

    def train(self, limit: int) -> Iterator[int]:
        learner, n, done, at = self._learner, self._n, 0, 0
        span = 64  # rows to look at next: about twice as many as it took to find the last update
        while True:
            pause = min(limit, done + learner.reach)
            for _ in range(_BURST):
                stop = min(n, at + span, at + pause - done)
                row = learner.first_needing_update(at, stop)
                if row is None:
                    done, at, span = done + stop - at, stop, min(2 * span, n)
                else:
                    done, at, span = done + row + 1 - at, 0, 2 * row + 64
                    learner.learn(done, row)
                if at == n or done == pause or learner.pause_is_due():
                    break
            yield done


class RandomMistake(Order):
    """Any row that needs an update, each as likely as any other; once none does, a last pass."""

    def train(self, limit: int) -> Iterator[int]:
        learner, n, width, done = self._learner, self._n, DARTS + 1, 0
        while True:
            count = min(4 * _BURST if done else _BURST, limit - done)
            draws = randomness.uniform(
                self._seed, count * width, MISTAKE_STREAM, start=done * width
            )
            for *darts, pick in draws.reshape(count, width).tolist():
                row = next(filter(learner.needs_update, (int(dart * n) for dart in darts)), None)
                if row is None:
                    row = yield from self._pick_among_all(pick, done)
                if row is None:
                    yield min(done + n, limit)
                    return
                done += 1
                learner.learn(done, row)
                if done % _BURST == 0 or done == limit or learner.pause_is_due():
                    yield done

    def _pick_among_all(self, pick: float, done: int) -> Generator[int, None, int | None]:
        learner, found = self._learner, []
        for start in range(0, self._n, learner.reach):
            found.append(learner.needing_update(range(start, min(start + learner.reach, self._n))))
            if self._n > learner.reach // 8:
                yield done
        rows = np.concatenate(found)
        return int(rows[int(pick * len(rows))]) if len(rows) else None


ORDERS: dict[str, type[Order]] = {
    "cyclic": Cyclic,
    "restart": Restart,
    "shuffle": Shuffle,
    "random-mistake": RandomMistake,
}
