"""Giving a scene other data, or another version of its data, and keeping what still applies."""

from dataclasses import replace

import numpy as np

from perceptron.core.data.dataset import Dataset, Edit, look_like_pictures
from perceptron.core.data.problem import REST
from perceptron.core.data.scaling import lopsided
from perceptron.lab.rules import RULES
from perceptron.lab.rules.catalogue import SKELETON
from perceptron.lab.state.changes import REFIT, change, with_theta
from perceptron.lab.state.consistency import MOST_NEURONS, consistent
from perceptron.lab.state.derived import dataset_of, features_of, problem_of, start_of
from perceptron.lab.state.scene import Scene

CARRIED = ("equation", "outputs", "shade", "margin", "beside", "code", "title", "instructions")
"""Settings that stay when other data is chosen."""
NETWORK = ("activation", "batch_size", "l1", "l2")
"""With a network's shape, these stay too."""
SUITED = ("rule", "rate", "activation", "batch", "speed")
"""Settings that a table opens with to suit its label."""

Pairs = dict[int, int]
"""From each column or class of one table to the same one in another."""


def carried_over(old: Scene, new: Scene) -> Scene:
    """A scene with other data, seen as the old one was unless it asks otherwise."""
    new = replace(new, **{name: getattr(old, name) for name in CARRIED})
    if old.hidden and not old.lesson and not new.hidden:
        new = change(new, hidden=old.hidden).having(**{name: old.value(name) for name in NETWORK})
    view = old.view if new.view == Scene.view and not old.lesson else new.view
    view = new.view if view == "images" else view  # Little other data is of pictures.
    hide = () if old.lesson else old.hide
    new = with_code_of(old, new)
    if RULES[old.rule].is_recorded:
        new = new.having(rule=old.rule, against=old.against)
    return consistent(replace(new, view=view, panel=new.panel or old.panel, hide=hide))[0]


def with_code_of(old: Scene, new: Scene) -> Scene:
    """The user's code goes with them, if they have written any."""
    source = old.value("source")
    return new if source == SKELETON else new.having(source=source)


def opening_scene(data: Dataset, *, typed: bool = False) -> Scene:
    """A table, and a neuron at zero, where textbooks start. Typed numbers are never rescaled."""
    classes = data.class_names
    scale = not typed and bool(data.X.size) and (lopsided(data.X) or not classes)
    scene = Scene(own=data, scale=scale, panel="learn")
    if classes and look_like_pictures(data.width, lambda j: data.X[:, j]):
        # Standardising would magnify the pixels that are seldom inked.
        scene = scene.having(scale=False, view="images", measure=False)
        if 2 < len(classes) <= MOST_NEURONS:
            scene = scene.having(layer=True, rule="multiclass")
    if classes:
        return consistent(replace(scene, positive=_positive(data)))[0]
    # The mean of ‖(x, 1)‖² bounds the loss's curvature, so its inverse is a safe rate.
    size = 1 + (data.width if scale else float((data.X**2).sum()) / max(len(data.y), 1))
    rate = max(float(f"{1 / size:.1g}"), 1e-12)
    return consistent(scene.having(activation="identity", batch=True, rate=rate, speed=20.0))[0]


def revised(scene: Scene, data: Dataset, *, typed: bool, holds_edits: bool) -> Scene:
    """The scene with another version of its table.

    What the user has set stays if it still applies, edits too unless the new version `holds_edits`.
    """
    old = dataset_of(scene)
    was, fresh = opening_scene(old, typed=typed), opening_scene(data, typed=typed)
    columns, classes = _pairs(old.feature_names, data.feature_names), _class_pairs(old, data)
    features = tuple(columns[f] for f in scene.features if f in columns)
    unscaled = scene.scale == was.scale and not any(scene.w + scene.b)
    new = scene.having(
        own=data,
        data=Scene.data,
        edits=() if holds_edits else _moved_edits(scene.edits, old, data, columns, classes),
        features=features,
        positive=classes.get(scene.positive, fresh.positive),
        negative=classes.get(scene.negative, REST),
        scale=fresh.scale if unscaled else scene.scale,
        selected=-1,
        step=0,
        pins=(),
        **{name: fresh.value(name) for name in SUITED if scene.value(name) == was.value(name)},
    )
    new = consistent(new)[0]
    if [columns.get(f) for f in features_of(scene)] != list(features_of(new)):
        new = replace(new, **REFIT)
    return _with_same_start(scene, new, columns, classes)


