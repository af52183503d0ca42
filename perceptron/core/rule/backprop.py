"""Backpropagation: gradient descent through layers, by the chain rule.

A layer is an array with a row for each neuron: its weights, then its bias. X has a row for each
example, and T has its targets. A hidden neuron outputs f(z), and `df(z)` is the slope of f.
`slope(z, t)` is how fast the loss rises with the last layer's score: usually, output - target.
"""

from collections.abc import Callable, Sequence

import numpy as np

Array = np.ndarray
Curve = Callable[[Array], Array]


def forward(layers: Sequence[Array], X: Array, f: Curve) -> tuple[list[Array], list[Array]]:
    """What goes into each layer, and its scores. One layer's outputs go into the next."""
    inputs: list[Array] = []
    scores: list[Array] = []
    for layer in layers:
        inputs.append(f(scores[-1]) if scores else X)
        scores.append(inputs[-1] @ layer[:, :-1].T + layer[:, -1])
    return inputs, scores


def backward(layers: Sequence[Array], scores: list[Array], delta: Array, df: Curve) -> list[Array]:
    """Each layer's delta, which is how fast the loss rises with its scores, given the last's."""
    deltas = [delta]
    for above, z in zip(layers[:0:-1], scores[-2::-1], strict=True):
        # A neuron takes the blame of those that it feeds, by its weights, times its own slope.
        deltas.insert(0, (deltas[0] @ above[:, :-1]) * df(z))
    return deltas


def gradient(X: Array, delta: Array) -> Array:
    """One layer's, averaged over the examples. z rises by x for a unit of w, and by 1 for b."""
    share = delta / len(X)
    return np.column_stack([share.T @ X, share.sum(axis=0)])


def update(layer: Array, uphill: Array, rate: float, l1: float = 0, l2: float = 0) -> Array:
    """Step downhill. The penalty l1·|w| + ½·l2·w² pulls the weights, but no bias, toward 0."""
    pull = l1 * np.sign(layer) + l2 * layer
    pull[:, -1] = 0
    stepped: Array = layer - rate * (uphill + pull)
    return stepped


def learn(
    layers: Sequence[Array],
    X: Array,
    T: Array,
    f: Curve,
    df: Curve,
    slope: Callable[[Array, Array], Array],
    rate: float,
    l1: float = 0,
    l2: float = 0,
) -> list[Array]:
    """The layers after one step on a batch of examples."""
    inputs, scores = forward(layers, X, f)
    deltas = backward(layers, scores, slope(scores[-1], T), df)
    return [
        update(layer, gradient(x, delta), rate, l1, l2)
        for layer, x, delta in zip(layers, inputs, deltas, strict=True)
    ]
