"""The passive-aggressive rule as an estimator."""

import math

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.estimator.base import MistakeDriven, Training
from perceptron.core.model import LinearModel, Model
from perceptron.core.training.orders import ORDERS
from perceptron.core.training.passive_aggressive_run import PassiveAggressiveRun
from perceptron.core.training.run import Run


class PassiveAggressive(MistakeDriven):
    """One neuron, which on each row with y·z < 1 takes the smallest step that makes y·z = 1.

    C: the step is tau·y·x, and tau is at most this. A small C resists noise.

    The other options and the attributes are `Perceptron`'s. There is no rate. `outcome_` is
    "converged" once every y·z is within 10⁻⁹ of 1 or above it, or else "limit" or "diverged".
    """

    rule = "passive-aggressive"

    def __init__(
        self,
        C: float = math.inf,
        *,
        order: str = "cyclic",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
    ) -> None:
        self.C = C
        self.order = order
        self.fit_intercept = fit_intercept
        self.max_epochs = max_epochs
        self.seed = seed
        self._check_options()

    def _check_options(self) -> None:
        super()._check_options()
        if not (isinstance(self.C, float) and math.inf == self.C):
            validation.positive("C", self.C)
        validation.choice("order", self.order, ORDERS)

    def _run(self, training: Training) -> Run:
        X, y, start, options, _ = training
        return PassiveAggressiveRun(X, y, start, **options)

    def _model(self, theta: Floats) -> Model:
        return LinearModel(theta, tie="positive", margin=1.0, projects=True)
