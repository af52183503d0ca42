"""A network that predicts a number, as an estimator."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats
from perceptron.core.estimator.base import Training
from perceptron.core.estimator.network import Layered
from perceptron.core.network import Layers, NetworkModel, output_scale
from perceptron.core.validation import Labels


class NetworkRegressor(Layered):
    """A network that predicts a number. Its options and attributes are `Network`'s.

    Its output is middle + spread·z, and its loss is ½((output − y)/spread)². Those two, which
    `model_at()` has, are the rounded mean and standard deviation of the y that it first learned.
    """

    _estimator_type = "regressor"

    def __init__(
        self,
        hidden: int | Sequence[int] = (4,),
        activation: str = "tanh",
        *,
        rate: float = 0.1,
        batch_size: int = 10,
        l1: float = 0,
        l2: float = 0,
        order: str = "shuffle",
        max_epochs: int = 1000,
        seed: int = 0,
    ) -> None:
        self.hidden = hidden
        self.activation = activation
        self.rate = rate
        self.batch_size = batch_size
        self.l1 = l1
        self.l2 = l2
        self.order = order
        self.max_epochs = max_epochs
        self.seed = seed
        self._check_options()

    def predict(self, X: object) -> Floats:
        """The number for each row of X."""
        model = self.model_at()
        return model.outputs(model.scores(self._points(X)))[:, 0]

    def score(self, X: object, y: object) -> float:
        """R²: 1 if every prediction is exact, and 0 if they are no better than the mean of y."""
        predicted = self.predict(X)
        _, wanted = self._read_labels(y, len(predicted))
        missed, spread = np.mean((predicted - wanted) ** 2), wanted.var()
        return float(1 - missed / spread if spread else not missed)

    def _read_labels(self, y: object, rows: int) -> tuple[Labels, Floats]:
        labels = validation.labels(y, rows)
        if labels.dtype.kind in "US":
            raise ValueError(
                "y holds text, but a regressor needs numbers: for classes, use Network"
            )
        numbers = validation.numbers("y", labels)
        if abs(numbers).max() > validation.LARGEST:
            raise ValueError(f"y is too large to train on: the limit is {validation.LARGEST:g}")
        return np.empty(0), numbers

    def _read_more_labels(self, y: object, rows: int, classes: object) -> tuple[Labels, Floats]:
        if classes is not None:
            raise ValueError("a number has no classes: leave that argument out, or use Network")
        return self._read_labels(y, rows)

    def _train(self, training: Training) -> None:
        goes_on = training.is_partial and self.__sklearn_is_fitted__()
        scale = self.training_.options["output_scale"] if goes_on else output_scale(training.y)
        super()._train(training._replace(options=training.options | {"output_scale": scale}))

    def _targets(self, training: Training) -> Floats:
        return training.y[:, None]

    def _network(self, layers: Layers, options: dict[str, Any]) -> NetworkModel:
        middle, spread = options["output_scale"]
        model = NetworkModel.of(layers, options["activation"], numeric=True)
        return replace(model, middle=middle, spread=spread)

    def __sklearn_tags__(self) -> object:
        from sklearn.utils import RegressorTags, Tags, TargetTags  # Only scikit-learn calls this.

        return Tags("regressor", TargetTags(required=True), regressor_tags=RegressorTags())
