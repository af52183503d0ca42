"""Every set of weights that a run has had, in bounded memory."""

from collections.abc import Callable

import numpy as np

from perceptron.core.arrays import Floats

Redo = Callable[[Floats, int], Floats]

BUDGET = 2**20  # the most numbers kept: 8 MB


def thinned(count: int, most: int) -> list[int]:
    """At most `most` of the numbers 0 to count - 1: the first, the last, and some between.

    The spacing is a power of two, so the choice holds still while `count` grows.
    """
    if count <= most:
        return list(range(count))
    if most < 2:
        return [count - 1][:most]
    stride = 1
    while stride * (most - 1) < count - 1:
        stride *= 2
    return [*range(0, count - 1, stride), count - 1]


class Trail:
    """The weights after 0, 1, 2, ... moves.

    All are kept until the budget is spent, then every second, then every fourth, and so on.
    The ones in between are recovered with `redo(weights, i)`, which makes move number i again.
    """

    def __init__(self, start: Floats) -> None:
        self._kept = start[None].copy()  # self._kept[i] follows move number i * self._stride
        self._room = 2 * max(1, BUDGET // (2 * start.size))
        self._stride = 1
        self._moves = 0
        self._bookmark = 0, start

    def extend(self, weights: Floats) -> None:
        """Record the weights after each of the next few moves."""
        moves = self._moves + len(weights)
        while moves // self._stride >= self._room:
            self._kept = self._kept[::2].copy()
            self._stride *= 2
        first, last = self._moves // self._stride + 1, moves // self._stride
        if last >= len(self._kept):
            grown = np.empty((min(2 * last, self._room), *self._kept.shape[1:]))
            grown[:first] = self._kept[:first]
            self._kept = grown
        if first <= last:
            offset = first * self._stride - self._moves - 1
            self._kept[first : last + 1] = weights[offset :: self._stride]
        self._moves = moves

    def at(self, moves: int, redo: Redo) -> Floats:
        """The weights after that many moves."""
        done = moves - moves % self._stride
        weights: Floats = self._kept[moves // self._stride]
        if done < self._bookmark[0] <= moves:
            done, weights = self._bookmark
        for move in range(done + 1, moves + 1):
            weights = redo(weights, move)
        self._bookmark = moves, weights.copy()
        return weights.copy()

    def stretch(self, moves: range, redo: Redo) -> Floats:
        """The weights after each of some consecutive numbers of moves."""
        if self._stride == 1:
            return self._kept[moves.start : moves.stop].copy()
        return np.array([self.at(move, redo) for move in moves])

    def up_to(self, moves: int, most: int, redo: Redo) -> Floats:
        """At most `most` of the weights from the start to that move, both ends included."""
        if self._stride > 1 and moves < 4 * self._stride:  # too few are kept to show the way
            return np.array([self.at(move, redo) for move in thinned(moves + 1, most)])
        stops = thinned(-(-moves // self._stride) + 1, most)
        return np.concatenate([self._kept.take(stops[:-1], axis=0), self.at(moves, redo)[None]])
