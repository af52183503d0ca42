"""Gradient descent for one neuron, or for a layer of k neurons side by side.

X is (n, d), the targets T are (n, k), and theta is (k, d + 1) with the bias last. The loss is
summed over the neurons and averaged over the examples.
"""

from array import array
from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from perceptron.core.activations import Activation, named
from perceptron.core.arrays import Floats, Mask, with_constant
from perceptron.core.hyperplane import fires, layer_scores
from perceptron.core.rounding import ROUNDING
from perceptron.core.training.checkpoints import Trail
from perceptron.core.training.orders import Schedule
from perceptron.core.training.run import Event, Outcome, Run, starting_weights

ORDERS = ("cyclic", "shuffle")  # the orders that differ here; any other is taken as cyclic

_BURST = 32  # the most examples learned between two looks at the clock
_BLOCK = 2**14  # the most multiplications in one look at a block of rows
_CLOSE = 1e-9  # errors, or their net pull, count as gone once they are this small a fraction
_RUNAWAY = 1e12  # scores have diverged once they are this many times too large


def descend(weights: Floats, gradient: Floats, rate: float) -> Floats:
    """Take one step down the loss."""
    # The gradient points uphill,
    # so go the other way.
    nudge = -rate * gradient
    return weights + nudge


def mean_loss(X: Floats, T: Floats, theta: Floats, activation: str, loss: str) -> float:
    """The loss of the weights theta."""
    f, cost = named(activation, loss)
    return float(cost.value(layer_scores(X, theta), T, f).sum()) / len(X)


def gradient(X: Floats, T: Floats, theta: Floats, activation: str, loss: str) -> Floats:
    """The slope of `mean_loss` along each weight, shaped like theta."""
    f, cost = named(activation, loss)
    return cost.slope(layer_scores(X, theta), T, f).T @ with_constant(X, True) / len(X)


