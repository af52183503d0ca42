"""Times `trials` against a loop over scikit-learn's `Perceptron`, in CPython and inside Pyodide."""

import warnings
from time import perf_counter

import numpy as np
from sklearn import linear_model

from perceptron import load, trials

RUNS = 1000


def loop(sets, passes):
    """It is handed its points, is told how many passes each run takes, and measures no error."""
    for data, most in zip(sets, passes, strict=True):
        linear_model.Perceptron(shuffle=False, tol=None, max_iter=most).fit(data.X, data.y)


def milliseconds(task, *arguments):
    start = perf_counter()
    task(*arguments)
    return 1000 * (perf_counter() - start)


def race(n):
    """The best of three times each, taken in turns. scikit-learn refuses points of one class."""
    sets = [load("target", n=n, seed=seed) for seed in range(RUNS)]
    passes = (trials(n, RUNS, order="cyclic").steps // n).tolist()
    kept = [seed for seed, data in enumerate(sets) if data.y.min() < data.y.max()]
    theirs = loop, [sets[seed] for seed in kept], [passes[seed] for seed in kept]
    tasks = theirs, (trials, n, RUNS, 2, "cyclic"), (trials, n, RUNS, 2, "random-mistake")
    times = [[milliseconds(*task) for task in tasks] for _ in range(3)]
    peer, cyclic, random = np.min(times, axis=0).tolist()
    return n, peer, cyclic, peer / cyclic, random, peer / random


def measure():
    with warnings.catch_warnings(action="ignore"):  # In turn, a few runs hit the cap.
        return [race(100), race(10)]
