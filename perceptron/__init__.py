"""See what a perceptron is.

The library's names load on first use, so that building the site needs no numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from perceptron.core.data.loading import load
    from perceptron.core.estimator import (
        Adaline,
        KernelPerceptron,
        Network,
        NetworkRegressor,
        Neuron,
        PassiveAggressive,
        Perceptron,
        VotedPerceptron,
    )
    from perceptron.core.hyperplane import Hyperplane
    from perceptron.core.margin import max_margin
    from perceptron.core.tables import read_table
    from perceptron.core.trials import trials
    from perceptron.figures.plotting import plot
    from perceptron.figures.plotting.animation import animate
    from perceptron.lab.sharing.from_python import link

__all__ = [
    "Adaline",
    "Hyperplane",
    "KernelPerceptron",
    "Network",
    "NetworkRegressor",
    "Neuron",
    "PassiveAggressive",
    "Perceptron",
    "VotedPerceptron",
    "animate",
    "link",
    "load",
    "max_margin",
    "plot",
    "read_table",
    "trials",
]

_HOMES = {
    "Adaline": "core.estimator",
    "Hyperplane": "core.hyperplane",
    "KernelPerceptron": "core.estimator",
    "Network": "core.estimator",
    "NetworkRegressor": "core.estimator",
    "Neuron": "core.estimator",
    "PassiveAggressive": "core.estimator",
    "Perceptron": "core.estimator",
    "VotedPerceptron": "core.estimator",
    "animate": "figures.plotting.animation",
    "link": "lab.sharing.from_python",
    "load": "core.data.loading",
    "max_margin": "core.margin",
    "plot": "figures.plotting",
    "read_table": "core.tables",
    "trials": "core.trials",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"perceptron.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
