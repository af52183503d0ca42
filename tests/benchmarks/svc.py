"""Times `KernelPerceptron` beside scikit-learn's `SVC`, which has the same kernels and score.

scikit-learn has no kernel perceptron, and `SVC` solves another problem, so the share of fresh
points that each gets right is shown too. `measure` runs in CPython and in Pyodide.
"""

from functools import partial
from timeit import timeit

import numpy as np
from sklearn.svm import SVC

from perceptron import KernelPerceptron, load


def race(name, X, y, max_epochs=1000, kernel="rbf", gamma=1):
    """Half of the rows train, and half are predicted. Each time is the best of three, in ms."""
    options = {"kernel": kernel, "gamma": gamma, "degree": 3, "coef0": 1}
    models, half = (SVC(**options), KernelPerceptron(**options, max_epochs=max_epochs)), len(y) // 2
    tasks = [partial(model.fit, X[:half], y[:half]) for model in models]
    tasks += [partial(model.predict, X[half:]) for model in models]
    times = 1000 * np.min([[timeit(task, number=1) for task in tasks] for _ in range(3)], axis=0)
    right = " / ".join(f"{model.score(X[half:], y[half:]):.0%}" for model in models)
    return name, models[1].n_updates_, *times.tolist(), right


def moons(n, noise):
    data = load("moons", n=2 * n, noise=noise)
    return data.X, data.y


def measure():
    digits = load("digits")
    return [
        race("200 moons", *moons(200, 0.15)),
        race("200 moons, cubic kernel", *moons(200, 0.15), kernel="poly"),
        race("200 noisy moons, 1,000 passes", *moons(200, 0.6)),
        race("898 digits, odd or even", digits.X / digits.X.max(), digits.y % 2, gamma=0.25),
        race("10,000 moons", *moons(10_000, 0.15)),
        race("10,000 noisy moons, 10 passes", *moons(10_000, 0.6), 10),
    ]
