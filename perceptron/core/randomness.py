"""Seeded randomness that is the same in every browser, every Python and every release.

A link holds a seed, not the numbers, so the numbers must never change. The i-th number of a
stream is a hash (SplitMix64) of the seed, the stream and i. There is no generator to carry
around, and any stretch of a stream can be had without drawing what comes before it.
"""

import numpy as np

from perceptron.core.arrays import Floats, Ints

_Words = np.ndarray[tuple[int, ...], np.dtype[np.uint64]]
_GOLDEN = 0x9E3779B97F4A7C15  # 2⁶⁴ over the golden ratio
_WIDTH = 1.7155277699214135  # √(8/e)


def origin(seed: int, stream: int) -> int:
    """The state of SplitMix64 from which a stream starts."""
    key = int(_scramble(_word(int(seed) + _GOLDEN))[0])
    return int(_scramble(_word(key + int(stream) * _GOLDEN))[0])


def uniform(seed: int, n: int, stream: int = 0, *, start: int = 0) -> Floats:
    """n numbers in [0, 1): those of the stream from position `start` on."""
    counters = np.arange(start + 1, start + n + 1, dtype=np.uint64)
    words = _scramble(_word(origin(seed, stream)) + counters * np.uint64(_GOLDEN))
    return (words >> np.uint64(11)).astype(np.float64) * 2.0**-53


def normal(seed: int, n: int, stream: int = 0) -> Floats:
    """n numbers from the standard normal distribution, by the ratio of uniforms.

    Each is a plain quotient. Logarithms, whose last digit varies between platforms, only
    decide which quotients to keep.
    """
    kept, used = np.empty(0), 0
    while len(kept) < n:
        count = 2 * (3 * (n - len(kept)) // 2 + 8)
        draws = uniform(seed, count, stream, start=used)
        u, v = 1 - draws[0::2], draws[1::2] - 0.5
        x = _WIDTH * v / u
        kept = np.concatenate([kept, x[x * x <= -4 * np.log(u)]])
        used += count
    return kept[:n]


def permutation(seed: int, n: int, stream: int = 0) -> Ints:
    """The numbers 0 to n - 1 in a random order."""
    return uniform(seed, n, stream).argsort(kind="stable")


def _word(number: int) -> _Words:
    return np.array([number % 2**64], dtype=np.uint64)


def _scramble(x: _Words) -> _Words:
    """Mix 64 bits so well that consecutive inputs give unrelated outputs."""
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))
