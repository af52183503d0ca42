"""The one click that suits a scene to a view that has refused it."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.data.dataset import side_of
from perceptron.core.data.feature_maps import DERIVED
from perceptron.core.data.problem import REST
from perceptron.core.text.phrases import listed, quoted
from perceptron.figures.drawing.marks import sample
from perceptron.figures.subject import Needs, Remedy
from perceptron.lab.sharing.links import preset
from perceptron.lab.state.changes import change
from perceptron.lab.state.derived import dataset_of, features_of
from perceptron.lab.state.other_data import carried_over
from perceptron.lab.state.scene import Scene

ROWS_JUDGED = 500
LONGEST_NAME = 28


class Offer(NamedTuple):
    words: str
    settings: dict[str, Any]
    """What to change, in order. Other data is the one setting `data`."""

    def taken(self, scene: Scene) -> Scene:
        if "data" in self.settings:
            return replace(carried_over(scene, preset(self.settings["data"])), view=scene.view)
        for name, value in self.settings.items():
            scene = change(scene, **{name: value})
        return scene


def offer_for(scene: Scene, needs: Needs | Remedy) -> Offer:
    """Another framing of the scene's data if one will do and is allowed, or else other data."""
    if isinstance(needs, Remedy):
        return Offer(needs.words, needs.settings)
    data = dataset_of(scene)
    unpictured = needs.pictures and not (side_of(data.width) and data.class_names)
    if "setup" in scene.hide or data.width < 2 or unpictured:
        return Offer(f"Show it with: {CATALOGUE[needs.example].title}", {"data": needs.example})
    if needs.pictures:
        return Offer(f"Use all {data.width:,} pixels", {"features": ()})
    if not (scene.layer and needs.one_neuron):
        return _other_inputs(scene, needs.features)
    one = {"layer": False, "positive": scene.neuron}
    name = _short(data.class_names[scene.neuron])
    if len(features_of(scene)) == needs.features and scene.derived == "none":
        return Offer(f"Show {name} against the rest", one)
    inputs = _other_inputs(scene.having(**one), needs.features)
    return Offer(f"{inputs.words}, for {name} against the rest", one | inputs.settings)


def _other_inputs(scene: Scene, wanted: int) -> Offer:
    """Keep the features in use as far as possible, and choose the rest by how much they tell."""
    data, in_use = dataset_of(scene), features_of(scene)
    if scene.derived in DERIVED and len(DERIVED[scene.derived].names) == 1:
        return Offer(f"Remove the feature {DERIVED[scene.derived].title}", {"derived": "none"})
    if scene.derived in DERIVED and wanted == 2:
        return Offer("Remove the derived features", {"derived": "none"})
    X, targets = _judged(scene)
    telling = _telling(X, targets)
    ranked = sorted(range(data.width), key=lambda f: (f not in in_use, -telling[f]))
    features = tuple(sorted(ranked[:wanted]))
    names = [_short(data.feature_names[feature]) for feature in features]
    if len(features) == wanted or (len(in_use) < 2 and not data.class_names):
        apart = [quoted(name) if "," in name else name for name in names]
        return Offer(f"Use {listed(apart)}", {"features": features})
    x1, x2 = (X - X.mean(axis=0) if scene.scale and len(X) else X).T
    single = [name for name, each in DERIVED.items() if len(each.names) == 1]
    made = np.column_stack([DERIVED[name].of(x1, x2)[0] for name in single])
    derived = single[int(_telling(made, targets).argmax())]
    if scene.derived in DERIVED:
        return Offer(f"Derive only {DERIVED[derived].title}", {"derived": derived})
    if not scene.scale and abs(X).max(initial=0) > DERIVED[derived].largest:
        words = f"Standardise, and add the feature {DERIVED[derived].title}"
        return Offer(words, {"features": features, "scale": True, "derived": derived})
    if len(in_use) == 2:
        return Offer(f"Add the feature {DERIVED[derived].title}", {"derived": derived})
    words = f"Use {names[0]}, {names[1]} and {DERIVED[derived].title}"
    return Offer(words, {"features": features, "derived": derived})


def _judged(scene: Scene) -> tuple[Floats, Floats]:
    """Some rows of the data, and what each neuron should say of them, (n, k)."""
    data = dataset_of(scene)
    rows = np.arange(len(data.y))
    if data.class_names and not scene.layer and scene.negative != REST:
        rows = rows[(data.y == scene.positive) | (data.y == scene.negative)]
    rows = rows[sample(len(rows), ROWS_JUDGED)]
    y = data.y[rows, None]
    if not data.class_names:
        return data.X[rows], y
    classes = np.arange(len(data.class_names)) if scene.layer else scene.positive
    return data.X[rows], (y == classes).astype(float)


def _telling(X: Floats, targets: Floats) -> Floats:
    """Each column's squared correlations with the targets, added up."""
    together: Floats = ((_unit(X).T @ _unit(targets)) ** 2).sum(axis=1)
    return together


def _unit(X: Floats) -> Floats:
    """Each column centred and of length 1, or 0 if it is constant."""
    if not len(X):
        return X
    X = X / np.maximum(abs(X).max(axis=0), 1e-300)  # So that squares don't overflow.
    X = X - X.mean(axis=0)
    unit: Floats = X / np.maximum(np.sqrt((X**2).sum(axis=0)), 1e-9)
    return unit


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
