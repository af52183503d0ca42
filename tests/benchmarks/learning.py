"""Times training and the separability verdict against a row-by-row numpy loop.

The benchmark runs `measure` inside Pyodide. It needs only numpy, so it runs in CPython too.
"""

import tracemalloc
from time import perf_counter

import numpy as np

from perceptron.core import randomness
from perceptron.core.descent import DescentRun
from perceptron.core.margin import widest
from perceptron.core.rule import PerceptronRun

SLICE = 0.006  # seconds


def row_by_row(X, y, max_epochs, rate=1.0):
    """The loop that everyone writes first. Returns the weights and the number of updates."""
    w, b, updates = np.zeros(X.shape[1]), 0.0, 0
    for _ in range(max_epochs):
        earlier = updates
        for x, label in zip(X, y, strict=True):
            if label * (x @ w + b) <= 0:
                w += rate * label * x
                b += rate * label
                updates += 1
        if updates == earlier:
            break
    return np.append(w, b), updates


def run_to_end(X, y, max_epochs):
    """The same through the trainer, setting up included."""
    run = PerceptronRun(X, y, np.zeros((1, X.shape[1] + 1)), max_epochs=max_epochs)
    run.advance()
    return run.theta_at(run.length)[0], run.updates_at(run.length)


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
    """The best of nine times each, taken in turns, once both have made the same updates."""
    problem = X, y, max_epochs
    (expected, updates), (theta, our_updates) = row_by_row(*problem), run_to_end(*problem)
    if our_updates != updates or not np.allclose(theta, expected):
        raise AssertionError(f"{name}: the trainer and the loop disagree")
    times = [[milliseconds(task, *problem) for task in (row_by_row, run_to_end)] for _ in range(9)]
    loop, trainer = np.min(times, axis=0)
    return {
        f"{name}_updates": updates,
        f"{name}_loop_ms": loop,
        f"{name}_ms": trainer,
        f"{name}_speedup": loop / trainer,
    }


def training():
    xor = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, 1, 1, -1])
    return {
        # An update costs both about the same, so the gain depends on how rare updates are.
        **race("separable", *cloud(10_000, 2, margin=0.01, seed=5), 1000),  # 1 row in 185
        **race("separable_busy", *cloud(10_000, 2, margin=0.01, seed=2), 1000),  # 1 row in 92
        **race("separable_easy", *cloud(10_000, 2, margin=0.5), 1000),
        **race("noise_10", *cloud(10_000, 2, noise=0.1), 2),
        **race("noise_50", *cloud(10_000, 2, noise=0.5), 2),
        **race("noise_50_features_20", *cloud(10_000, 20, noise=0.5), 2),
        **race("xor", *xor, 1000),
    }


def verdicts():
    return {
        "ten_loop_passes_ms": best(row_by_row, *cloud(10_000, 2, noise=0.001), 10),
        "verdict_separable_ms": best(widest, *cloud(100_000, 2)),
        "verdict_overlapping_ms": best(widest, *cloud(100_000, 2, noise=0.1)),
        "verdict_100_features_ms": milliseconds(widest, *cloud(10_000, 100, margin=0.1)),
    }


def slices():
    """How long Pause may have to wait on 100,000 rows: the longest of 50 slices."""
    X, y = cloud(100_000, 2, noise=0.1)
    zero, T = np.zeros((1, 3)), (y[:, None] + 1) / 2
    runs = {
        "rule": PerceptronRun(X, y, zero),
        "shuffle": PerceptronRun(X, y, zero, order="shuffle"),
        "batch": DescentRun(X, T, zero),
        "online": DescentRun(X, T, zero, batch=False),
    }
    return {
        f"slice_{name}_ms": max(milliseconds(run.advance, None, SLICE) for _ in range(50))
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
    return {"million_updates_mb": peak / 1e6, "scrub_ms": scrub / len(steps)}


def measure() -> dict[str, float]:
    figures = training() | verdicts() | slices() | million_updates()
    return {name: float(value) for name, value in figures.items()}
