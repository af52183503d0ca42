"""Which row comes at each step, when a run goes through the examples pass after pass."""

import numpy as np

from perceptron.core import randomness
from perceptron.core.arrays import Floats, Ints

Rows = range | Ints

# Streams of their own, so that a seed shared with generated data ties no order to the points.
SHUFFLE_STREAM, MISTAKE_STREAM = 1001, 1002


def take_rows(X: Floats, rows: Rows) -> Floats:
    """X[rows], which for a range is no copy."""
    return X[slice(rows.start, rows.stop) if isinstance(rows, range) else rows]


class Schedule:
    """Pass after pass over n rows, in the order given or in a fresh random order each pass."""

    def __init__(self, n: int, *, shuffle: bool, seed: int) -> None:
        self._n, self._shuffle, self._seed = n, shuffle, seed
        self._passes = max(1, 1024 // n)  # short passes are dealt many at a time
        self._dealt: dict[int, Ints] = {}

    def rows(self, done: int, most: int) -> Rows:
        """The rows that come after `done` visits: at least one, and at most `most`."""
        deal, at = divmod(done, self._passes * self._n)
        if self._passes == 1 and not self._shuffle:
            return range(at, min(at + most, self._n))
        deal = deal if self._shuffle else 0
        rows = self._dealt.pop(deal, None)
        if rows is None:
            rows = self._deal(deal)
        self._dealt[deal] = rows
        if len(self._dealt) > 4:
            del self._dealt[next(iter(self._dealt))]  # the one unused for longest
        return rows[at : at + most]

    def row(self, step: int) -> int:
        """The row that a step visits, counting steps from 1."""
        return int(self.rows(step - 1, 1)[0]) if self._shuffle else (step - 1) % self._n

    def _deal(self, deal: int) -> Ints:
        if not self._shuffle:
            return np.arange(self._n, dtype=np.intp)[None].repeat(self._passes, axis=0).ravel()
        size = self._passes * self._n
        keys: Floats = randomness.uniform(self._seed, size, SHUFFLE_STREAM, start=deal * size)
        return keys.reshape(self._passes, self._n).argsort(kind="stable").ravel()
