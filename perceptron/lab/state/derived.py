"""What follows from a scene alone: its data, its problem, and the weights that it starts from."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.catalogue import CATALOGUE, Recipe
from perceptron.core.data.dataset import Dataset
from perceptron.core.data.problem import Framing, Problem, pose
from perceptron.lab.state.scene import Scene

_pose = lru_cache(maxsize=2)(pose)


def dataset_of(scene: Scene) -> Dataset:
    """The data before any edits."""
    return scene.own or _built_in(scene.data, recipe_of(scene))


def recipe_of(scene: Scene) -> Recipe:
    return Recipe(scene.n, scene.seed, scene.gap, scene.noise, scene.d)


def features_of(scene: Scene) -> tuple[int, ...]:
    return scene.features or tuple(range(dataset_of(scene).width))


def problem_of(scene: Scene) -> Problem:
    return _pose(dataset_of(scene), scene.edits, framing_of(scene))


def framing_of(scene: Scene) -> Framing:
    return Framing(
        features_of(scene),
        scene.positive,
        scene.negative,
        scene.layer,
        scene.units,
        scene.derived,
        scene.scale,
        centre=scene.bias or not scene.scale,
        test=scene.test,
        seed=scene.seed if scene.test else 0,
    )


def start_of(scene: Scene) -> Floats:
    """The weights at step 0, (k, d + 1)."""
    w, width = scene.w, len(scene.w) // len(scene.b)
    return np.array([(*w[k * width : (k + 1) * width], b) for k, b in enumerate(scene.b)])


@lru_cache(maxsize=2)
def _built_in(name: str, recipe: Recipe) -> Dataset:
    return CATALOGUE[name].make(recipe)


def weights_in(scene: Scene) -> int:
    """How many its neuron, layer or network has, with the biases."""
    problem = problem_of(scene)
    sizes = problem.width, *scene.hidden, problem.neurons
    return sum((inputs + 1) * neurons for inputs, neurons in pairwise(sizes))
