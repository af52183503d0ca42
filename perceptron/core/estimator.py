"""The perceptron with scikit-learn's manners, for notebooks and homework."""

from functools import cached_property
from typing import Self

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.hyperplane import TIES, fires, scores
from perceptron.core.margin import can_converge
from perceptron.core.rule import FORMS, PerceptronRun
from perceptron.core.training.orders import ORDERS
from perceptron.core.validation import Labels


class NotFittedError(ValueError, AttributeError):
    """Something that `fit` provides was asked for before `fit`."""


class Perceptron:
    """One neuron, trained by the perceptron rule.

    rate: the size of an update. From a zero start it only scales the weights.
    tie: a score of exactly 0 is a "mistake" for both classes, or "positive", or "negative".
    order: "cyclic", "restart" (after each update), "shuffle" (each pass) or "random-mistake".
    fit_intercept: whether the neuron has a bias.
    max_epochs: the most passes, where a pass is as many visits as there are points.
    seed: fixes the random orders.
    form: "yx" or "zero-one", which are the same step, or "plus-minus", which is twice that.

    `fit` sets `coef_` (1, d), `intercept_` (1,), `classes_` (2,), `n_updates_`, `n_iter_`,
    `converged_`, `outcome_`, and `run_`, which can replay every step.

    >>> nand = Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [1, 1, 1, 0])
    >>> nand.coef_, nand.intercept_, nand.n_updates_
    (array([[-3., -2.]]), array([4.]), 18)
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
    ) -> None:
        self.rate = rate
        self.tie = tie
        self.order = order
        self.fit_intercept = fit_intercept
        self.max_epochs = max_epochs
        self.seed = seed
        self.form = form
        self._check_options()

    def __repr__(self) -> str:
        return (
            f"Perceptron(rate={self.rate!r}, tie={self.tie!r}, order={self.order!r}, "
            f"fit_intercept={self.fit_intercept!r}, max_epochs={self.max_epochs!r}, "
            f"seed={self.seed!r}, form={self.form!r})"
        )

    def fit(
        self, X: object, y: object, coef_init: object = None, intercept_init: object = None
    ) -> Self:
        """Learn from points X (n, d) and two labels y (n,), from zero or the weights given.

        The larger or alphabetically later label is the positive class.
        """
        self._check_options()
        points = validation.table(X)
        validation.trainable(points, float(self.rate))
        classes, signs = validation.two_classes(y, len(points))
        run = PerceptronRun(
            points,
            signs,
            self._start(points.shape[1], coef_init, intercept_init),
            rate=float(self.rate),
            tie=self.tie,
            order=self.order,
            form=self.form,
            fit_intercept=bool(self.fit_intercept),
            max_epochs=int(self.max_epochs),
            seed=int(self.seed),
        )
        run.advance()
        theta = run.theta_at(run.length)
        self.run_, self.classes_ = run, classes
        self.coef_, self.intercept_ = theta[:, :-1], theta[:, -1]
        self.n_updates_, self.n_iter_ = run.updates_at(run.length), run.epoch_at(run.length)
        self.converged_ = run.outcome == "converged"
        self._problem = points, signs, bool(self.fit_intercept), self.tie
        vars(self).pop("outcome_", None)
        return self

    @cached_property
    def outcome_(self) -> str:
        """Why training stopped.

        "converged": a full pass needed no update.
        "never": all weights would update on some point, so more passes can't help. Under
        tie="mistake" that includes a point that must score 0, even if its output is right.
        "limit": some weights need no update, but `max_epochs` came first.
        "diverged": the numbers overflowed.
        """
        self._check_fitted()
        if self.run_.outcome == "limit" and not can_converge(*self._problem):
            return "never"
        return str(self.run_.outcome)

    def decision_function(self, X: object) -> Floats:
        """The score w·x + b of each row of X."""
        self._check_fitted()
        points, (w,) = validation.table(X), self.coef_
        if points.shape[1] != len(w):
            raise ValueError(f"X has {points.shape[1]} features, but fit was given {len(w)}")
        return scores(points, w, self.intercept_[0])

    def predict(self, X: object) -> Labels:
        """The label of each row of X."""
        positive = fires(self.decision_function(X), self.tie)
        return self.classes_[positive.astype(np.intp)]

    def score(self, X: object, y: object) -> float:
        """The fraction of the rows of X whose predicted label is the one in y."""
        predicted = self.predict(X)
        return float(np.mean(predicted == validation.labels(y, len(predicted))))

    def _start(self, features: int, coef: object, intercept: object) -> Floats:
        w = np.zeros(features) if coef is None else validation.vector("coef_init", coef)
        b = 0.0 if intercept is None else validation.number("intercept_init", intercept)
        if len(w) != features:
            raise ValueError(f"coef_init has {len(w)} weights, but X has {features} features")
        if b and not self.fit_intercept:
            raise ValueError("intercept_init must be 0 when fit_intercept is False")
        return np.append(w, b)[None]

    def _check_options(self) -> None:
        validation.positive("rate", self.rate)
        validation.choice("tie", self.tie, TIES)
        validation.choice("order", self.order, ORDERS)
        validation.choice("form", self.form, FORMS)
        validation.switch("fit_intercept", self.fit_intercept)
        validation.whole("max_epochs", self.max_epochs, least=1)
        validation.whole("seed", self.seed)

    def _check_fitted(self) -> None:
        if not hasattr(self, "run_"):
            raise NotFittedError("this Perceptron is not fitted yet: call fit(X, y) first")
