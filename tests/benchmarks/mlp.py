"""Times `Network` beside scikit-learn's `MLPClassifier` with plain SGD, on the same work.

Both have the same layers, batches, rate and passes, and shuffle. `measure` runs in CPython and in
Pyodide.
"""

import warnings
from functools import partial
from timeit import timeit

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from perceptron import Network, load


def race(name, X, y, hidden, batch_size, passes, activation="tanh"):
    """Each time is the best of three, in ms. Ours is timed with `losses_` too, as theirs has."""
    ours = Network(hidden, activation, rate=0.1, batch_size=batch_size, max_epochs=passes)
    plain = {"solver": "sgd", "momentum": 0, "alpha": 0, "n_iter_no_change": passes}
    same = {"learning_rate_init": 0.1, "batch_size": batch_size, "max_iter": passes}
    theirs = MLPClassifier(hidden, activation, random_state=0, **plain, **same)
    tasks = partial(theirs.fit, X, y), partial(ours.fit, X, y), lambda: ours.fit(X, y).losses_
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        times = 1000 * np.min([[timeit(t, number=1) for t in tasks] for _ in range(3)], axis=0)
    if not theirs.n_iter_ == ours.n_iter_ == passes:
        raise AssertionError(f"{name}: the two made different numbers of passes")
    right = f"{theirs.score(X, y):.0%} / {ours.score(X, y):.0%}"
    return name, *times.tolist(), float(times[0] / times[1]), right


def measure():
    xor, digits = load("xor"), load("digits")
    few, many = load("moons", n=250), load("moons", n=10_000)
    return [
        race("XOR, 4 hidden, 500 passes", xor.X, xor.y, (4,), 4, 500),
        race("250 moons, 4 and 2, batches of 10, 40 passes", few.X, few.y, (4, 2), 10, 40),
        race("The same with ReLU, 8 and 8", few.X, few.y, (8, 8), 10, 40, "relu"),
        race("10,000 moons, 8 and 8, batches of 200, 10 passes", many.X, many.y, (8, 8), 200, 10),
        race("1,797 digits, 8, batches of 32, 10 passes", digits.X / 16, digits.y, (8,), 32, 10),
    ]
