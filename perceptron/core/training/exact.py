"""Exact arithmetic on floats, by counting in a unit that makes every number whole.

Ten floats of 0.1 do not add up to 1, but ten tenths do, and floats add whole numbers without
error. A run that counts in tenths is as exact after a million updates as after one.
"""

import numpy as np

from perceptron.core.arrays import Floats

_NEAR = 2.0**-50  # how far a float may be from the fraction that it stands for, relatively
_LARGEST = 2.0**40  # leaves room to add thousands of the largest numbers without rounding


def as_whole(values: Floats) -> tuple[Floats, int] | None:
    """Whole numbers and a denominator whose quotients are `values`, if small ones exist.

    >>> as_whole(np.array([0.25, 1.1]))
    (array([ 5., 22.]), 20)
    """
    denominator = 1
    for sample in (values.ravel()[:8], values):  # most data that fails, fails at once
        largest = max(1.0, float(abs(sample).max()))
        while True:
            if not largest * denominator <= _LARGEST:
                return None
            scaled = sample * denominator
            rounded = np.rint(scaled)
            broken = scaled[abs(scaled - rounded) > _NEAR * abs(scaled)]
            if not broken.size:
                break
            factor = _denominator(abs(float(broken[0])))
            if factor is None or factor == 1:
                return None
            denominator *= factor
    return rounded, denominator


def _denominator(x: float) -> int | None:
    """The denominator of the fraction that x stands for, if any, by continued fractions."""
    top, bottom = x.as_integer_ratio()
    p, q, last_p, last_q = 1, 0, 0, 1
    while bottom and q <= _LARGEST:
        term, top, bottom = top // bottom, bottom, top % bottom
        p, q, last_p, last_q = term * p + last_p, term * q + last_q, p, q
        if abs(p / q - x) <= _NEAR * x:
            # Even π is this near to some long fraction. Believe only short ones and decimals.
            return q if p * q < 2**32 or 10**12 % q == 0 else None
    return None
