"""Adaline as an estimator."""

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.estimator.base import Training
from perceptron.core.estimator.neuron import Neuron
from perceptron.core.model import Model
from perceptron.core.training.adaline_run import THRESHOLDS, AdalineRun, adaline_model
from perceptron.core.training.run import Run


class Adaline(Neuron):
    """One neuron whose score is fitted to its targets by descent, and then thresholded.

    targets: "pm" for ±1, with the threshold 0, or "01" for 0 and 1, with the threshold ½.

    The other options and the attributes are `Neuron`'s. `decision_function` is the score less the
    threshold, so that its sign is the class.
    """

    rule = "adaline"
    activation, loss = "identity", "squared"

    def __init__(
        self,
        rate: float = 0.01,
        targets: str = "pm",
        *,
        batch: bool = False,
        order: str = "cyclic",
        fit_intercept: bool = True,
        max_epochs: int = 1000,
        seed: int = 0,
    ) -> None:
        self.rate = rate
        self.targets = targets
        self.batch = batch
        self.order = order
        self.fit_intercept = fit_intercept
        self.max_epochs = max_epochs
        self.seed = seed
        self._check_options()

    def decision_function(self, X: object) -> Floats:
        """w·x + b for each row of X, less the threshold."""
        return super().decision_function(X) - THRESHOLDS[self.targets]

    def _check_options(self) -> None:
        super()._check_options()
        validation.choice("targets", self.targets, THRESHOLDS)

    def _run(self, training: Training) -> Run:
        X, y, start, options, _ = training
        return AdalineRun(X, y, start, **options)

    def _model(self, theta: Floats) -> Model:
        return adaline_model(theta, self.targets)
