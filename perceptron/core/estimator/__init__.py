"""Models with scikit-learn's manners, for notebooks and homework. `base.py` has what they share.

>>> nand = Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [1, 1, 1, 0])
>>> nand.coef_, nand.intercept_, nand.n_updates_
(array([[-3., -2.]]), array([4.]), 18)
"""

from perceptron.core.estimator.adaline import Adaline
from perceptron.core.estimator.base import Estimator, NotFittedError
from perceptron.core.estimator.kernel import KernelPerceptron
from perceptron.core.estimator.network import Network
from perceptron.core.estimator.network_regressor import NetworkRegressor
from perceptron.core.estimator.neuron import Neuron
from perceptron.core.estimator.passive_aggressive import PassiveAggressive
from perceptron.core.estimator.perceptron import Perceptron
from perceptron.core.estimator.voted import VotedPerceptron

__all__ = [
    "Adaline",
    "Estimator",
    "KernelPerceptron",
    "Network",
    "NetworkRegressor",
    "Neuron",
    "NotFittedError",
    "PassiveAggressive",
    "Perceptron",
    "VotedPerceptron",
]
