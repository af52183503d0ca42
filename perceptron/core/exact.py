"""Arithmetic on the numbers that floats stand for.

The float 0.1 is not quite a tenth, but whoever wrote it meant a tenth. So a float is taken as
exact if it is a whole number or a decimal of at most 15 digits, which is as many as a float always
keeps. A longer one, such as 1/3 or √2, has been rounded on its way here.
"""

import math
from functools import lru_cache

import numpy as np

from perceptron.core.arrays import Floats, Mask

DIGITS = 15
WHOLE = 2.0**53  # floats hold every whole number below this
LEAST = math.ulp(0.0)  # and this is the least above 0 that they hold
_POWERS = np.array([float(10**power) for power in range(23)])  # those that floats hold exactly


def is_longer(values: Floats, digits: int = DIGITS) -> Mask:
    """Which values are neither whole numbers nor decimals of at most so many digits.

    >>> is_longer(np.array([0.1, 1e-300, 2.0**52, 1 / 3, 0.1 + 0.2]))
    array([False, False, False,  True,  True])
    """
    sizes = abs(values)
    extreme = (sizes >= WHOLE) | ((sizes < 1e-8) & (sizes > 0))
    places = digits - 1 - np.floor(np.log10(sizes.clip(1e-8, WHOLE)))
    power = _POWERS.take(places.astype(np.intp), mode="clip")
    longer: Mask = np.rint(values * power) / power != values
    longer[extreme] = [float(f"{x:.{digits}g}") != x for x in values[extreme].tolist()]
    return longer


def rounded_terms(X: Floats, w: Floats) -> Mask:
    """Which of the products X * w have a factor that has been rounded.

    One rounded number in ten happens to fit in 15 digits, as 3π does. So where both factors are
    nearly that long, they are taken as rounded too.
    """
    rounded: Mask = is_longer(X) | is_longer(w)
    if (nearly := is_longer(w, DIGITS - 2)).any():
        rounded |= nearly & is_longer(X, DIGITS - 2)
    return rounded


def short_scores(X: Floats, w: Floats, b: float | Floats) -> Floats | None:
    """X @ w + b exactly, or None unless all the numbers are as short as those in homework.

    Decimals of 3 places give scores of 6 places, so rounding to 6 places removes a float's error.
    """
    largest, weight = float(max(X.max(), -X.min())), float(abs(w).sum(axis=0).max())
    size = max(largest, weight, largest * weight + float(np.abs(b).max()))
    if not size < WHOLE:
        return None
    places = max(0, int(13 - math.log10(size + 1)) // 2)
    for numbers in (np.append(w, b), X):
        if (numbers.round(places) != numbers).any():
            return None
    z: Floats = (X @ w + b).round(2 * places) + 0.0
    return z


def exact_scores(X: Floats, w: Floats) -> Floats:
    """X @ w, for X (n, d) and w (d,), rounded only once, and never from nonzero to zero."""
    z = short_scores(X, w, 0.0)
    if z is not None:
        return z
    weights = w.tolist()
    return np.array([_exact_dot(row, weights) for row in X.tolist()])


def simple_fraction(x: float, within: float = 0.0) -> tuple[int, int] | None:
    """The numerator and denominator of a short fraction that is `within` this share of x > 0.

    >>> simple_fraction(2 / 3), simple_fraction(math.pi)
    ((2, 3), None)
    """
    top, bottom = x.as_integer_ratio()
    p, q, last_p, last_q = 1, 0, 0, 1
    while bottom:  # The continued fraction of x gives ever better and longer fractions.
        term, top, bottom = top // bottom, bottom, top % bottom
        p, q, last_p, last_q = term * p + last_p, term * q + last_q, p, q
        if p * q >= 2**32:  # Even π is very near to some long fraction.
            break
        if abs(p / q - x) <= within * x:
            return p, q
    return None


def _exact_dot(x: list[float], w: list[float]) -> float:
    top, bottom = 0, 1
    for value, weight in zip(x, w, strict=True):
        if value and weight:
            (p, q), (r, s) = as_fraction(value), as_fraction(weight)
            common = math.lcm(bottom, q * s)
            top, bottom = top * (common // bottom) + p * r * (common // (q * s)), common
    if not top:
        return 0.0
    size = max(abs(top) / bottom, LEAST)
    return size if top > 0 else -size


@lru_cache(maxsize=4096)
def as_fraction(x: float) -> tuple[int, int]:
    """The numerator and denominator of the number that x stands for, in lowest terms.

    >>> as_fraction(-0.35), as_fraction(1e22), as_fraction(1 / 3)
    ((-7, 20), (10000000000000000000000, 1), (1, 3))
    """
    mantissa, _, exponent = repr(x).partition("e")
    whole, _, decimals = mantissa.partition(".")
    top, power = int(whole + decimals), int(exponent or 0) - len(decimals)
    if len(decimals) > 12 and (simple := simple_fraction(abs(x))):
        return simple if x > 0 else (-simple[0], simple[1])
    top, bottom = top * 10 ** max(power, 0), 10 ** max(-power, 0)
    common = math.gcd(top, bottom)
    return top // common, bottom // common
