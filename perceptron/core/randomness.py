"""Seeded randomness that is the same in every browser, every Python and every release.

A link holds a seed, not the numbers, so the numbers must never change. The i-th number of a
stream is a hash (SplitMix64) of the seed, the stream and i. There is no generator to carry
around, and any stretch of a stream can be had without drawing what comes before it.
"""

from collections.abc import Iterable

import numpy as np

from perceptron.core.arrays import Counts, Floats, Ints

Words = np.ndarray[tuple[int, ...], np.dtype[np.uint64]]
_GOLDEN = 0x9E3779B97F4A7C15  # 2⁶⁴ over the golden ratio
_WIDTH = 1.7155277699214135  # √(8/e)


def origin(seed: int, stream: int) -> int:
    """The state of SplitMix64 from which a stream starts."""
    return int(origins([seed], stream)[0])


def origins(seeds: Iterable[int], stream: int) -> Words:
    """The same for many seeds at once."""
    keys = _scramble(np.array([(int(seed) + _GOLDEN) % 2**64 for seed in seeds], dtype=np.uint64))
    return _scramble(keys + np.uint64(int(stream) * _GOLDEN % 2**64))


def uniform(seed: int, n: int, stream: int = 0, *, start: int = 0) -> Floats:
    """n numbers in [0, 1): those of the stream from position `start` on."""
    return uniform_at(origins([seed], stream), np.arange(start, start + n, dtype=np.uint64))


def uniform_at(starts: Words, positions: Words | Counts) -> Floats:
    """The numbers at these positions of the streams with these origins. The two broadcast."""
    counters = positions.astype(np.uint64, copy=False) + np.uint64(1)
    words = _scramble(starts + counters * np.uint64(_GOLDEN))
    return (words >> np.uint64(11)).view(np.int64).astype(np.float64) * 2.0**-53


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


def _scramble(x: Words) -> Words:
    """Mix 64 bits so well that consecutive inputs give unrelated outputs."""
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))
