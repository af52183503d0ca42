"""Exact sums of floats, by counting in a unit that makes every number whole.

Ten floats of 0.1 do not add up to 1, but ten tenths do, and floats add whole numbers without
error. A run that counts in tenths is as exact after a million updates as after one.
"""

import math

import numpy as np

from perceptron.core import exact
from perceptron.core.arrays import Floats, row_blocks

_NEAR = 2.0**-50  # how far a float may be from the fraction that it stands for, relatively
_LARGEST = 2.0**47  # up to here, being so near to a whole number is no accident


class Units:
    """A run's start, rate and points as whole numbers, as far as units for that exist."""

    def __init__(self, X: Floats, start: Floats, rate: float) -> None:
        self._per_input = common_denominator(X)
        unit = self._per_input or 1
        numbers: Floats = np.concatenate([start * unit, [rate]])
        finer = common_denominator(numbers)
        if finer:
            numbers = np.rint(numbers * finer)
        self.start, self._rate = numbers[:-1], float(numbers[-1])
        self.exact = bool(self._per_input and finer)
        self.weight = float(unit * (finer or 1))  # what a weight of 1 counts as
        self.level = self._rate * unit * self.weight  # and nudge·weights, where y·z is 1

    def nudges(self, X: Floats, y: Floats, bias: bool) -> Floats:
        """rate·y·(x, 1) for each row, in the weights' unit. With no bias, the 1 is a 0."""
        unit = self._per_input or 1
        # Blocks of short rows are multiplied most quickly when they are laid out by column.
        nudges = np.empty((len(X), X.shape[1] + 1), order="F" if X.shape[1] < 8 else "C")
        nudges[:, :-1], nudges[:, -1] = X, bias
        if self._per_input:
            nudges *= unit
            np.rint(nudges, out=nudges)
        nudges *= (self._rate * y)[:, None]
        return nudges


def common_denominator(values: Floats) -> int | None:
    """The least number that makes all of `values` whole when they are multiplied by it, if any.

    >>> common_denominator(np.array([0.25, 1.1])), common_denominator(np.array([np.pi]))
    (20, None)
    """
    denominator, largest = 1, 1.0
    for rows in (slice(1), *row_blocks(values)):  # Most data that fails, fails in its first row.
        block = values[rows]
        largest = max(largest, float(abs(block).max()))
        if largest < exact.WHOLE and denominator == 1 and (np.rint(block) == block).all():
            continue
        while largest * denominator <= _LARGEST:
            scaled = block * denominator
            broken = block[abs(scaled - np.rint(scaled)) > _NEAR * abs(scaled)]
            if not broken.size:
                break
            factor = _missing_factor(abs(float(broken[0])), denominator)
            if factor == 1:
                return None
            denominator *= factor
        else:
            return None
    return denominator


def _missing_factor(x: float, denominator: int) -> int:
    """What the denominator lacks to make x whole, or 1 if x is no short decimal or fraction."""
    if simple := exact.simple_fraction(x * denominator, within=_NEAR):
        return simple[1]
    short = float(f"{x:.{exact.DIGITS - 1}g}")
    if abs(short - x) > _NEAR * x:
        return 1
    bottom = exact.as_fraction(short)[1]
    return bottom // math.gcd(bottom, denominator) if bottom <= _LARGEST else 1
