"""Times each of the perceptron's relatives beside its twin in scikit-learn.

The benchmark runs `measure` in CPython and inside Pyodide.
"""

from time import perf_counter
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import SGDClassifier

from perceptron import Adaline, PassiveAggressive, Perceptron, VotedPerceptron, load

NOISY = {"gap": 0, "noise": 0.7}
PASSES = {100: 20, 10_000: 10}
"""For so many points of the blobs."""
PLAIN = {"learning_rate": "constant", "eta0": 1, "penalty": None, "shuffle": False, "tol": None}


class Twins(NamedTuple):
    link: str
    ours: object
    theirs: dict
    """The options of `SGDClassifier`. It has no vote, so that rule's twin only trains alike."""


TWINS = {
    "averaged": Twins("", Perceptron(average=True), {"loss": "perceptron", "average": True}),
    "voted": Twins("", VotedPerceptron(), {"loss": "perceptron"}),
    "margin": Twins("", Perceptron(margin=1), {"loss": "hinge"}),
    "passive-aggressive": Twins(
        "c=1&bias=0",
        PassiveAggressive(1, fit_intercept=False),
        {"learning_rate": "pa1", "fit_intercept": False},
    ),
    "adaline": Twins("rate=0.001", Adaline(0.001), {"loss": "squared_error", "eta0": 0.001}),
}


def race(rule, n):
    """scikit-learn's milliseconds and ours: the best of seven, taken in turns."""
    data, times = load("blobs", n=n, **NOISY), ([], [])
    models = (
        SGDClassifier(**PLAIN | TWINS[rule].theirs, max_iter=PASSES[n]),
        TWINS[rule].ours.set_params(max_epochs=PASSES[n]),
    )
    for _ in range(7):
        for model, its_times in zip(models, times, strict=True):
            start = perf_counter()
            model.fit(data.X, data.y)
            its_times.append(1000 * (perf_counter() - start))
    if not np.allclose(*(np.append(model.coef_, model.intercept_) for model in models)):
        raise AssertionError(f"{rule} on {n} points: the twins disagree")
    return [min(each) for each in times]


def measure():
    return [(rule, n, *race(rule, n)) for rule in TWINS for n in PASSES]
