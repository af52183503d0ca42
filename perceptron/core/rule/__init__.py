"""The perceptron rule: look at an example and, if it is a mistake, update the weights."""

import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from operator import mul

import numpy as np

from perceptron.core import randomness
from perceptron.core.arrays import Floats, with_constant
from perceptron.core.hyperplane import fires, is_wrong, layer_scores, needs_update, scores
from perceptron.core.rounding import ROUNDING, UNDERFLOW, settle
from perceptron.core.training.checkpoints import Trail
from perceptron.core.training.orders import MISTAKE_STREAM, ORDERS, Schedule
from perceptron.core.training.pocket import Pocket
from perceptron.core.training.run import Event, Run, starting_weights
from perceptron.core.training.units import common_denominator

__all__ = ["FORMS", "ORDERS", "PerceptronRun", "update"]

# rate·y·x; rate·(t - o)·x with outputs 0 and 1; the same with outputs ±1, which is twice the step.
FORMS = ("yx", "zero-one", "plus-minus")

_BURST = 256  # the most updates between two looks at the clock
_BLOCK = 2**16  # the most multiplications in one look at a block of rows
_DARTS = 7  # the random rows tried before listing all the mistakes

# Python 3.11 has no sumprod.
_dot: Callable[[list[float], list[float]], float] = getattr(
    math, "sumprod", lambda a, b: sum(map(mul, a, b))
)


def update(weights: Floats, x: Floats, y: float, rate: float) -> Floats:
    """Learn from a mistake on x."""
    # y is +1 or -1. x ends in a constant 1,
    # so the last weight is the bias.
    nudge = rate * y * x
    return weights + nudge


