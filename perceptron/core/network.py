"""A network as a model: layers of neurons, each feeding the next. It learns by rule/backprop.py.

A layer is an array (k, d + 1): a row a neuron, with the bias last. The output layer comes last.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from perceptron.core import randomness
from perceptron.core.activations import ACTIVATIONS, LOSSES, Activation
from perceptron.core.arrays import Floats
from perceptron.core.hyperplane import layer_scores
from perceptron.core.model import Model
from perceptron.core.rule import backprop
from perceptron.core.text.numerals import num, rounded

Layers = tuple[Floats, ...]

START_STREAM = 1004


def relu(z: Floats) -> Floats:
    return np.maximum(z, 0.0)


def relu_slope(z: Floats) -> Floats:
    return np.where(z > 0, 1.0, 0.0)


def softmax(z: Floats) -> Floats:
    """The sigmoid for several classes: positive outputs that add up to 1."""
    odds = np.exp(z - z.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares


HIDDEN = {
    **{name: ACTIVATIONS[name] for name in ("tanh", "sigmoid", "step")},
    "relu": Activation(relu, relu_slope, low=0.0, high=1.0, bounded=False),
}
"""The curves that a hidden neuron may have."""


class Forward(NamedTuple):
    """One layer's values: vectors for one point, or a row a point for many."""

    inputs: Floats
    scores: Floats
    outputs: Floats


class Backward(NamedTuple):
    """How fast one example's loss rises with each part of one layer."""

    blame: Floats | None
    """With each neuron's output: Σ weight·delta over those that it feeds. The last has none."""
    slopes: Floats | None
    """The activation's slope at each score, so that delta = blame·slope. The last has none."""
    deltas: Floats
    """With each neuron's score."""
    gradient: Floats
    """With each weight and bias, shaped like the layer: delta·input."""


