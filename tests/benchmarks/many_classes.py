"""Times the multiclass rule against a row-by-row loop and scikit-learn's `Perceptron`.

scikit-learn has no multiclass rule. It trains each class against the rest, so it is given the same
number of passes, and its accuracy is shown beside ours. `measure` runs in CPython and in Pyodide.
"""

from functools import partial
from timeit import timeit

import numpy as np
from sklearn import datasets, linear_model

from perceptron import Perceptron
from perceptron.core import randomness
from perceptron.core.rule import multiclass


def regions(n, d, k, noise=0.0):
    """Normal points, each of the class whose hidden weights score most, or now and then of any."""
    X, hidden = (randomness.normal(rows, rows * d).reshape(rows, d) for rows in (n, k))
    any_class = (k * randomness.uniform(1, n)).astype(int)
    return X, np.where(randomness.uniform(2, n) < noise, any_class, (X @ hidden.T).argmax(axis=1))


def race(name, X, y, max_epochs):
    """The best of three times each. The loop runs once, and must reach the same weights."""
    ours = Perceptron(max_epochs=max_epochs).fit(X, y)
    peer = linear_model.Perceptron(shuffle=False, tol=None, max_iter=ours.n_iter_)
    zeros, found = (np.zeros_like(ours.coef_), np.zeros_like(ours.intercept_)), []
    loop = timeit(lambda: found.extend(multiclass.train(X, y, *zeros, 1, ours.n_iter_)), number=1)
    if not np.allclose(found[0], ours.coef_):
        raise AssertionError(f"{name}: the loop disagrees")
    times = [[timeit(partial(m.fit, X, y), number=1) for m in (peer, ours)] for _ in range(3)]
    theirs, mine = (1000 * np.min(times, axis=0)).tolist()
    right = " / ".join(f"{model.score(X, y):.0%}" for model in (peer, ours))
    return name, ours.n_updates_, 1000 * loop, theirs, mine, theirs / mine, right


def measure():
    iris, digits = datasets.load_iris(return_X_y=True), datasets.load_digits(return_X_y=True)
    return [
        race("Three points", np.array([[1.0, 0], [0, 1], [-1, -1]]), np.arange(3), 1000),
        race("Iris, 100 passes", *iris, 100),
        race("Digits, 5 passes", *digits, 5),
        race("Digits, to the end", *digits, 1000),
        race("10,000 × 2, 3 classes, 10% noise, 5 passes", *regions(10_000, 2, 3, 0.1), 5),
        race("10,000 × 100, 10 classes, 5 passes", *regions(10_000, 100, 10), 5),
        race("5,000 × 784, 10 classes, 5 passes", *regions(5000, 784, 10), 5),
    ]
