"""Derived features: more inputs for the neuron, made from its two."""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import SUPERSCRIPTS

LARGEST = {2: 1e75, 3: 1e50, 4: 1e37, 5: 1e30}
"""By degree: an input whose power is at most 10¹⁵⁰. Training multiplies two such features."""


class Derived(NamedTuple):
    title: str
    names: tuple[str, ...]
    codes: tuple[str, ...]
    """`of`, as an exported script writes it."""
    of: Callable[[Floats, Floats], list[Floats]]
    expand: Callable[[Floats, Floats], Floats]
    """Their values at the inputs a·u + c: a row each, of weights for u₁, u₂, themselves and 1."""
    largest: float = np.inf
    """The largest input that they can be made from."""


def _polynomial(degree: int) -> Derived:
    """Every product x₁ⁱ·x₂ʲ with i + j from 2 up to the degree."""
    powers = [(total - j, j) for total in range(2, degree + 1) for j in range(total + 1)]
    largest = LARGEST[degree]

    def of(x1: Floats, x2: Floats) -> list[Floats]:
        # Only a probe or the edge of a picture can lie past the limit.
        p, q = (
            [x.clip(-largest, largest) ** power for power in range(degree + 1)] for x in (x1, x2)
        )
        return [p[i] * q[j] for i, j in powers]

    def expand(a: Floats, c: Floats) -> Floats:
        def share(axis: int, power: int, kept: int) -> float:
            """The binomial theorem."""
            return float(comb(power, kept) * a[axis] ** kept * c[axis] ** max(power - kept, 0))

        terms = [(1, 0), (0, 1), *powers, (0, 0)]
        return np.array([[share(0, i, k) * share(1, j, m) for k, m in terms] for i, j in powers])

    def factors(pair: tuple[int, int], symbols: tuple[str, str], raised: str) -> list[str]:
        both = zip(symbols, pair, strict=True)
        return [x if power == 1 else f"{x}{raised}{power}" for x, power in both if power]

    names = ("".join(factors(pair, ("x₁", "x₂"), "")).translate(SUPERSCRIPTS) for pair in powers)
    codes = (" * ".join(factors(pair, ("x1", "x2"), "**")) for pair in powers)
    return Derived(f"powers up to degree {degree}", (*names,), (*codes,), of, expand, largest)


DERIVED = {
    "product": Derived(
        "x₁x₂",
        ("x₁x₂",),
        ("x1 * x2",),
        lambda x1, x2: [x1 * x2],
        lambda a, c: np.array([[a[0] * c[1], a[1] * c[0], a[0] * a[1], c[0] * c[1]]]),
        LARGEST[2],
    ),
    "square": Derived(
        "x₁² + x₂²",
        ("x₁² + x₂²",),
        ("x1**2 + x2**2",),
        lambda x1, x2: [x1**2 + x2**2],
        lambda a, c: np.array([[*(2 * a * c), a @ a / 2, c @ c]]),  # Exact only if a₁ = a₂.
        LARGEST[2],
    ),
    **{f"poly{degree}": _polynomial(degree) for degree in range(2, 6)},
    "sin": Derived(
        "sin x₁ and sin x₂",
        ("sin x₁", "sin x₂"),
        ("np.sin(x1)", "np.sin(x2)"),
        lambda x1, x2: [np.sin(x1), np.sin(x2)],
        lambda a, c: np.eye(2, 5, 2),  # No sum of sines has another wavelength: the weights stay.
    ),
}
"""By their names in a link."""


def with_derived(X: Floats, derived: str) -> Floats:
    """Points (..., 2), followed by their derived features if there are any."""
    if derived not in DERIVED:
        return X
    return np.concatenate([X, *DERIVED[derived].of(X[..., :1], X[..., 1:])], axis=-1)