@dataclass(frozen=True, eq=False)
class NetworkModel(Model):
    """Its scores are those of the last layer, whose curve is `activation`.

    Under the log loss, several outputs share one softmax in place of a sigmoid each.
    """

    layers: Layers
    hidden_activation: str = "tanh"
    middle: float = 0.0
    spread: float = 1.0
    """A number is output as middle + spread·z, and its error is measured in spreads.

    Otherwise large targets would send back gradients that saturate every hidden neuron.
    """
    has_hidden_layers = True

    @classmethod
    def of(
        cls,
        layers: Sequence[Floats],
        hidden_activation: str = "tanh",
        *,
        numeric: bool = False,
        loss: str = "log",
    ) -> Self:
        """A network whose output suits it: z for a number, a step among steps, or a sigmoid."""
        gates = hidden_activation == "step" and len(layers[-1]) == 1
        last = "identity" if numeric else "step" if gates else "sigmoid"
        loss = loss if last == "sigmoid" else "squared"
        return cls(tuple(layers), hidden_activation, tie="positive", activation=last, loss=loss)

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many inputs it has, then how many neurons each layer has."""
        return self.layers[0].shape[1] - 1, *map(len, self.layers)

    @property
    def curve(self) -> Activation:
        """The hidden neurons' activation."""
        return HIDDEN[self.hidden_activation]

    @property
    def has_softmax(self) -> bool:
        return self.loss == "log" and len(self.layers[-1]) > 1

    def formula(self) -> str:
        sizes = " → ".join(map(str, self.sizes))
        return f"z = the last score of a network {sizes}, with {self.hidden_activation} inside"

    def scores(self, X: Floats) -> Floats:
        return self._flow(X)[1][-1]

    def outputs(self, z: Floats) -> Floats:
        return softmax(z) if self.has_softmax else self.middle + self.spread * super().outputs(z)

    def output_formula(self) -> str:
        if self.activation == "identity":
            return f"{num(self.middle, 15)} + {num(self.spread)}·z"
        return "softmax(z)" if self.has_softmax else super().output_formula()

    def for_targets(self, y: Floats) -> Self:
        """A copy whose outputs are about the size of these numbers, by round factors."""
        middle, spread = output_scale(y)
        return replace(self, middle=middle, spread=spread)

    def forward(self, X: Floats) -> list[Forward]:
        """Every layer's values, for one point (d,) or many (n, d)."""
        inputs, scores = self._flow(X)
        return list(map(Forward, inputs, scores, [*inputs[1:], self.outputs(scores[-1])]))

    def backward(self, x: Floats, t: Floats) -> list[Backward]:
        """Every layer's gradients, for one point (d,) whose outputs should be t (k,)."""
        inputs, scores = self._flow(x)
        df, last = self.curve.slope, len(self.layers) - 1
        deltas = backprop.backward(self.layers, scores, self.slope(scores[-1], t), df)
        return [
            Backward(
                deltas[at + 1] @ self.layers[at + 1][:, :-1] if at < last else None,
                df(scores[at]) if at < last else None,
                delta,
                backprop.gradient(inputs[at][None], delta[None]),
            )
            for at, delta in enumerate(deltas)
        ]

    def losses(self, z: Floats, T: Floats) -> Floats:
        """Each example's loss, for its last scores and its targets, both (..., k)."""
        if self.has_softmax:
            z = z - z.max(axis=-1, keepdims=True)
            return np.asarray(np.log(np.exp(z).sum(axis=-1)) - (T * z).sum(axis=-1))
        cost, f = LOSSES[self.loss or "squared"], ACTIVATIONS[self.activation or "step"]
        return np.asarray(cost.value(z, (T - self.middle) / self.spread, f).sum(axis=-1))

    def slope(self, z: Floats, T: Floats) -> Floats:
        """How fast the loss rises with each of the last scores."""
        if self.has_softmax:
            return softmax(z) - T
        cost, f = LOSSES[self.loss or "squared"], ACTIVATIONS[self.activation or "step"]
        return cost.slope(z, (T - self.middle) / self.spread, f)

    @property
    def movable(self) -> Floats:
        return flattened(self.layers)

    def moved_to(self, weights: Floats) -> Self:
        return replace(self, layers=layered(weights, self.sizes))

    def with_neuron(self, layer: int, neuron: int, row: Floats) -> Self:
        """A copy in which one neuron has other weights, with the bias last."""
        layers = [weights.copy() for weights in self.layers]
        layers[layer][neuron] = row
        return replace(self, layers=tuple(layers))

    def with_weight(self, layer: int, neuron: int, source: int, value: float) -> Self:
        """A copy with one weight changed. The source -1 is the bias."""
        row = self.layers[layer][neuron].copy()
        row[source] = value
        return self.with_neuron(layer, neuron, row)

    def _flow(self, X: Floats) -> tuple[list[Floats], list[Floats]]:
        if not self.curve.flat:
            return backprop.forward(self.layers, X, self.curve.value)
        inputs, scores = [X], []
        for layer in self.layers:  # At a step, a score that is 0 on paper must be exactly 0.
            scores.append(layer_scores(inputs[-1], layer))
            inputs.append(self.curve.value(scores[-1]))
        return inputs[:-1], scores


def output_scale(y: Floats) -> tuple[float, float]:
    """A `middle` and a `spread` for these targets: their mean and standard deviation, rounded."""
    if not len(y):
        return 0.0, 1.0
    spread = float(f"{y.std():.1g}") or 1.0
    return rounded(y.mean(), spread), spread


def weight_count(sizes: Sequence[int]) -> int:
    """Biases included, for so many inputs and then so many neurons in each layer."""
    return sum(neurons * (inputs + 1) for inputs, neurons in pairwise(sizes))


def flattened(layers: Sequence[Floats]) -> Floats:
    """Every weight in one vector: layer by layer, and neuron by neuron."""
    return np.concatenate([layer.ravel() for layer in layers])


def layered(weights: Floats, sizes: Sequence[int]) -> Layers:
    """The reverse of `flattened`. The layers share their memory with `weights`."""
    layers, at = [], 0
    for inputs, neurons in pairwise(sizes):
        layers.append(weights[at : (at := at + neurons * (inputs + 1))].reshape(neurons, -1))
    return tuple(layers)


def random_layers(sizes: Sequence[int], seed: int) -> Layers:
    """A start in which no two neurons are alike, with two decimals to make sums easy to check.

    Weights are the smaller the more of them meet (Glorot's rule). Biases are between −1 and 1.
    """
    draws = 2 * randomness.uniform(seed, weight_count(sizes), START_STREAM) - 1
    for layer, neighbours in zip(layered(draws, sizes), pairwise(sizes), strict=True):
        layer[:, :-1] *= np.sqrt(6 / sum(neighbours))
    return layered(draws.round(2) + 0.0, sizes)
