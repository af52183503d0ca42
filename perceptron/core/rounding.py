"""Where rounding could give a score the wrong sign, and what the score is on paper.

0.1 + 0.2 − 0.3 is 0, though floats make it 5.6e-17, and 3e14 − 3e14 + 1 is 1, though that is as
small beside its terms. This is the one place that tells the two apart.
"""

import numpy as np

from perceptron.core import exact
from perceptron.core.arrays import Floats, Ints, Mask, with_constant

# A sum this small beside its own terms may be rounding error: 64 units in a float's last place.
ROUNDING = 2.0**-46
# A product this small has lost digits, or has become 0.
UNDERFLOW = 2.0**-1022

_MIXER = 0x9E3779B97F4A7C15


def settle(total: Floats, size: Floats | float) -> Floats:
    """Make exactly 0 any total that is only the rounding error of terms as large as `size`."""
    return np.where(abs(total) < ROUNDING * size, 0.0, total)


def corrected(z: Floats, X: Floats, w: Floats, b: float | Floats) -> Floats:
    """The floats z = X @ w + b, in which those whose sign is in doubt are worked out again."""
    if X.ndim == w.ndim == 1:  # For one score, plain floats are several times quicker.
        size = sum(map(abs, (X * w).tolist())) + abs(float(b))
        if abs(float(z)) > ROUNDING * size + UNDERFLOW:
            return z
    most = max(X.max(), -X.min()) * abs(w).sum(axis=0) + abs(b)  # No row's terms are larger.
    near = abs(z) < _doubt(most, w)
    if near.any():
        X = X.reshape(-1, len(w))
        table, near = z.reshape(len(X), -1), near.reshape(len(X), -1)
        rows = np.flatnonzero(near if w.ndim == 1 else near.any(axis=1))
        W, biases = w.reshape(len(w), -1), np.zeros(table.shape[1]) + b
        table[rows] = _checked(table[rows], X[rows], W, biases)
    return z


def _doubt(size: Floats, w: Floats) -> Floats:
    """How far floats may have moved a score whose terms add up to this size."""
    doubt: Floats = ROUNDING * size + UNDERFLOW * w.any(axis=0)
    return doubt


def _checked(z: Floats, X: Floats, W: Floats, b: Floats) -> Floats:
    """The scores (n, k) of rows that may hold a tie."""
    short = exact.short_scores(X, W, b)
    if short is not None:
        return short
    distinct, places = _distinct(X)
    X, z = X[distinct], z[distinct]
    size = abs(X) @ abs(W) + abs(b)
    doubtful = abs(z) < _doubt(size, W)
    if (tiny := doubtful & (ROUNDING * size < UNDERFLOW)).any():
        magnified, clear = _magnified(X, W, b)
        z, doubtful = np.where(tiny & clear, magnified, z), doubtful & ~(tiny & clear)
    for neuron in np.flatnonzero(doubtful.any(axis=0)):
        rows, theta = doubtful[:, neuron], np.append(W[:, neuron], b[neuron])
        z[rows, neuron] = _on_paper(with_constant(X[rows], True), theta)
    return z.take(places, axis=0)


@np.errstate(all="ignore")
def _magnified(X: Floats, W: Floats, b: Floats) -> tuple[Floats, Mask]:
    """Scores that underflow, worked out at a size where they don't; and which are then clear."""
    x_power, w_power = np.frexp(abs(X).max())[1], np.frexp(abs(W).max(axis=0))[1]
    X, W, b = np.ldexp(X, -x_power), np.ldexp(W, -w_power), np.ldexp(b, -x_power - w_power)
    z = X @ W + b
    sizes = np.maximum(np.ldexp(abs(z), x_power + w_power), exact.LEAST)
    return np.copysign(sizes, z), abs(z) > _doubt(abs(X) @ abs(W) + abs(b), W)


def _on_paper(X: Floats, w: Floats) -> Floats:
    """X @ w, where exact numbers are added exactly and only rounded ones are allowed an error."""
    terms = X * w
    rounded = exact.rounded_terms(X, w) & (abs(terms) >= UNDERFLOW)
    rough_terms, exact_X = terms * rounded, X * (~rounded & (w != 0))
    rough = rough_terms.sum(axis=1)
    z = exact.exact_scores(exact_X, w * exact_X.any(axis=0)) + rough
    return np.where(rough == 0, z, settle(z, size=abs(rough_terms).sum(axis=1)))


def _distinct(X: Floats) -> tuple[Ints, Ints]:
    """Rows of X with few repeats, and each row's place among them. A grid repeats its ties."""
    everyone = np.arange(len(X))
    if len(X) < 512:
        return everyone, everyone
    bits = (X @ np.sqrt(np.arange(2.0, X.shape[1] + 2))).view(np.uint64)
    slots = ((bits * np.uint64(_MIXER)) >> np.uint64(50)).astype(np.intp)
    holders = np.empty(2**14, dtype=np.intp)
    holders[slots] = everyone
    twins = holders[slots]
    unlike = np.flatnonzero(X.take(twins, axis=0) != X) // X.shape[1]
    twins[unlike] = unlike
    distinct = np.flatnonzero(twins == everyone)
    everyone[distinct] = np.arange(len(distinct))
    return distinct, everyone[twins]
