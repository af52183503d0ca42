"""Times training against scikit-learn and a row-by-row numpy loop, and the separability verdict.

The benchmark runs `measure` in CPython and inside Pyodide.
"""

import tracemalloc
from time import perf_counter

import numpy as np
from sklearn import linear_model

from perceptron import Perceptron
from perceptron.core import randomness
from perceptron.core.descent import DescentRun
from perceptron.core.margin import widest
from perceptron.core.margin.verdict import Verdict
from perceptron.core.rule import PerceptronRun

SLICE = 0.006  # seconds


def row_by_row(X, y, passes):
    """The loop that everyone writes first. Like the next two, it returns the last weights."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(passes):
        for x, label in zip(X, y, strict=True):
            if label * (x @ w + b) <= 0:
                w += label * x
                b += label
    return np.append(w, b)


def ours(X, y, passes):
    model = Perceptron(max_epochs=passes).fit(X, y)
    return np.append(model.coef_, model.intercept_)


def peer(X, y, passes):
    model = linear_model.Perceptron(shuffle=False, tol=None, max_iter=passes).fit(X, y)
    return np.append(model.coef_, model.intercept_)


def cloud(n, d, *, margin=0.0, noise=0.0, seed=1):
    """Normal points either side of an empty band, with a share of the labels flipped."""
    X = randomness.normal(seed, n * d).reshape(n, d)
    normal = np.ones(d) / np.sqrt(d)
    y = np.where(X @ normal > 0.3, 1.0, -1.0)
    return X + margin * y[:, None] * normal, np.where(randomness.uniform(seed, n, 1) < noise, -y, y)


def milliseconds(task, *arguments):
    start = perf_counter()
    task(*arguments)
    return 1000 * (perf_counter() - start)


def best(task, *arguments):
    return min(milliseconds(task, *arguments) for _ in range(3))


def race(name, X, y, max_epochs):
    """The best of seven times each, taken in turns, once all three have reached the same weights.

    The others are told how many passes it takes.
    """
    model = Perceptron(max_epochs=max_epochs).fit(X, y)
    problem, tasks = (X, y, model.n_iter_), (row_by_row, peer, ours)
    if not all(np.allclose(task(*problem), ours(*problem)) for task in tasks):
        raise AssertionError(f"{name}: the three trainers disagree")
    times = [[milliseconds(task, *problem) for task in tasks] for _ in range(7)]
    loop, theirs, mine = np.min(times, axis=0).tolist()
    return name, model.n_updates_, loop, theirs, mine, loop / mine, theirs / mine


def training():
    xor = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, 1, 1, -1])
    return [
        race("Separable, with a wide margin", *cloud(10_000, 2, margin=0.5), 1000),
        race("Separable, an update in 185 visits", *cloud(10_000, 2, margin=0.01, seed=5), 1000),
        race("Separable, an update in 92 visits", *cloud(10_000, 2, margin=0.01, seed=2), 1000),
        race("10% of labels flipped, 2 passes", *cloud(10_000, 2, noise=0.1), 2),
        race("10% flipped, 10 passes", *cloud(10_000, 2, noise=0.1), 10),
        race("10% flipped, 10 passes, 20 features", *cloud(10_000, 20, noise=0.1), 10),
        race("10% flipped, 10 passes, 100 features", *cloud(10_000, 100, noise=0.1), 10),
        race("50% flipped, 2 passes", *cloud(10_000, 2, noise=0.5), 2),
        race("XOR, 1,000 passes", *xor, 1000),
    ]


def verdicts():
    verdict, slices = Verdict(*cloud(10_000, 784, noise=0.1), True), []
    while not verdict.ready:
        slices.append(milliseconds(verdict.advance, 0))
    return {
        "The verdict on 100,000 rows, separable, ms": best(widest, *cloud(100_000, 2)),
        "The same, not separable, ms": best(widest, *cloud(100_000, 2, noise=0.1)),
        "On 10,000 × 100, separable, ms": best(widest, *cloud(10_000, 100, margin=0.1)),
        "On 10,000 × 784, not separable, ms": sum(slices),
        "Its longest slice, ms": max(slices),
    }


def slices():
    """How long Pause may have to wait on 100,000 rows: the longest of 50 slices."""
    X, y = cloud(100_000, 2, noise=0.1)
    zero, T = np.zeros((1, 3)), (y[:, None] + 1) / 2
    runs = {
        "cyclic": PerceptronRun(X, y, zero),
        "shuffled": PerceptronRun(X, y, zero, order="shuffle"),
        "random mistakes": PerceptronRun(X, y, zero, order="random-mistake"),
        "batch descent": DescentRun(X, T, zero),
        "descent by rows": DescentRun(X, T, zero, batch=False),
    }
    return {
        f"The longest 6 ms slice on 100,000 rows, {name}, ms": max(
            milliseconds(run.advance, None, SLICE) for _ in range(50)
        )
        for name, run in runs.items()
    }


def million_updates():
    """Peak memory and the cost of scrubbing, on 10,000 noisy rows of 100 features."""
    X, y = cloud(10_000, 100, noise=0.5)
    tracemalloc.start()
    run = PerceptronRun(X, y, np.zeros((1, 101)))
    while run.updates_at(run.length) < 1_000_000:
        run.advance(seconds=0.1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    steps = [1 + int(place * run.length) for place in randomness.uniform(0, 100)]
    scrub = sum(
        milliseconds(run.event_at, step) + milliseconds(run.path, step, 200) for step in steps
    )
    return {
        "A million updates on 10,000 × 100, MB": peak / 1e6,
        "Scrubbing to a random step of that run, ms": scrub / len(steps),
    }


def measure():
    """The rows of the races, and the other figures by name."""
    return training(), verdicts() | slices() | million_updates()
