"""What a neuron outputs for a score z, and what a wrong output costs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.hyperplane import fires


@dataclass(frozen=True)
class Activation:
    """A curve from score to output, its slope, and the targets for the two classes."""

    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    low: float
    high: float
    flat: bool = False  # the slope is 0 wherever there is one, so descent cannot move
    bounded: bool = True


def step(z: Floats) -> Floats:
    return np.where(fires(z, "positive"), 1.0, 0.0)


def sign(z: Floats) -> Floats:
    return 2 * step(z) - 1


def sigmoid(z: Floats) -> Floats:
    odds_against: Floats = np.exp(np.minimum(-z, 700.0))  # e⁷¹⁰ would overflow
    return 1 / (1 + odds_against)


def sigmoid_slope(z: Floats) -> Floats:
    tail = np.exp(-abs(z))  # σ·(1 - σ), in a form that keeps its digits far from 0
    slope: Floats = tail / (1 + tail) ** 2
    return slope


def zero(z: Floats) -> Floats:
    return np.zeros(np.shape(z))


ACTIVATIONS = {
    "step": Activation(step, zero, low=0.0, high=1.0, flat=True),
    "sign": Activation(sign, zero, low=-1.0, high=1.0, flat=True),
    "sigmoid": Activation(sigmoid, sigmoid_slope, low=0.0, high=1.0),
    "tanh": Activation(np.tanh, lambda z: 4 * sigmoid_slope(2 * z), low=-1.0, high=1.0),
    "identity": Activation(lambda z: z, lambda z: zero(z) + 1, low=-1.0, high=1.0, bounded=False),
}


@dataclass(frozen=True)
class Loss:
    """The cost of a score z for a target t, its slope along z, and the activations it suits."""

    value: Callable[[Floats, Floats, Activation], Floats]
    slope: Callable[[Floats, Floats, Activation], Floats]
    activations: tuple[str, ...]
    convex_with: str  # with this activation the loss is a bowl: where it is level, it is lowest


LOSSES = {
    # ½(o - t)², where o is the output.
    "squared": Loss(
        value=lambda z, t, f: (f.value(z) - t) ** 2 / 2,
        slope=lambda z, t, f: (f.value(z) - t) * f.slope(z),
        activations=tuple(ACTIVATIONS),
        convex_with="identity",
    ),
    # -t·log(o) - (1 - t)·log(1 - o), written in z so that a confident mistake stays finite.
    "log": Loss(
        value=lambda z, t, f: np.maximum(z, 0) - t * z + np.log1p(np.exp(-abs(z))),
        slope=lambda z, t, f: f.value(z) - t,
        activations=("sigmoid",),
        convex_with="sigmoid",
    ),
}


def named(activation: str, loss: str) -> tuple[Activation, Loss]:
    """The activation and the loss with these names, if they go together."""
    if activation not in LOSSES[loss].activations:
        suitable = " or ".join(LOSSES[loss].activations)
        raise ValueError(f"the {loss} loss needs the activation {suitable}, not {activation!r}")
    return ACTIVATIONS[activation], LOSSES[loss]
