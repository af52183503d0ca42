"""The run of any rule that looks at one example at a time and updates on some of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.hyperplane import fires, is_wrong, layer_scores
from perceptron.core.training.additive import AdditiveLearner
from perceptron.core.training.binding import BoundRule, Rule
from perceptron.core.training.learner import DivergedError, Learner, PlainLearner
from perceptron.core.training.orders import ORDERS
from perceptron.core.training.pocket import Pocket
from perceptron.core.training.run import Event, Run, starting_weights


class RuleRun(Run):
    """A rule on points X (n, d) with labels y = ±1, starting from theta (1, d + 1).

    In every order a pass is n visits, and the run has converged after one that needs no update.
    Nothing is validated.

    options: settings of the rule's own, for whichever of its functions names them.
    additive_below: a promise that the rule updates when y·z is below this and never when it is
        above, and that it adds rate·y·x to w and rate·y to b. It makes the run quick and exact.
    low_output: what an event shows as the output of a neuron that doesn't fire.
    """

    def __init__(
        self,
        rule: Rule,
        X: Floats,
        y: Floats,
        theta: Floats,
        *,
        rate: float = 1,
        tie: str = "mistake",
        order: str = "cyclic",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
        options: Mapping[str, object] | None = None,
        additive_below: float | None = None,
        low_output: float = -1.0,
    ) -> None:
        super().__init__(len(X), max_epochs)
        self._X, self._y = np.asarray(X, dtype=np.float64), np.array(y, dtype=np.float64)
        self._tie, self._low_output = tie, low_output
        self._start = starting_weights(theta, fit_intercept)
        bound = BoundRule(rule, rate, tie, options or {})
        task = bound, self._X, self._y, self._start[0], fit_intercept
        self._learner: Learner
        with np.errstate(all="ignore"):
            if additive_below is None:
                self._learner = self._any_learner(bound, fit_intercept)
            else:
                self._learner = AdditiveLearner(
                    *task, rate=rate, threshold=additive_below, cyclic=order == "cyclic"
                )
        self._follow(order, seed)
        self._pocket = Pocket(self._X, self._y, tie)

    def _any_learner(self, rule: BoundRule, bias: bool) -> Learner:
        """For a rule that is not additive. A subclass may know a quicker way."""
        return PlainLearner(rule, self._X, self._y, self._start[0], bias)

    def _follow(self, order: str, seed: int) -> None:
        """Lead the learner through the rows in this order."""
        self._steps = self._learner.steps
        self._order = ORDERS[order](self._learner, len(self._X), seed)
        self._training: Iterator[int] = self._order.train(self._limit)

    def _compute(self) -> None:
        try:
            self.length = next(self._training)
        except DivergedError as error:
            self.length, self.outcome = error.step - 1, "diverged"
        else:
            if self.length >= (finish := self._order.finish()):
                self.length, self.outcome = finish, "converged"
            elif self.length >= self._limit:
                self.outcome = "limit"
        self._learner.pause()

    def theta_at(self, step: int) -> Floats:
        return self._after(self.updates_at(step))

    def event_at(self, step: int) -> Event:
        self._check(step, first=1)
        earlier, updates = self.updates_at(step - 1), self.updates_at(step)
        if updates > earlier:
            row = self._learner.rows[earlier]
        else:
            row = self._order.row(step, self.previous_update(step) or 0)
        before, after = self._after(earlier), self._after(updates)
        score = self._scores(self._X[row], before)
        output = np.where(fires(score, self._tie), 1.0, self._low_output)
        epoch = self.epoch_at(step)
        return Event(step, epoch, row, score, output, updates > earlier, before, after, None)

    def path(self, step: int, most: int) -> Floats:
        updates = self.updates_at(step)
        path = self._learner.path(updates, most)[:, None]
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
        return self._pocket.best(self.updates_at(step), self.weights_after, seconds)

    def pocket_step(self, step: int) -> int:
        """The step that made the weights of `pocket_at(step)`."""
        self.pocket_at(step)
        updates = self._pocket.record(self.updates_at(step))
        return self._steps[updates - 1] if updates else 0

    def pocket_ready(self, step: int) -> bool:
        """Whether `pocket_at` has weighed every update up to a step."""
        return self._pocket.ready(self.updates_at(step))

    def _scores(self, X: Floats, theta: Floats) -> Floats:
        return layer_scores(X, theta)

    def _standing(self, step: int) -> tuple[int, float]:
        z = self._scores_at(step)[:, 0]
        wrong = is_wrong(z, self._y, self._tie)
        return int(np.count_nonzero(wrong)), float(abs(z[wrong]).sum()) / len(z)

    def _scores_at(self, step: int) -> Floats:
        """The training points' scores, by whatever predicts at a step."""
        return self._scores(self._X, self.theta_at(step))

    def _after(self, updates: int) -> Floats:
        """theta after that many updates."""
        return self.weights_after(range(updates, updates + 1))

    def updated_rows(self, updates: range) -> list[int]:
        """The row of each of these updates, which count from 1."""
        return self._learner.rows[updates.start - 1 : updates.stop - 1].tolist()

    def weights_after(self, updates: range) -> Floats:
        """The weights after each of these numbers of updates, a row each."""
        thetas = self._learner.thetas(updates)
        if updates.start == 0:
            thetas[:1] = self._start  # to the last digit, which changing units may have moved
        return thetas