class PerceptronRun(Run):
    """The perceptron rule on points X (n, d) with labels y = ±1, starting from theta (1, d + 1).

    In every order a pass is n visits, and the run has converged after one that needs no update.
    Nothing is validated; `Perceptron` does that.

    Inside, points and weights are counted in units that make them whole numbers wherever such
    units exist, so the arithmetic of a homework exercise is exact. `_real` converts back.
    """

    def __init__(
        self,
        X: Floats,
        y: Floats,
        theta: Floats,
        *,
        rate: float = 1,
        tie: str = "mistake",
        order: str = "cyclic",
        form: str = "yx",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
    ) -> None:
        super().__init__(len(X), max_epochs)
        self._X, self._y = np.asarray(X, dtype=np.float64), np.array(y, dtype=np.float64)
        self._tie, self._order, self._form, self._seed = tie, order, form, seed
        self._schedule = Schedule(len(X), shuffle=order == "shuffle", seed=seed)
        self._start = starting_weights(theta, fit_intercept)
        self._labels = array("d", self._y.tobytes())  # gives plain floats, which are quick
        self._tie_is_mistake = needs_update(np.zeros(2), np.array([-1.0, 1.0]), tie).tolist()
        with np.errstate(all="ignore"):
            rate = 2.0 * rate if form == "plus-minus" else float(rate)
            self._choose_units(with_constant(self._X, fit_intercept), rate)

        self._steps, self._rows = array("q"), array("i")  # when each update came, and from where
        self._fresh: list[Floats] = []  # weights that are not yet in the trail
        self._trail = Trail(self._weights)
        self._pocket = Pocket(self._X, self._y, tie)
        self._gap = 8  # the recent number of steps from one update to the next

    def _choose_units(self, inputs: Floats, rate: float) -> None:
        whole_inputs = common_denominator(inputs)
        unit = whole_inputs or 1
        inputs = np.rint(inputs * unit) if whole_inputs else inputs
        numbers: Floats = np.append(self._start * unit, rate)
        whole_numbers = common_denominator(numbers)
        finer = whole_numbers or 1
        numbers = np.rint(numbers * finer) if whole_numbers else numbers
        self._weights, self._rate, self._unit = numbers[:-1], float(numbers[-1]), unit * finer

        self._inputs: Floats | list[Floats] = inputs
        self._plain: list[list[float]] = []  # short vectors y·x, on which Python beats numpy
        self._signed = np.multiply(inputs.T, self._y, order="C")  # weights @ this is y·z
        self._largest = abs(self._signed).max(axis=1)
        self._start_size = self._size(self._weights)
        self._growth = self._size(self._rate * self._largest)
        exact = whole_inputs and whole_numbers
        self._drift = 0.0 if exact else np.minimum(self._rate * self._largest, 1e290)

    # Training

    def _compute(self) -> None:
        done, updates, weights = self.length, len(self._steps), self._weights
        size = self._start_size + (updates + _BURST) * self._growth  # no score will be larger
        self._doubt = 4 * ROUNDING * size + UNDERFLOW  # a score beyond this is no tie
        self._whole = np.ndim(self._drift) == 0 and size < 2.0**53
        if not size < 1e300:
            self._walk(done + 1)
            if not math.isfinite(self._size(self._weights)):
                del self._steps[updates:], self._rows[updates:]
                self.length, self._weights, self.outcome = done, weights, "diverged"
                return
        elif self._gap < 6 or self._order == "random-mistake":
            self._walk(min(done + _BURST, self._limit))
        else:
            self._leap(self._gap)
        self._gap = (self.length - done) // (len(self._steps) - updates + 1)
        self._trail.extend(self._fresh)
        self._fresh.clear()
        if self.length >= self._finish():
            self.length, self.outcome = self._finish(), "converged"
        elif self.length >= self._limit:
            self.outcome = "limit"

    def _walk(self, stop: int) -> None:
        """Look at one example at a time, which is quickest while mistakes are common."""
        if not isinstance(self._inputs, list):
            self._unpack()
        step, doubt, inputs, labels = self.length, self._doubt, self._inputs, self._labels
        plain, weights = self._plain, self._weights.tolist()
        for row in self._upcoming(stop):
            step += 1
            if plain:
                margin = _dot(plain[row], weights)
            else:
                margin = labels[row] * float(inputs[row].dot(self._weights))
            if not margin > doubt and self._learn(step, row, margin) and plain:
                weights = self._weights.tolist()
        self.length = step

    def _unpack(self) -> None:
        """Put the examples in lists, which give up one at a time more quickly than arrays do."""
        if self.pass_length <= 2 * _BLOCK:
            self._inputs = list(self._inputs)
        if len(self._signed) <= 6 and self._signed.size <= _BLOCK:
            self._plain = self._signed.T.tolist()

    def _leap(self, gap: int) -> None:
        """Score a block of examples and jump to its first mistake, for when mistakes are rare."""
        step, signed, doubt, rows = self.length, self._signed, self._doubt, None
        least, most = 1 + 512 // len(signed), 1 + _BLOCK // len(signed)  # examples in a block
        stop, finish, n = min(step + 4 * most, self._limit), self._finish(), self.pass_length
        restart, threshold = self._order == "restart", np.array(doubt)
        at = (step - self._last_update() if restart else step) % n
        if self._order == "shuffle":
            rows = self._schedule.rows(step, most // 4 + 1)
            signed, at, stop = signed.take(rows, axis=1), 0, min(stop, step + len(rows))
        for _ in range(_BURST // 2):
            margins = self._weights @ signed[:, at : at + min(least + gap, most, stop - step)]
            first = (margins <= threshold).tobytes().find(1)
            if first < 0:
                step, at, gap = step + len(margins), at + len(margins), 2 * len(margins)
            else:
                row = at + first if rows is None else rows.item(at + first)
                step, at, gap = step + first + 1, at + first + 1, gap // 2 + first
                if self._learn(step, row, margins.item(first)):
                    at, finish = 0 if restart else at, step + n
            if step >= stop or step >= finish:
                break
            if at == signed.shape[1]:
                at = 0
        self.length = step

    def _learn(self, step: int, row: int, margin: float) -> bool:
        """Update the weights if this row, whose y·z is not clearly positive, is a mistake."""
        if not margin < -self._doubt and not self._is_mistake(row, margin):
            return False
        self._weights = update(self._weights, self._inputs[row], self._labels[row], self._rate)
        self._fresh.append(self._weights)
        self._steps.append(step)
        self._rows.append(row)
        return True

    def _is_mistake(self, row: int, margin: float) -> bool:
        """Decide a close call just as the display does."""
        if margin == 0 and self._whole:
            return bool(self._tie_is_mistake[self._labels[row] > 0])
        theta = self._real(self._weights, len(self._steps))
        return bool(
            needs_update(scores(self._X[row], theta[:-1], theta[-1]), self._y[row], self._tie)
        )

    def _upcoming(self, stop: int) -> Iterator[int]:
        """The rows for the next steps, none of them later than step `stop`."""
        if self._order == "restart":
            steps, n = self._steps, self.pass_length
            return ((done - (steps[-1] if steps else 0)) % n for done in range(self.length, stop))
        if self._order == "random-mistake":
            return self._random_mistakes(stop - self.length)
        rows: list[int] = self._schedule.rows(self.length, stop - self.length).tolist()
        return iter(rows)

    def _random_mistakes(self, count: int) -> Iterator[int]:
        """Rows that are wrong, each as likely as any other; then, once none is, a last pass."""
        n, width, budget = self.pass_length, _DARTS + 1, 4 * _BLOCK
        if self.length > self._last_update():
            done = self.length - self._last_update()
            yield from range(done, min(done + count, n))
            return
        draws = randomness.uniform(
            self._seed, count * width, MISTAKE_STREAM, start=self.length * width
        )
        for *darts, pick in draws.reshape(count, width).tolist():
            row = next(filter(self._is_wrong, (int(dart * n) for dart in darts)), None)
            if row is None:
                theta = self._real(self._weights, len(self._steps))
                z = scores(self._X, theta[:-1], theta[-1])
                wrong = np.flatnonzero(needs_update(z, self._y, self._tie))
                if not wrong.size:
                    yield 0
                    return
                row, budget = int(wrong[int(pick * len(wrong))]), budget - self._X.size - 4096
            yield row
            if budget < 0:
                return

    def _is_wrong(self, row: int) -> bool:
        margin = self._signed[:, row].dot(self._weights)
        return not margin > self._doubt and (margin < -self._doubt or self._is_mistake(row, margin))

    def _last_update(self) -> int:
        return self._steps[-1] if self._steps else 0

    def _finish(self) -> int:
        """The step at which the run will have converged, unless an update comes first."""
        last = self._last_update()
        if self._order in ("cyclic", "shuffle"):
            last = self.epoch_at(last) * self.pass_length
        return last + self.pass_length

    def _size(self, weights: Floats) -> float:
        """A bound on the size of the scores that these weights give."""
        return float(abs(weights) @ self._largest)

    # Looking back

    def theta_at(self, step: int) -> Floats:
        return self._after(self.updates_at(step))

    def event_at(self, step: int) -> Event:
        self._check(step, first=1)
        earlier, updates = self.updates_at(step - 1), self.updates_at(step)
        if updates > earlier:
            row = self._rows[earlier]
        elif self._order in ("cyclic", "shuffle"):
            row = self._schedule.row(step)
        else:
            row = step - 1 - (self.previous_update(step) or 0)
        before, after = self._after(earlier), self._after(updates)
        score = layer_scores(self._X[row], before)
        output = np.where(fires(score, self._tie), 1.0, 0.0 if self._form == "zero-one" else -1.0)
        epoch = self.epoch_at(step)
        return Event(step, epoch, row, score, output, updates > earlier, before, after, None)

    def path(self, step: int, most: int) -> Floats:
        updates = self.updates_at(step)
        path = self._real(self._trail.up_to(updates, most, self._redo), 1)[:, None]
        path[0], path[-1] = self._start, self._after(updates)
        return path

    def updates_at(self, step: int) -> int:
        self._check(step)
        return bisect_right(self._steps, step)

    def next_update(self, step: int) -> int | None:
        index = bisect_right(self._steps, step)
        return self._steps[index] if index < len(self._steps) else None

    def previous_update(self, step: int) -> int | None:
        index = bisect_left(self._steps, step)
        return self._steps[index - 1] if index else None

    def pocket_at(self, step: int, seconds: float | None = None) -> tuple[Floats, int]:
        """The weights with the fewest points wrong up to a step, and that number.

        Each update costs a look at all the data, once. Given `seconds`, the answer is the best
        of the updates that there was time for; ask again until `pocket_ready(step)`.
        """
        return self._pocket.best(self.updates_at(step), self._after_each, seconds)

    def pocket_ready(self, step: int) -> bool:
        """Whether `pocket_at` has weighed every update up to a step."""
        return self._pocket.ready(self.updates_at(step))

    def _standing(self, step: int) -> tuple[int, float]:
        (theta,) = self.theta_at(step)
        z = scores(self._X, theta[:-1], theta[-1])
        wrong = is_wrong(z, self._y, self._tie)
        return int(np.count_nonzero(wrong)), float(abs(z[wrong]).sum()) / len(z)

    def _after(self, updates: int) -> Floats:
        """theta after that many updates."""
        return self._after_each(range(updates, updates + 1))

    def _after_each(self, updates: range) -> Floats:
        weights = self._trail.stretch(updates, self._redo)
        thetas = self._real(weights, np.arange(updates.start, updates.stop, 1.0)[:, None])
        if updates.start == 0:
            thetas[:1] = self._start  # to the last digit, which changing units may have moved
        return thetas

    def _redo(self, weights: Floats, number: int) -> Floats:
        row = self._rows[number - 1]
        return update(weights, self._inputs[row], self._labels[row], self._rate)

    def _real(self, weights: Floats, updates: int | Floats) -> Floats:
        """Weights in the caller's units, cleared of the rounding error of that many updates."""
        return settle(weights, size=updates * self._drift) / float(self._unit) + 0.0
