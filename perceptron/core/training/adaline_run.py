"""Adaline, as descent on the squared loss with no activation. The rule is in rule/adaline.py."""

from typing import Any

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.descent import DescentRun
from perceptron.core.model import LinearModel

THRESHOLDS = {"pm": 0.0, "01": 0.5}
"""For targets of ±1, and of 0 and 1: the score that is midway between them."""


def adaline_model(theta: Floats, targets: str) -> LinearModel:
    threshold = THRESHOLDS[targets]
    return LinearModel(
        theta, tie="positive", activation="identity", loss="squared", threshold=threshold
    )


def safe_rate(X: Floats, preferred: float | None = None) -> float:
    """A rate that can't diverge on these points: the preferred one, or else a power of ten.

    An update multiplies its point's error by 1 − rate·‖(x, 1)‖², which must stay above −1.
    """
    longest = float(np.einsum("ij,ij->i", X, X).max(initial=0)) + 1
    if preferred and preferred * longest < 2:
        return preferred
    return float(f"1e-{int(min(300, np.log10(2 * longest))) + 1}")


class AdalineRun(DescentRun):
    """Adaline on points X (n, d) with labels y = ±1. The other options are `DescentRun`'s."""

    def __init__(
        self, X: Floats, y: Floats, theta: Floats, *, targets: str = "pm", **options: Any
    ) -> None:
        threshold = THRESHOLDS[targets]
        T = np.where(y > 0, 1.0, 2 * threshold - 1)
        super().__init__(X, T, theta, activation="identity", threshold=threshold, **options)
