"""The pocket: the best weights that a run has had so far, for data that no line separates."""

import math
from bisect import bisect_right
from collections.abc import Callable
from time import perf_counter

from perceptron.core.arrays import Floats
from perceptron.core.hyperplane import is_wrong, layer_scores


class Pocket:
    """Weighs the weights after each update, when first asked to, and remembers the records.

    Of equally good weights, the earliest stay.
    """

    def __init__(self, X: Floats, y: Floats, tie: str) -> None:
        self._X, self._y, self._tie = X, y, tie
        self._weighed = 0
        self._records: list[int] = []  # the updates that beat all before them
        self._wrong: list[int] = []  # and how many points each left wrong

    def ready(self, updates: int) -> bool:
        """Whether the best of the start and that many updates is known."""
        return updates < self._weighed or self._wrong[-1:] == [0]

    def best(
        self, updates: int, after: Callable[[range], Floats], seconds: float | None
    ) -> tuple[Floats, int]:
        """The best theta, and its count of wrong points, as far as there is time to look.

        `after(numbers)` gives the weights after each of those numbers of updates, a row each.
        """
        deadline = math.inf if seconds is None else perf_counter() + seconds
        batch = max(1, min(32, 2**15 // self._X.size))
        while not self.ready(updates):
            numbers = range(self._weighed, min(self._weighed + batch, updates + 1))
            self._weigh(after(numbers))
            if perf_counter() >= deadline:
                break
        index = bisect_right(self._records, updates) - 1
        record = self._records[index]
        return after(range(record, record + 1)), self._wrong[index]

    def record(self, updates: int) -> int:
        """After how many updates the best of those that have been weighed came."""
        return self._records[bisect_right(self._records, updates) - 1]

    def _count_wrong(self, thetas: Floats) -> list[int]:
        z = layer_scores(self._X, thetas)
        counts: list[int] = is_wrong(z, self._y[:, None], self._tie).sum(axis=0).tolist()
        return counts

    def _weigh(self, thetas: Floats) -> None:
        for wrong in self._count_wrong(thetas):
            if not self._wrong or wrong < self._wrong[-1]:
                self._records.append(self._weighed)
                self._wrong.append(wrong)
            self._weighed += 1
