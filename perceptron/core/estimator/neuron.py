"""Gradient descent on one neuron as an estimator."""

from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron.core import validation
from perceptron.core.activations import ACTIVATIONS, LOSSES, named, sigmoid
from perceptron.core.arrays import Floats
from perceptron.core.descent import ORDERS, DescentRun
from perceptron.core.estimator.base import Classifier, Training
from perceptron.core.model import LinearModel, Model
from perceptron.core.training.run import Run


class Neuron(Classifier):
    """One neuron, trained by gradient descent. It predicts the positive class where z ≥ 0.

    Adaline is Neuron("identity", "squared"), and logistic regression is Neuron("sigmoid", "log").

    activation: "sigmoid", with targets 0 and 1; "identity" or "tanh", with targets ±1; or "step"
        or "sign", which have no slope to descend.
    loss: "squared", ½(o − t)², or for the sigmoid "log". It is averaged over the rows.
    rate: what the gradient is multiplied by.
    batch: one step a pass, by the mean gradient, in place of one for each row.
    order: "cyclic" or "shuffle", when there is a step for each row.
    fit_intercept: whether the neuron has a bias.
    max_epochs: the most passes.
    seed: fixes the random order.

    `fit` sets `coef_` (1, d), `intercept_` (1,), `classes_` (2,), `n_updates_`, `n_iter_`,
    `losses_`, `converged_`, `run_`, which can replay every step, and `outcome_`, which is
    "converged", "stalled", "settled", "flat", "diverged" or "limit".
    """

    rule: str = "gradient"

    def __init__(
        self,
        activation: str = "sigmoid",
        loss: str = "squared",
        *,
        rate: float = 0.1,
        batch: bool = True,
        order: str = "cyclic",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
    ) -> None:
        self.activation = activation
        self.loss = loss
        self.rate: float | None = rate
        self.batch = batch
        self.order = order
        self.fit_intercept = fit_intercept
        self.max_epochs = max_epochs
        self.seed = seed
        self._check_options()

    @property
    def losses_(self) -> list[float]:
        """The loss at the end of each pass."""
        return self._history()

    @property
    def predict_proba(self) -> Callable[[object], Floats]:
        """predict_proba(X): the probability of each class, (n, 2). Only a sigmoid has this."""
        if self.activation != "sigmoid":  # scikit-learn asks with `hasattr`
            raise AttributeError(f"predict_proba needs the sigmoid, not {self.activation!r}")

        def predict_proba(X: object) -> Floats:
            return sigmoid(np.outer(self.decision_function(X), [-1, 1]))

        return predict_proba

    def _check_options(self) -> None:
        super()._check_options()
        validation.choice("activation", self.activation, ACTIVATIONS)
        validation.choice("loss", self.loss, LOSSES)
        named(self.activation, self.loss)
        validation.switch("batch", self.batch)
        validation.choice("order", self.order, ORDERS)

    def _run(self, training: Training) -> Run:
        X, y, start, options, _ = training
        f = ACTIVATIONS[options["activation"]]
        return DescentRun(X, np.where(y > 0, f.high, f.low), start, **options)

    def _model(self, theta: Floats) -> Model:
        return LinearModel(theta, tie="positive", activation=self.activation, loss=self.loss)

    def _each_pass(self) -> list[Any]:
        return list(self.run_.history(most=self.run_.length).loss.tolist())