def losses(X: Floats, T: Floats, thetas: Floats, activation: str, loss: str) -> Floats:
    """The loss of one neuron under each of many weights: (m, d + 1) gives (m,)."""
    f, cost = named(activation, loss)
    targets, total = T.reshape(len(X), 1), np.zeros(len(thetas))
    for rows in _blocks(len(X), 4 * _BLOCK // max(1, len(thetas))):
        total += cost.value(layer_scores(X[rows], thetas), targets[rows], f).sum(axis=0)
    return total / len(X)


def misclassified(z: Floats, T: Floats, f: Activation) -> Mask:
    """Which rows are wrong: by the sign of one neuron's score, or by the largest of a layer's."""
    if T.shape[1] == 1:
        wrong: Mask = fires(z[:, 0], "positive") != (T[:, 0] > (f.low + f.high) / 2)
    else:
        wrong = z.argmax(axis=1) != T.argmax(axis=1)
    return wrong


def _blocks(n: int, size: int) -> list[slice]:
    size = max(1, size)
    return [slice(start, start + size) for start in range(0, n, size)]


@dataclass
class _Survey:
    """How some weights do on all the data."""

    gradient: Floats
    loss: float = 0.0
    wrong: int = 0
    worst_error: float = 0.0  # the largest gap between an output and its target


class DescentRun(Run):
    """Gradient descent from theta, on all the examples at once (`batch`) or one at a time.

    A step is an update if it changed the weights. Nothing is validated.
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
    ) -> None:
        super().__init__(1 if batch else len(X), max_epochs)
        self._X = np.asarray(X, dtype=np.float64)
        self._T = np.asarray(T, dtype=np.float64).reshape(len(X), -1)
        self._inputs = with_constant(self._X, fit_intercept)
        self._f, self._loss = named(activation, loss)
        self._convex = activation == self._loss.convex_with
        self.settled_at: int | None = None  # the pass since which every pass ends where it began
        self._rate, self._batch, self._fit_intercept = rate, batch, fit_intercept
        self._schedule = Schedule(len(X), shuffle=order == "shuffle", seed=seed)
        self._theta = starting_weights(theta, fit_intercept)
        self._travel = np.zeros_like(self._theta)  # how far each weight has gone in this pass
        self._blocks = _blocks(len(X), _BLOCK // self._theta.size)

        self._largest = np.array([abs(column).max() for column in self._inputs.T])
        self._target_size = float(abs(self._T).max()) or 1.0
        spread = float(self._T.max() - self._T.min()) or self._target_size
        self._tolerance = _CLOSE * spread + ROUNDING * self._target_size

        self._trail = Trail(self._theta)
        self._moved = bytearray()  # for each step, whether it changed the weights
        self._updates = array("q", [0])  # these three: at the start, and after each pass
        self._wrong, self._losses = array("q"), array("d")
        self._training = self._train()

    # Training

    def _compute(self) -> None:
        next(self._training, None)

    def _train(self) -> Iterator[None]:
        """The whole run. Each `yield`, here or in what it calls, is a place to pause."""
        self._ceiling = 1e150
        if not self._f.bounded:
            expected = self._target_size + float(self._size(self._theta))
            self._ceiling = min(self._ceiling, _RUNAWAY * expected)
        survey = yield from self._survey(self._theta)
        self._note(survey)
        while self.outcome is None:
            before, done = self._theta, self.length
            if self._batch:
                thetas = self._finite([descend(self._theta, survey.gradient, self._rate)])
            else:
                thetas = yield from self._all_but_the_last_step()
            if not thetas:
                self.outcome = "diverged"
                return
            survey = yield from self._survey(thetas[0])
            outcome = yield from self._verdict(before, thetas[0], survey)
            self._record(thetas)
            self._note(survey)
            self._updates.append(self._updates[-1] + self._moved.count(1, done))
            self._note_return(before)
            if outcome is None and self.length >= self._limit:
                outcome = "settled" if self.settled_at else "limit"
            self.outcome = outcome
            yield

    def _note_return(self, before: Floats) -> None:
        """Note whether the pass moved the weights, only to bring them back.

        That doesn't end the run, since the weights still change from step to step.
        """
        returned = self._travel.any() and (abs(self._theta - before) <= _CLOSE * self._travel).all()
        self.settled_at = (self.settled_at or self.epoch_at(self.length)) if returned else None
        self._travel[:] = 0

    def _all_but_the_last_step(self) -> Generator[None, None, list[Floats]]:
        """Make a pass, an example at a time, and return its last weights unless it diverges.

        The last step is held back so that the pass and its survey appear together.
        """
        end = self.length + self.pass_length
        while True:
            theta, thetas = self._theta, []
            for row in self._schedule.rows(self.length, min(_BURST, end - self.length)).tolist():
                theta = descend(theta, self._gradient(theta, row), self._rate)
                thetas.append(theta)
            finite = self._finite(thetas)
            if self.length + len(finite) == end:
                self._record(finite[:-1])
                return finite[-1:]
            self._record(finite)
            if len(finite) < len(thetas):
                return []
            yield

    def _gradient(self, theta: Floats, row: int) -> Floats:
        """The gradient of one example's loss."""
        x: Floats = self._inputs[row]
        slopes: Floats = self._loss.slope(theta.dot(x), self._T[row], self._f)[:, None]
        return slopes * x

    def _survey(self, theta: Floats) -> Generator[None, None, _Survey]:
        survey, n = _Survey(np.zeros(theta.shape)), len(self._X)
        for rows in self._blocks:
            if rows.start:
                yield
            z, T = layer_scores(self._X[rows], theta), self._T[rows]
            survey.gradient += self._loss.slope(z, T, self._f).T @ self._inputs[rows] / n
            survey.loss += float(self._loss.value(z, T, self._f).sum()) / n
            survey.wrong += int(np.count_nonzero(misclassified(z, T, self._f)))
            survey.worst_error = max(survey.worst_error, float(abs(self._f.value(z) - T).max()))
        return survey

    def _verdict(
        self, before: Floats, theta: Floats, survey: _Survey
    ) -> Generator[None, None, Outcome | None]:
        """Whether the pass from `before` to `theta` left nothing to learn, and why.

        A small gradient alone proves nothing: a low rate, small inputs or a saturated sigmoid
        all give one. Either the errors must be gone, or their pulls must cancel each other.
        """
        if self._f.flat:
            return "flat"
        if survey.worst_error <= self._tolerance:
            return "converged"
        if self._size(theta - before) > 1e-6 * (self._size(theta) + self._target_size):
            return None
        net, gross = np.zeros(theta.shape), np.zeros(theta.shape)
        for rows in self._blocks:
            if rows.start:
                yield
            z, inputs = layer_scores(self._X[rows], theta), self._inputs[rows].copy()
            if self._fit_intercept:
                inputs[:, :-1] -= self._X[0]  # far from the origin, every input mimics the bias
            inputs /= np.where(self._largest > 0, self._largest, 1.0)  # so that nothing underflows
            pulls = self._loss.slope(z, self._T[rows], self._f)
            noise = ROUNDING * self._target_size * self._f.slope(z)
            net += pulls.T @ inputs
            gross += (_CLOSE * abs(pulls) + noise).T @ abs(inputs)
        if not gross.any():
            return "flat"
        if not (abs(net) <= gross).all():
            return None
        return "converged" if self._convex else "stalled"

    def _finite(self, thetas: list[Floats]) -> list[Floats]:
        """These weights, up to the first that has run away."""
        sound = self._size(np.array(thetas)) <= self._ceiling
        return thetas if sound.all() else thetas[: int(sound.argmin())]

    def _size(self, thetas: Floats) -> Floats:
        """A bound on the size of the scores that each theta gives."""
        sizes: Floats = (abs(thetas) @ self._largest).max(axis=-1)
        return sizes

    def _record(self, thetas: list[Floats]) -> None:
        if thetas:
            stack = np.array([self._theta, *thetas])
            moves = abs(stack[1:] - stack[:-1])
            self._travel += moves.sum(axis=0)
            self._moved += moves.any(axis=(1, 2)).tobytes()
            self._trail.extend(thetas)
            self._theta, self.length = thetas[-1], self.length + len(thetas)

    def _note(self, survey: _Survey) -> None:
        self._wrong.append(survey.wrong)
        self._losses.append(survey.loss)

    # Looking back

    def theta_at(self, step: int) -> Floats:
        self._check(step)
        return self._trail.at(step, self._redo)

    def event_at(self, step: int) -> Event:
        self._check(step, first=1)
        before, after = self.theta_at(step - 1), self.theta_at(step)
        row = score = output = None
        if not self._batch:
            row = self._schedule.row(step)
            score = layer_scores(self._X[row], before)
            output = self._f.value(score)
        updated, slope = bool(self._moved[step - 1]), self._gradient_of_step(before, step) + 0.0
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
        survey = self._whole_survey(self.theta_at(step))
        return survey.wrong, survey.loss

    def _redo(self, theta: Floats, step: int) -> Floats:
        return descend(theta, self._gradient_of_step(theta, step), self._rate)

    def _gradient_of_step(self, theta: Floats, step: int) -> Floats:
        if self._batch:
            return self._whole_survey(theta).gradient
        return self._gradient(theta, self._schedule.row(step))

    def _whole_survey(self, theta: Floats) -> _Survey:
        slices = self._survey(theta)
        try:
            while True:
                next(slices)
        except StopIteration as end:
            survey: _Survey = end.value
            return survey
