"""Adding, moving, relabelling and deleting points. Each is an edit laid over the data."""

from dataclasses import replace

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.dataset import Edit
from perceptron.core.data.problem import REST
from perceptron.core.text.numerals import rounded
from perceptron.figures.views.plane.projection import as_it_is
from perceptron.lab.state.changes import change
from perceptron.lab.state.derived import dataset_of, features_of, problem_of
from perceptron.lab.state.scene import Scene
from perceptron.lab.state.setting_types import HUGE, MOST_EDITS, InputError

MOST_EDITED_NUMBERS = 28_000
"""The most numbers in all the edits. So many fit in a link, however long each is."""
NO_CLASSES = "These points have a number to predict, not a class: edit them in Data, Type a table."


def moved(scene: Scene, row: int, inputs: Floats) -> Scene:
    return _edit(scene, row, _placed(scene, _values(scene, row), inputs))


def added(scene: Scene, inputs: Floats, *, positive: bool) -> Scene:
    """A new point. Features that the neuron doesn't see take their mean."""
    data = dataset_of(scene)
    if not data.class_names:
        raise InputError(NO_CLASSES)
    means = [float(f"{mean:.4g}") for mean in data.X.sum(axis=0) / max(len(data.y), 1)]
    row = max([len(data.y), *(edit.row + 1 for edit in scene.edits)])
    return _edit(scene, row, _placed(scene, [*means, label_for(scene, positive)], inputs))


def relabelled(scene: Scene, row: int) -> Scene:
    """Give a point the other side's label or, in a layer, the next class."""
    classes = len(dataset_of(scene).class_names)
    if not classes:
        raise InputError(NO_CLASSES)
    *x, label = _values(scene, row)
    new = (label + 1) % classes if scene.layer else label_for(scene, label != scene.positive)
    return _edit(scene, row, [*x, new])


def deleted(scene: Scene, row: int) -> Scene:
    return _edit(scene, row, [])


def label_for(scene: Scene, positive: bool) -> int:
    """The class that each of the two Add tools stands for."""
    if scene.layer:
        return (scene.neuron + (not positive)) % len(scene.b)
    if positive:
        return scene.positive
    return scene.negative if scene.negative != REST else int(scene.positive == 0)


def _values(scene: Scene, row: int) -> list[float]:
    data = dataset_of(scene)
    return list(dict(scene.edits).get(row) or [*data.X[row].tolist(), float(data.y[row])])


def _placed(scene: Scene, values: list[float], inputs: Floats) -> list[float]:
    """A row's values with the neuron's inputs put in, in the data's own units."""
    scaler = problem_of(scene).scaler
    original = scaler.undo(inputs)
    original[0] /= scene.units
    grains = scaler.spread * (1e-4 if scene.scale else 0)
    for feature, value, grain in zip(features_of(scene), original, grains, strict=True):
        values[feature] = rounded(np.clip(value, -HUGE, HUGE), grain)
    return values


def _edit(scene: Scene, row: int, values: list[float]) -> Scene:
    edits = dict(scene.edits) | {row: tuple(map(float, values))}
    if not values and row >= len(dataset_of(scene).y):
        del edits[row]
    most = min(MOST_EDITS, MOST_EDITED_NUMBERS // (dataset_of(scene).width + 1))
    if len(edits) > max(most, len(scene.edits)):
        raise InputError(f"That is the limit of {most:,} edited points for this table.")
    if not scene.window and problem_of(scene).inputs <= 2:  # The view holds still.
        scene = replace(scene, window=as_it_is(problem_of(scene), scene.bias).window)
    return change(scene, edits=tuple(Edit(*entry) for entry in sorted(edits.items())))
