"""The updates that stand for a run that is too long to show whole."""

from bisect import bisect_left

import numpy as np

from perceptron.core.training.run import Run


def choose_updates(run: Run, total: int, most: int) -> tuple[list[int], str]:
    """The steps of at most `most` of the first `total` updates, and a note if that isn't all.

    The early updates move the weights most, so the gaps between those chosen widen.
    """
    numbers, note = list(range(1, total + 1)) if total <= most else [], ""
    if total > most:
        first = most // 3
        gaps = np.geomspace(1, total - most + 1, most - first + 1)[1:].round().astype(int) - 1
        numbers = [*range(1, first + 1), *(np.arange(first + 1, most + 1) + gaps).tolist()]
        note = f"Showing {most} of {total:,} updates: the first {first}, then ever fewer."
    steps = range(run.length + 1)
    return [bisect_left(steps, number, key=run.updates_at) for number in numbers], note
