"""A network with hidden layers as an estimator."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from perceptron.core import validation
from perceptron.core.activations import LOSSES, sigmoid
from perceptron.core.arrays import Floats
from perceptron.core.descent import ORDERS
from perceptron.core.estimator.base import Classifier, Estimator, Training
from perceptron.core.limits import MAX_CLASSES, MAX_HIDDEN_LAYERS, MAX_HIDDEN_NEURONS
from perceptron.core.network import HIDDEN, Layers, NetworkModel, layered, random_layers
from perceptron.core.training.network_run import NetworkRun, by_output
from perceptron.core.training.run import Run

RUN_OPTIONS = "rate", "batch_size", "l1", "l2", "order", "max_epochs", "seed"


class Layered(Estimator):
    """What `Network` and `NetworkRegressor` share."""

    rule = "backprop"
    hidden: int | Sequence[int]
    activation: str
    order: str
    batch_size: int
    l1: float
    l2: float
    seed: int

    @abstractmethod
    def _targets(self, training: Training) -> Floats:
        """What the outputs should be, (n, k)."""

    @abstractmethod
    def _network(self, layers: Layers, options: dict[str, Any]) -> NetworkModel:
        """These layers, with the output that suits."""

    @property
    def losses_(self) -> list[float]:
        """The loss at the end of each pass, without the penalties."""
        return self._history()

    def _check_options(self) -> None:
        super()._check_options()
        _widths(self.hidden)
        validation.choice("activation", self.activation, HIDDEN)
        validation.choice("order", self.order, ORDERS)
        validation.whole("batch_size", self.batch_size, least=1)
        for name, penalty in (("l1", self.l1), ("l2", self.l2)):
            if validation.number(name, penalty) < 0:
                raise ValueError(f"{name} must be 0 or a positive number, not {penalty!r}")

    def _options(self) -> dict[str, Any]:
        return super()._options() | {"hidden": _widths(self.hidden)}

    def _start(self, classes: int, features: int, coef: object, intercept: object) -> Floats:
        sizes = features, *_widths(self.hidden), classes if classes > 2 else 1
        layers = random_layers(sizes, self.seed)
        _fill("coef_init", coef, [layer[:, :-1].T for layer in layers])
        _fill("intercept_init", intercept, [layer[:, -1] for layer in layers])
        return by_output(layers)

    def _so_far(self) -> tuple[object, object]:
        return vars(self).get("coefs_"), vars(self).get("intercepts_")

    def _run(self, training: Training) -> Run:
        X, _, theta, options, _ = training
        start = self._network(_layers(theta, training), options)
        own = {name: options[name] for name in RUN_OPTIONS}
        return NetworkRun(X, self._targets(training), start, **own)

    def _keep(self, theta: Floats) -> None:
        layers = self._model(theta).layers
        self.coefs_ = [layer[:, :-1].T.copy() for layer in layers]
        self.intercepts_ = [layer[:, -1].copy() for layer in layers]

    def _kept(self) -> Floats:
        pairs = zip(self.coefs_, self.intercepts_, strict=True)
        return by_output([np.column_stack([np.transpose(w), b]) for w, b in pairs])

    def _model(self, theta: Floats) -> NetworkModel:
        return self._network(_layers(theta, self.training_), self.training_.options)

    def _each_pass(self) -> list[Any]:
        return list(self.run_.history(most=self.run_.length).loss.tolist())


class Network(Layered, Classifier):
    """A classifier with hidden layers, trained by backpropagation from a seeded random start.

    hidden: how many neurons each hidden layer has: one or two layers, of 1 to 8.
    activation: the hidden neurons': "tanh", "sigmoid", "relu", or "step", which has no slope.
    loss: "log", on a sigmoid or for more classes a softmax; or "squared", on a sigmoid each.
    rate: what the mean gradient of a batch is multiplied by.
    batch_size: the rows that one step learns from.
    l1, l2: the loss gains l1·|w| + ½·l2·w² for each weight, but not for a bias.
    order: "shuffle" or "cyclic".
    max_epochs: the passes. It stops sooner only if the weights stop moving, or diverge.
    seed: fixes the start and the order.

    `fit` sets `coefs_` and `intercepts_`, which have an array for each layer as `MLPClassifier`'s
    do, and `Neuron`'s other attributes. `coef_init` and `intercept_init` are such lists too.
    """

    def __init__(
        self,
        hidden: int | Sequence[int] = (3,),
        activation: str = "tanh",
        loss: str = "log",
        *,
        rate: float = 0.3,
        batch_size: int = 10,
        l1: float = 0,
        l2: float = 0,
        order: str = "shuffle",
        max_epochs: int = 1000,
        seed: int = 0,
    ) -> None:
        self.hidden = hidden
        self.activation = activation
        self.loss = loss
        self.rate = rate
        self.batch_size = batch_size
        self.l1 = l1
        self.l2 = l2
        self.order = order
        self.max_epochs = max_epochs
        self.seed = seed
        self._check_options()

    def predict_proba(self, X: object) -> Floats:
        """The probability of each class, (n, k). Separate sigmoids are scaled to add up to 1."""
        z = self.decision_function(X)
        if z.ndim == 1:
            return sigmoid(np.outer(z, [-1, 1]))
        outputs = self.model_at().outputs(z)
        shares: Floats = outputs / outputs.sum(axis=1, keepdims=True)
        return shares

    def _check_options(self) -> None:
        super()._check_options()
        validation.choice("loss", self.loss, LOSSES)

    def _most_classes(self) -> int:
        return MAX_CLASSES

    def _targets(self, training: Training) -> Floats:
        y, outputs = training.y[:, None], len(training.start)
        return np.where(y == np.arange(outputs) if outputs > 1 else y > 0, 1.0, 0.0)

    def _network(self, layers: Layers, options: dict[str, Any]) -> NetworkModel:
        return NetworkModel.of(layers, options["activation"], loss=options["loss"])


def _layers(theta: Floats, training: Training) -> Layers:
    """The reverse of `by_output`."""
    hidden = training.options["hidden"]
    own = hidden[-1] + 1
    return *layered(theta[0, :-own], (training.X.shape[1], *hidden)), theta[:, -own:]


def _widths(hidden: object) -> tuple[int, ...]:
    several = isinstance(hidden, list | tuple) or np.ndim(hidden) == 1  # type: ignore[arg-type]
    given: Any = hidden if several else [hidden]
    widths = tuple(validation.whole("hidden", width, least=1) for width in given)
    if not 1 <= len(widths) <= MAX_HIDDEN_LAYERS or max(widths) > MAX_HIDDEN_NEURONS:
        limits = f"1 to {MAX_HIDDEN_LAYERS} layers of 1 to {MAX_HIDDEN_NEURONS} neurons"
        raise ValueError(f"hidden must be {limits}, such as (4,) or (4, 2), not {hidden!r}")
    return widths


def _fill(name: str, given: object, parts: list[Floats]) -> None:
    """Put the user's arrays, if there are any, in these parts of the layers."""
    if given is None:
        return
    arrays = [validation.numbers(name, a) for a in given] if isinstance(given, list | tuple) else []
    if [array.shape for array in arrays] != (shapes := [part.shape for part in parts]):
        raise ValueError(f"{name} must be a list of an array for each layer, shaped {shapes}")
    for part, array in zip(parts, arrays, strict=True):
        part[:] = array
