"""The run of gradient descent, for one neuron or a layer of k. The rule is in rule/gradient.py.

X is (n, d), the targets T are (n, k), and theta is (k, d + 1) with the bias last. The loss is
summed over the neurons and averaged over the examples.
"""

from array import array
from collections.abc import Iterator

import numpy as np

from perceptron.core.activations import named
from perceptron.core.arrays import Floats, row_blocks
from perceptron.core.hyperplane import layer_scores
from perceptron.core.rule.gradient import Slope, gradient, update
from perceptron.core.slices import Steps, finish
from perceptron.core.training.checkpoints import Trail
from perceptron.core.training.run import Event, Run, starting_weights
from perceptron.core.training.schedule import Rows, Schedule
from perceptron.core.training.survey import CLOSE, Survey, Surveyor

ORDERS = ("cyclic", "shuffle")  # the orders that differ here; any other is taken as cyclic

_BURST = 32  # the most examples learned between two looks at the clock
_RUNAWAY = 1e12  # scores have diverged once they are this many times too large


def losses(X: Floats, T: Floats, thetas: Floats, activation: str, loss: str) -> Floats:
    """The loss of one neuron under each of many weights: (m, d + 1) gives (m,)."""
    f, cost = named(activation, loss)
    targets, total = T.reshape(len(X), 1), np.zeros(len(thetas))
    for rows in row_blocks(targets, 2**16 // max(1, len(thetas))):
        total += cost.value(layer_scores(X[rows], thetas), targets[rows], f).sum(axis=0)
    return total / len(X)


class DescentRun(Run):
    """Gradient descent from theta, on all the examples at once (`batch`) or one at a time.

    A step is an update if it changed the weights. A point's class is whether its score reaches
    `threshold`. Nothing is validated.
    """

    def __init__(
        self,
        X: Floats,
        T: Floats,
        theta: Floats,
        *,
        rate: float = 0.1,
        activation: str = "sigmoid",
        loss: str = "squared",
        batch: bool = True,
        order: str = "cyclic",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
        threshold: float = 0,
    ) -> None:
        super().__init__(1 if batch else len(X), max_epochs)
        self._X = np.asarray(X, dtype=np.float64)
        self._T = np.asarray(T, dtype=np.float64).reshape(len(X), -1)
        self._f, cost = named(activation, loss)
        self._slope: Slope = lambda z, t: cost.slope(z, t, self._f)
        self._rate, self._batch, self._fit_intercept = rate, batch, fit_intercept
        self._schedule = Schedule(len(X), shuffle=order == "shuffle", seed=seed)
        self._surveyor = Surveyor(self._X, self._T, activation, loss, fit_intercept, threshold)
        self._theta = self._start = starting_weights(theta, fit_intercept)
        self._learn_burst, self._burst = self._learn_each, _BURST
        if (activation, loss) == ("identity", "squared") and not batch and len(X) > _BURST:
            self._take_the_shortcut(cyclic=order != "shuffle")

        self.settled_at: int | None = None  # the pass since which every pass ends where it began
        self._travel = np.zeros_like(self._theta)  # how far each weight has gone in this pass
        self._trail = Trail(self._theta)
        self._moved = bytearray()  # for each step, whether it changed the weights
        self._updates = array("q", [0])  # these three: at the start, and after each pass
        self._wrong, self._losses = array("q"), array("d")
        self._training = self._train()

    # The rule

    def _learn_each(self, theta: Floats, rows: Rows) -> Floats:
        """theta after each of these examples in turn."""
        w, b, ws, bs = theta[:, :-1].copy(), theta[:, -1], [], []
        for row in map(int, rows):
            dw, db = gradient(w, b, self._X[row], self._T[row], self._slope)
            w, new_b = update(w, b, dw, db, self._rate)
            b = new_b if self._fit_intercept else b
            ws.append(w)
            bs.append(b)
        return _joined(np.array(ws), np.array(bs))

    def _learn_all(self, theta: Floats, survey: Survey) -> Floats:
        """theta after one step on all the examples."""
        dw, db = survey.gradient[:, :-1], survey.gradient[:, -1]
        return _joined(*update(theta[:, :-1], theta[:, -1], dw, db, self._rate))

    # Training

    def _take_the_shortcut(self, cyclic: bool) -> None:
        from perceptron.core.training.linear_descent import LinearDescent  # Downloaded on demand.

        quick = LinearDescent(self._surveyor.inputs, self._T, self._rate, cyclic)
        if quick.is_stable:
            self._learn_burst, self._burst = quick.learn_each, quick.burst

    def _compute(self) -> None:
        next(self._training, None)

    def _train(self) -> Iterator[float]:
        """The whole run. Each `yield`, here or in what it calls, is a place to pause."""
        surveyor, self._ceiling = self._surveyor, 1e150
        if not self._f.bounded:
            expected = surveyor.target_size + float(surveyor.size(self._theta))
            self._ceiling = min(self._ceiling, _RUNAWAY * expected)
        survey = yield from surveyor.survey(self._theta)
        self._note(survey)
        while self.outcome is None:
            before, done = self._theta, self.length
            if self._batch:
                last = self._finite(self._learn_all(before, survey)[None])
            else:
                last = yield from self._all_but_the_last_step()
            if not len(last):
                self.outcome = "diverged"
                return
            survey = yield from surveyor.survey(last[0])
            outcome = yield from surveyor.ending(before, last[0], survey)
            self._record(last)
            self._note(survey)
            self._updates.append(self._updates[-1] + self._moved.count(1, done))
            if not self._batch:
                self._note_return(before)
            if outcome is None and self.length >= self._limit:
                outcome = "settled" if self.settled_at else "limit"
            self.outcome = outcome
            yield 0.0

    def _all_but_the_last_step(self) -> Steps[Floats]:
        """Make a pass, an example at a time. Return a stack of its last theta, or an empty one.

        The last step is held back so that the pass and its survey appear together.
        """
        end = self.length + self.pass_length
        while True:
            rows = self._schedule.rows(self.length, min(self._burst, end - self.length))
            thetas = self._finite(self._learn_burst(self._theta, rows))
            if self.length + len(thetas) == end:
                self._record(thetas[:-1])
                return thetas[-1:]
            self._record(thetas)
            if len(thetas) < len(rows):
                return thetas[:0]
            yield 0.0

    def _finite(self, thetas: Floats) -> Floats:
        """These weights, up to the first that has run away."""
        sound = self._surveyor.size(thetas) <= self._ceiling
        return thetas if sound.all() else thetas[: int(sound.argmin())]

    def _record(self, thetas: Floats) -> None:
        if len(thetas):
            moves = abs(thetas - np.concatenate([self._theta[None], thetas[:-1]]))
            self._travel += moves.sum(axis=0)
            self._moved += moves.any(axis=(1, 2)).tobytes()
            self._trail.extend(thetas)
            self._theta, self.length = thetas[-1], self.length + len(thetas)

    def _note(self, survey: Survey) -> None:
        self._wrong.append(survey.wrong)
        self._losses.append(survey.loss)

    def _note_return(self, before: Floats) -> None:
        """Note whether the pass moved the weights, only to bring them back.

        That doesn't end the run, since the weights still change from step to step.
        """
        returned = (abs(self._theta - before) <= CLOSE * self._travel).all() and self._travel.any()
        self.settled_at = (self.settled_at or self.epoch_at(self.length)) if returned else None
        self._travel[:] = 0

    # Looking back

    def theta_at(self, step: int) -> Floats:
        self._check(step)
        theta = self._trail.at(step, self._redo)
        return np.where(abs(theta) < self._surveyor.noise(self._start, theta), 0.0, theta)

    def event_at(self, step: int) -> Event:
        self._check(step, first=1)
        before, after = self.theta_at(step - 1), self.theta_at(step)
        row = score = output = None
        if not self._batch:
            row = self._schedule.row(step)
            score = layer_scores(self._X[row], before)
            output = self._f.value(score)
        updated, slope = bool(self._moved[step - 1]), self._gradient_of_step(before, step) + 0.0
        if self._batch:
            slope[self._rate * abs(slope) < self._surveyor.noise(self._start, after)] = 0.0
        return Event(step, self.epoch_at(step), row, score, output, updated, before, after, slope)

    def path(self, step: int, most: int) -> Floats:
        self._check(step)
        return self._trail.up_to(step, most, self._redo)

    def updates_at(self, step: int) -> int:
        self._check(step)
        passes = step // self.pass_length
        return self._updates[passes] + self._moved.count(1, passes * self.pass_length, step)

    def next_update(self, step: int) -> int | None:
        return self._moved.find(1, step) + 1 or None

    def previous_update(self, step: int) -> int | None:
        return self._moved.rfind(1, 0, max(0, step - 1)) + 1 or None

    def _standing(self, step: int) -> tuple[int, float]:
        epoch = self.epoch_at(step)
        if epoch < len(self._losses):
            return self._wrong[epoch], self._losses[epoch]
        survey = finish(self._surveyor.survey(self.theta_at(step)))
        return survey.wrong, survey.loss

    def _redo(self, theta: Floats, step: int) -> Floats:
        if self._batch:
            return self._learn_all(theta, finish(self._surveyor.survey(theta)))
        after: Floats = self._learn_each(theta, self._schedule.rows(step - 1, 1))[0]
        return after

    def _gradient_of_step(self, theta: Floats, step: int) -> Floats:
        if self._batch:
            return finish(self._surveyor.survey(theta)).gradient
        row = self._schedule.row(step)
        dw, db = gradient(theta[:, :-1], theta[:, -1], self._X[row], self._T[row], self._slope)
        return _joined(dw, db if self._fit_intercept else np.zeros_like(db))


def _joined(w: Floats, b: Floats) -> Floats:
    """w and b as one array, with the bias last."""
    return np.concatenate([w, b[..., None]], axis=-1)
