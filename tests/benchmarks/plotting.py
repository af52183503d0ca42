"""Times `plot` against scikit-learn's `DecisionBoundaryDisplay` with a scatter, in CPython."""

import numpy as np
from matplotlib import pyplot
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression

from perceptron import plot
from tests.benchmarks.learning import cloud, milliseconds


def empty(ax, model, X, y):
    """What any plot on ordinary axes has to pay."""


def peer(ax, model, X, y):
    DecisionBoundaryDisplay.from_estimator(model, X, response_method="predict", alpha=0.5, ax=ax)
    ax.scatter(X[:, 0], X[:, 1], c=y, edgecolor="k")


def ours(ax, model, X, y):
    plot(model, X, y, ax=ax)


def to_pixels(task, *problem):
    figure, ax = pyplot.subplots()
    task(ax, *problem)
    figure.canvas.draw()


def one_round(n, seed):
    """Each round has new points, so that nothing can be remembered from the last."""
    X, y = cloud(n, 2, noise=0.1, seed=seed)
    problem = LogisticRegression().fit(X, y), X, y
    times = [milliseconds(to_pixels, task, *problem) for task in (empty, peer, ours)]
    marks = [line for line in pyplot.gca().lines if line.get_linestyle() == "None"]
    drawn = sum(len(line.get_xdata()) for line in marks if line.get_mfc() != "none")
    pyplot.close("all")
    return *times, drawn


def plotting(_rig):
    pyplot.switch_backend("agg")
    yield "Points", "Empty axes, ms", "scikit-learn, ms", "`plot`, ms", "Ratio", "Marks drawn"
    for n, rounds in ((200, 21), (100_000, 7)):
        bare, theirs, mine, drawn = np.median(
            [one_round(n, seed) for seed in range(rounds)], axis=0
        )
        yield n, bare, theirs, mine, theirs / mine, drawn
