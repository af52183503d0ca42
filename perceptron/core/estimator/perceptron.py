"""The perceptron rule as an estimator."""

from itertools import pairwise
from typing import Any, Self, cast

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.estimator.base import Estimator, Training
from perceptron.core.hyperplane import TIES
from perceptron.core.margin import can_converge
from perceptron.core.model import LinearModel, Model
from perceptron.core.rule import FORMS, PerceptronRun
from perceptron.core.training.orders import ORDERS
from perceptron.core.training.run import Run


class Perceptron(Estimator):
    """One neuron, trained by the perceptron rule.

    rate: the size of an update. From a zero start it only scales the weights.
    tie: a score of exactly 0 is a "mistake" for both classes, or "positive", or "negative".
    order: "cyclic", "restart" (after each update), "shuffle" (each pass) or "random-mistake".
    fit_intercept: whether the neuron has a bias.
    max_epochs: the most passes, where a pass is as many visits as there are points.
    seed: fixes the random orders.
    form: "yx" or "zero-one", which are the same step, or "plus-minus", which is twice that.
    pocket: keep the weights that got the fewest rows wrong, in place of the last ones.

    `fit` sets `coef_` (1, d), `intercept_` (1,), `classes_` (2,), `n_updates_`, `n_iter_`,
    `errors_`, `converged_`, `run_`, which can replay every step, and `outcome_`:

    "converged": a full pass needed no update.
    "never": all weights would update on some point, so more passes can't help. Under
    tie="mistake" that includes a point that must score 0, even if its output is right.
    "limit": some weights need no update, but `max_epochs` came first.
    "diverged": the numbers overflowed.
    """

    rule = "perceptron"

    def __init__(
        self,
        rate: float = 1,
        tie: str = "mistake",
        order: str = "cyclic",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
        *,
        form: str = "yx",
        pocket: bool = False,
    ) -> None:
        self.rate = rate
        self.tie = tie
        self.order = order
        self.fit_intercept = fit_intercept
        self.max_epochs = max_epochs
        self.seed = seed
        self.form = form
        self.pocket = pocket
        self._check_options()

    def partial_fit(
        self,
        X: object,
        y: object,
        classes: object = None,
        coef_init: object = None,
        intercept_init: object = None,
    ) -> Self:
        """Make one pass over these rows, from the weights so far or those given.

        The first call needs both labels: in y, or else in `classes`. With a pocket, training goes
        on from the last weights, and the pocket's stay unless others do better on these rows.
        """
        afresh = coef_init is not None or intercept_init is not None
        if afresh or not (self.pocket and self.__sklearn_is_fitted__()):
            return super().partial_fit(X, y, classes, coef_init, intercept_init)
        kept, last = (self.coef_, self.intercept_), self.run_.theta_at(self.run_.length)
        earlier = self.model_at()
        super().partial_fit(X, y, classes, last[:, :-1], last[:, -1])
        if self.training_.wrong(earlier) <= self.training_.wrong(self.model_at()):
            self.coef_, self.intercept_ = kept
        return self

    @property
    def errors_(self) -> list[int]:
        """The number of updates in each pass."""
        return self._history()

    def _check_options(self) -> None:
        super()._check_options()
        validation.choice("tie", self.tie, TIES)
        validation.choice("order", self.order, ORDERS)
        validation.choice("form", self.form, FORMS)
        validation.switch("pocket", self.pocket)

    def _run(self, training: Training) -> Run:
        X, y, start, options, _ = training
        return PerceptronRun(X, y, start, **{k: v for k, v in options.items() if k != "pocket"})

    def _model(self, theta: Floats) -> Model:
        return LinearModel(theta, tie=self.tie, signed=self.form == "plus-minus")

    def _each_pass(self) -> list[Any]:
        run = self.run_
        ends = [*range(0, run.length, run.pass_length), run.length]
        return [after - before for before, after in pairwise(map(run.updates_at, ends))]

    def _outcome(self) -> str:
        outcome = super()._outcome()
        X, y, _, options, _ = self.training_
        if outcome == "limit" and not can_converge(X, y, options["fit_intercept"], options["tie"]):
            return "never"
        return outcome

    def _step_to_keep(self) -> int:
        run = cast(PerceptronRun, self.run_)
        return run.pocket_step(run.length) if self.pocket else run.length
