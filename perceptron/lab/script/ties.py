"""What a script must do for its floats to put each point on the side that the page does.

The page's scores have the sign that they have on paper, and a plain loop's may not: 0.1 + 0.2 − 0.3
is not 0 in floats. So the loop's scores are worked out here, beside the page's, and the script gets
the simplest `score` function that makes them agree.
"""

import math
from collections.abc import Iterator

import numpy as np

from perceptron.core.arrays import Floats, Mask, column_sizes, with_constant
from perceptron.core.hyperplane import layer_scores
from perceptron.core.slices import Steps
from perceptron.core.training.rule_run import RuleRun
from perceptron.lab.script.code_cells import indented, lines, literal

MOST_SCORES = 10**8
"""Past this many pairs of weights and points, an even sample of the weights is looked at."""
BLOCK = 2**15
MOST_CLOSE_CALLS = 200_000

PLAIN = """\
def score(w, b, x):
    return x @ w + b
"""
TOLERANT = '''\
def score(w, b, x):
    """Floats make 0.1 + 0.2 - 0.3 a little more than 0. A score that is 0 on paper is 0 here."""
    z = x @ w + b
    return z * (abs(z) > {tiny})
'''
LISTED = '''\
# Some scores in this run are too near 0 for floats to tell their sign. These are the page's,
# by the number of updates so far and the point.
CLOSE_CALLS = {{
{entries}
}}


def score(w, b, x):
    """The score of one point, or of each of many, under the latest weights."""
    if x.ndim == 2:
        return np.array([score(w, b, point) for point in x])
    return CLOSE_CALLS.get((len(path) - 1, *x), x @ w + b)
'''


def score_function(X: Floats, run: RuleRun, updates: int, nudges: Floats | None) -> Steps[str]:
    """`score(w, b, x)` for the points X, under the weights after each of so many updates.

    nudges: what the script adds to the weights for each training row. With none, its weights are
        the run's own.
    """
    inputs = with_constant(X, True)
    sizes, grain = abs(inputs), _grain(inputs)
    highest_tie, lowest_other, in_doubt = 0.0, math.inf, False
    calls: dict[tuple[float, ...], float] = {}
    rows = max(1, BLOCK // len(X))
    every = 1 + updates * len(X) // MOST_SCORES
    for numbers, ours in _weights(run, updates, nudges, rows):
        if numbers.start // rows % every == 0 or numbers.stop > updates:
            page, z = layer_scores(X, run.weights_after(numbers)), inputs @ ours.T
            # Another machine may add a score's terms in another order, unless none is rounded.
            terms = sizes @ abs(ours).T
            noise = terms * (terms >= 2.0**52 * grain * _grain(ours)) * 2.0**-52 * inputs.shape[1]
            tied, sure = page == 0, z * np.sign(page) - noise
            highest_tie = max(highest_tie, (abs(z) + noise).max(where=tied, initial=0.0))
            lowest_other = min(lowest_other, sure.min(where=~tied, initial=math.inf))
            doubtful: Mask = np.where(tied, abs(z) + noise > 0, sure <= 0)
            in_doubt = in_doubt or bool(doubtful.any())
            for row, place in np.argwhere(doubtful)[: MOST_CLOSE_CALLS - len(calls)].tolist():
                calls[numbers[place], *X[row].tolist()] = page.item(row, place)
        yield numbers.stop / (updates + 1)
    if every > 1:  # The weights that were passed over may have ties.
        highest_tie = max(highest_tie, 2.0**-46 * float(abs(ours[-1]) @ column_sizes(inputs)))
    elif not in_doubt:
        return PLAIN
    if tiny := _between(highest_tie, lowest_other):
        return TOLERANT.format(tiny=tiny)
    entries = (f"({', '.join(map(literal, key))}): {literal(z)}," for key, z in calls.items())
    return LISTED.format(entries=indented(lines(*entries))) if calls else PLAIN


def _weights(
    run: RuleRun, updates: int, nudges: Floats | None, most: int
) -> Iterator[tuple[range, Floats]]:
    """Numbers of updates, so many at a time, and the script's weights after each."""
    latest = run.theta_at(0)[0]
    for start in range(0, updates + 1, most):
        numbers = range(start, min(start + most, updates + 1))
        if nudges is None:
            yield numbers, run.weights_after(numbers)
        else:
            added = nudges[run.updated_rows(range(max(start, 1), numbers.stop))]
            weights = np.vstack([latest, added]).cumsum(axis=0)[-len(numbers) :]
            latest = weights[-1]
            yield numbers, weights


def _grain(values: Floats) -> float:
    """A power of 2 that they are all multiples of, as whole numbers and halves are; or else 0."""
    return next((grain for grain in (1.0, 2.0**-10) if not (values % grain).any()), 0.0)


def _between(low: float, high: float) -> str:
    """A power of ten between these, if there is one: 1e-9 where that is well clear of both."""
    if not 0 < low < high:
        return ""
    least, most = math.floor(math.log10(low)) + 1, math.ceil(math.log10(min(high, 1e300))) - 1
    if least > most:
        return ""
    return f"1e{-9 if least < -9 < most else min((least + most) // 2, least + 3)}"
