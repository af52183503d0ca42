"""The steps of rule/backprop.py, made quickly. On small batches the cost is numpy's calls.

So every array is made once and written in place, a row of ones stands in for the biases, slopes
come from the outputs, and all the weights are updated as one vector. Examples are columns here.
"""

from collections.abc import Callable
from itertools import accumulate, pairwise

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.network import NetworkModel, flattened, layered

Step = Callable[[Floats, Floats], None]

ONE, HALF, ZERO = np.array(1.0), np.array(0.5), np.array(0.0)  # quicker than Python's numbers


def _sigmoid(z: Floats, out: Floats) -> None:
    np.multiply(z, HALF, out)  # σ(z) = ½ + ½·tanh(z/2), which can't overflow
    np.tanh(out, out)
    np.multiply(out, HALF, out)
    np.add(out, HALF, out)


def _softmax(z: Floats, out: Floats) -> None:
    np.exp(np.subtract(z, np.maximum.reduce(z), out), out)
    np.divide(out, np.add.reduce(out), out)


CURVES: dict[str, Callable[[Floats, Floats], object]] = {
    "tanh": np.tanh,
    "sigmoid": _sigmoid,
    "relu": lambda z, out: np.maximum(z, ZERO, out=out),
    "step": lambda z, out: np.heaviside(z, ONE, out),
}
SLOPES: dict[str, Callable[[Floats, Floats], object]] = {
    "tanh": lambda h, out: np.subtract(ONE, np.multiply(h, h, out), out),
    "sigmoid": lambda h, out: np.multiply(h, np.subtract(ONE, h, out), out),
    "relu": np.sign,
    "step": lambda h, out: out.fill(0),
}


class Stepper:
    """Learns in its own vector of weights."""

    def __init__(self, model: NetworkModel, rate: float, l1: float, l2: float) -> None:
        self._model, self._rate, self._l1, self._l2 = model, rate, l1, l2
        self._weights = flattened(model.layers)
        self._steps: dict[int, Step] = {}

    def learn(self, weights: Floats, X: Floats, T: Floats, size: int) -> Floats:
        """The weights after each batch of `size` of these examples. The last may be short."""
        X, T = np.column_stack([X, np.ones(len(X))]), T.T
        self._weights[:] = weights
        after = np.empty((-(-len(X) // size), len(weights)))
        for number, at in enumerate(range(0, len(X), size)):
            x = X[at : at + size]
            step = self._steps.get(len(x)) or self._steps.setdefault(len(x), self._step(len(x)))
            step(x, T[:, at : at + size])
            after[number] = self._weights
        return after

    def _step(self, size: int) -> Step:
        """A function that makes one step on a batch of this size."""
        model, weights, l1, l2 = self._model, self._weights, self._l1, self._l2
        curve, slope = CURVES[model.hidden_activation], SLOPES[model.hidden_activation]
        move, stride = np.empty_like(weights), np.array(self._rate / size)
        layers, moves = layered(weights, model.sizes), layered(move, model.sizes)
        pulled = np.full_like(weights, self._rate)
        for layer in layered(pulled, model.sizes):
            layer[:, -1] = 0

        ends = [0, *accumulate(neurons + 1 for neurons in model.sizes[1:-1])]
        hidden, slopes, blames = np.ones((3, ends[-1], size))
        blocks = [slice(*pair) for pair in pairwise(ends)]
        scores = [*(hidden[block][:-1] for block in blocks), np.empty((model.sizes[-1], size))]
        deltas = [*(blames[block][:-1] for block in blocks), scores[-1]]
        forward = [
            (scores[i], layers[i + 1], hidden[b], scores[i + 1]) for i, b in enumerate(blocks)
        ]
        backward = [
            (deltas[i + 1], hidden[b].T, moves[i + 1], layers[i + 1].T, blames[b], slopes[b])
            for i, b in enumerate(blocks)
        ][::-1]
        squash = (_softmax if model.has_softmax else _sigmoid) if model.loss == "log" else None
        z = scores[-1]

        def step(x: Floats, t: Floats) -> None:
            layers[0].dot(x.T, scores[0])
            for below, layer, inputs, above in forward:
                curve(below, below)
                layer.dot(inputs, above)
            if squash:
                squash(z, z)
                np.subtract(z, t, z)
            else:
                z[:] = model.slope(z, t)
            slope(hidden, slopes)
            for delta, inputs, gradient, back, blame, steepness in backward:
                delta.dot(inputs, gradient)
                back.dot(delta, blame)
                np.multiply(blame, steepness, blame)
            deltas[0].dot(x, moves[0])
            np.multiply(move, stride, move)
            if l1:
                np.add(move, l1 * pulled * np.sign(weights), move)
            if l2:
                np.add(move, l2 * pulled * weights, move)
            np.subtract(weights, move, weights)

        return step
