"""A network in the library."""

from perceptron import Network, load
from tests.benchmarks import mlp
from tests.benchmarks.work import in_both_pythons


def fitting(rig):
    times = "`MLPClassifier`, ms", "ours, ms", "with `losses_`, ms"
    yield "", "in", *times, "times as fast", "right: theirs / ours"
    for python, rows in in_both_pythons(rig, mlp).items():
        for name, *figures in rows:
            yield name, python, *figures


def seeds(_):
    """How often the defaults work: every point right, and not by a hair."""
    yield "Learned, of 100 seeds", "2 hidden", "3 hidden", "4 hidden"
    for name in ("xor", "circles", "moons"):
        yield name, *(sum(_learns(name, n, seed) for seed in range(100)) for n in (2, 3, 4))


def _learns(name, hidden, seed):
    data = load(name, seed=seed)
    model = Network(hidden, seed=seed).fit(data.X, data.y)
    end = model.run_.history(1)
    return int(end.wrong[-1] == 0 and end.loss[-1] < 0.1)
