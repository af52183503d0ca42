"""Adaline as an estimator."""

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.estimator.base import Training
from perceptron.core.estimator.neuron import Neuron
from perceptron.core.model import Model
from perceptron.core.training.adaline_run import THRESHOLDS, AdalineRun, adaline_model, safe_rate
from perceptron.core.training.run import Run


class Adaline(Neuron):
    """One neuron whose score is fitted to its targets by descent, and then thresholded.

    rate: None is 0.01 or, on points so long that this could diverge, a smaller power of ten.
    targets: "pm" for ±1, with the threshold 0, or "01" for 0 and 1, with the threshold ½.

    The other options and the attributes are `Neuron`'s. `decision_function` is the score less the
    threshold, so that its sign is the class.
    """

    rule = "adaline"
    activation, loss = "identity", "squared"
    _can_choose_rate = True

    def __init__(
        self,
        rate: float | None = None,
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

    def _train(self, training: Training) -> None:
        rate = self.rate or safe_rate(training.X, preferred=0.01)
        super()._train(training._replace(options=training.options | {"rate": float(rate)}))

    def _run(self, training: Training) -> Run:
        X, y, start, options, _ = training
        return AdalineRun(X, y, start, **options)

    def _model(self, theta: Floats) -> Model:
        return adaline_model(theta, self.targets)
