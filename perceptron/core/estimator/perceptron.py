"""The perceptron rule as an estimator."""

from dataclasses import replace
from typing import Self, cast

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.estimator.base import MistakeDriven, Training
from perceptron.core.hyperplane import TIES
from perceptron.core.limits import MAX_CLASSES
from perceptron.core.margin import can_converge
from perceptron.core.model import LinearModel, Model, WinnerModel
from perceptron.core.rule import FORMS, PerceptronRun
from perceptron.core.training.averaged_run import AveragedRun
from perceptron.core.training.multiclass_run import MulticlassRun
from perceptron.core.training.orders import ORDERS
from perceptron.core.training.run import Run


class Perceptron(MistakeDriven):
    """One neuron, trained by the perceptron rule.

    rate: the size of an update. From a zero start it only scales the weights.
    tie: a score of exactly 0 is a "mistake" for both classes, or "positive", or "negative".
    order: "cyclic", "restart" (after each update), "shuffle" (each pass) or "random-mistake".
    fit_intercept: whether the neuron has a bias.
    max_epochs: the most passes, where a pass is as many visits as there are points.
    seed: fixes the random orders.
    form: "yx" or "zero-one", which are the same step, or "plus-minus", which is twice that.
    pocket: keep the weights that got the fewest rows wrong, in place of the last ones.
    margin: above 0, update whenever y·z is at most this, and not only on mistakes.
    average: keep the mean of the weights held after each visit, in place of the last ones.

    `fit` sets `coef_` (1, d), `intercept_` (1,), `classes_` (2,), `n_updates_`, `n_iter_`,
    `errors_`, `converged_`, `run_`, which can replay every step, and `outcome_`:

    "converged": a full pass needed no update.
    "never": all weights would update on some point, so more passes can't help. Under
    tie="mistake" that includes a point that must score 0, even if its output is right.
    "limit": some weights need no update, but `max_epochs` came first.
    "diverged": the numbers overflowed.

    With k > 2 classes it follows the multiclass rule, and `coef_` is (k, d). The first class wins a
    tie, `tie` and `form` have no effect, and the outcome is never "never". `margin` and `average`
    are for two classes only.
    """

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
        margin: float = 0,
        average: bool = False,
    ) -> None:
        self.rate = rate
        self.tie = tie
        self.order = order
        self.fit_intercept = fit_intercept
        self.max_epochs = max_epochs
        self.seed = seed
        self.form = form
        self.pocket = pocket
        self.margin = margin
        self.average = average
        self._check_options()

    @property
    def rule(self) -> str:
        """What a link calls the learning rule."""
        if len(vars(self).get("classes_", ())) > 2:
            return "multiclass"
        return "averaged" if self.average else "margin" if self.margin else "perceptron"

    def partial_fit(
        self,
        X: object,
        y: object,
        classes: object = None,
        coef_init: object = None,
        intercept_init: object = None,
    ) -> Self:
        """Make one pass over these rows, from the weights so far or those given.

        The first call needs every label: in y, or else in `classes`. With a pocket, training goes
        on from the last weights, and the pocket's stay unless others do better on these rows.
        An average goes on from the last weights too, and takes in every call's visits.
        """
        afresh = coef_init is not None or intercept_init is not None
        if afresh or not ((self.pocket or self.average) and self.__sklearn_is_fitted__()):
            return super().partial_fit(X, y, classes, coef_init, intercept_init)
        kept, last = (self.coef_, self.intercept_), self.run_.theta_at(self.run_.length)
        earlier, visits = self.model_at(), self._visits
        super().partial_fit(X, y, classes, last[:, :-1], last[:, -1])
        if self.average:
            share = visits / (visits + self._visits)
            self.coef_ = self.coef_ + share * (kept[0] - self.coef_)
            self.intercept_ = self.intercept_ + share * (kept[1] - self.intercept_)
            self._visits += visits
        elif self.training_.wrong(earlier) <= self.training_.wrong(self.model_at()):
            self.coef_, self.intercept_ = kept
        return self

    def model_at(self, step: int | None = None) -> Model:
        """What predicts after a step of `run_`, or with the fitted weights."""
        model = super().model_at(step)
        if step == 0 or not self.training_.options.get("average"):
            return model
        if step is None:
            return replace(model, last=self._last)
        run = cast(AveragedRun, self.run_)
        return replace(self._model(run.average_at(step)), last=run.theta_at(step))

    def _check_options(self) -> None:
        super()._check_options()
        validation.choice("tie", self.tie, TIES)
        validation.choice("order", self.order, ORDERS)
        validation.choice("form", self.form, FORMS)
        validation.switch("pocket", self.pocket)
        validation.switch("average", self.average)
        if self.margin != 0:
            validation.positive("margin", self.margin)
        if self.pocket and self.average:
            raise ValueError("pocket and average each choose the weights to keep: set only one")

    def _train(self, training: Training) -> None:
        super()._train(training)
        self._visits: int = self.run_.length
        if isinstance(self.run_, AveragedRun):
            self._last, mean = self.run_.theta_at(self.step_), self.run_.average_at(self.step_)
            self.coef_, self.intercept_ = mean[:, :-1], mean[:, -1]

    def _most_classes(self) -> int:
        return 2 if self._why_two() else MAX_CLASSES

    def _why_two(self) -> str:
        return " with average=True" if self.average else " with a margin" if self.margin else ""

    def _run(self, training: Training) -> Run:
        X, y, start, options, _ = training
        if len(start) > 1:
            shared = "rate", "order", "fit_intercept", "max_epochs", "seed"
            return MulticlassRun(X, y, start, **{name: options[name] for name in shared})
        kind = AveragedRun if options["average"] else PerceptronRun
        return kind(X, y, start, **{k: options[k] for k in options.keys() - {"pocket", "average"}})

    def _model(self, theta: Floats) -> Model:
        if len(theta) > 1:
            return WinnerModel(theta)
        signed = self.form == "plus-minus"
        return LinearModel(theta, tie=self.tie, signed=signed, margin=float(self.margin))

    def _outcome(self) -> str:
        outcome = super()._outcome()
        X, y, start, options, _ = self.training_
        if len(start) > 1:
            return outcome
        tie = "mistake" if options.get("margin") else options["tie"]
        if outcome == "limit" and not can_converge(X, y, options["fit_intercept"], tie):
            return "never"
        return outcome

    def _step_to_keep(self) -> int:
        run = cast(PerceptronRun, self.run_)
        return run.pocket_step(run.length) if self.pocket else run.length
