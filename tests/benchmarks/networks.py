"""A network in the library."""

from tests.benchmarks import mlp
from tests.benchmarks.work import in_both_pythons


def fitting(rig):
    times = "`MLPClassifier`, ms", "ours, ms", "with `losses_`, ms"
    yield "", "in", *times, "times as fast", "right: theirs / ours"
    for python, rows in in_both_pythons(rig, mlp).items():
        for name, *figures in rows:
            yield name, python, *figures