def _positive(data: Dataset) -> int:
    """The last class that has points, unless all are of one that is named as a negative class."""
    last = int(data.y.max(initial=0))
    return 1 if not last and plain_label(data.class_names[0]) in ("0", "-1") else last


def _pairs(old: tuple[str, ...], new: tuple[str, ...]) -> Pairs:
    """Pair equal names. If as many are left over on each side, those were renamed."""
    places = {name: index for index, name in enumerate(new)}
    pairs = {index: places.pop(name) for index, name in enumerate(old) if name in places}
    gone = [index for index in range(len(old)) if index not in pairs]
    come = sorted(set(range(len(new))) - set(pairs.values()))
    return pairs | dict(zip(gone, come, strict=True)) if len(gone) == len(come) else pairs


def _class_pairs(old: Dataset, new: Dataset) -> Pairs:
    """Pair the classes of two tables. None pair up if the label is another column."""
    before, after = (tuple(map(plain_label, data.class_names)) for data in (old, new))
    same_label = old.label_name == new.label_name or not set(before).isdisjoint(after)
    return _pairs(before, after) if same_label else {}


def plain_label(name: str) -> str:
    """The built-in name "class 1" is typed as 1."""
    number = name.removeprefix("class ").replace("−", "-")
    return number if number.lstrip("-").isdigit() else name


def _moved_edits(
    edits: tuple[Edit, ...], old: Dataset, new: Dataset, columns: Pairs, classes: Pairs
) -> tuple[Edit, ...]:
    """Each edit, on the row of the new table that has the same values as its own had."""
    moved: dict[int, tuple[float, ...]] = {}
    end = len(new.y)
    for row, values in edits:
        place = _same_row(old, row, new, columns) if row < len(old.y) else end
        if place is None:
            continue
        if not values:
            moved[place] = ()
            continue
        label = classes.get(int(values[-1])) if old.class_names else values[-1]
        if label is None or bool(old.class_names) != bool(new.class_names):
            continue
        x = new.X[place].copy() if place < len(new.y) else new.X.mean(axis=0)
        x[list(columns.values())] = [values[column] for column in columns]
        moved[place], end = (*x.tolist(), float(label)), end + (place == end)
    return tuple(Edit(*entry) for entry in sorted(moved.items()))


def _same_row(old: Dataset, row: int, new: Dataset, columns: Pairs) -> int | None:
    rows = np.arange(len(new.y))
    for before, after in columns.items():
        rows = rows[new.X[rows, after] == old.X[row, before]]
    if not len(rows):
        return None
    # Of equal rows, the one as far from the end: a header comes and goes at the start.
    return int(rows[abs(len(new.y) - rows - (len(old.y) - row)).argmin()])


def _with_same_start(old: Scene, new: Scene, columns: Pairs, classes: Pairs) -> Scene:
    """Each feature that stays keeps its weight in each neuron that stays. Others start at 0."""
    before, theta = start_of(old), np.zeros_like(start_of(new))
    neurons = classes if old.layer and new.layer else {0: 0} if old.layer == new.layer else {}
    places = {feature: place for place, feature in enumerate(features_of(new))}
    weights = {
        place: places[columns[feature]]
        for place, feature in enumerate(features_of(old))
        if columns.get(feature) in places
    }
    weights |= {-2 - place: -2 - place for place in range(len(problem_of(new).derived_names))}
    for neuron, same in neurons.items():
        theta[same, [*weights.values(), -1]] = before[neuron, [*weights, -1]]
    return with_theta(new, theta)
