"""Changing a scene: a setting takes a new value, and others follow from it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.data.dataset import Edit
from perceptron.core.data.feature_maps import DERIVED
from perceptron.core.data.problem import REST
from perceptron.core.text.numerals import rounded
from perceptron.lab.rules import RULES
from perceptron.lab.rules.catalogue import LAYERED
from perceptron.lab.sharing.links import own_preset, preset
from perceptron.lab.state.consistency import consistent, needs_a_layer
from perceptron.lab.state.derived import dataset_of, features_of, problem_of, start_of
from perceptron.lab.state.scene import SETTINGS, Scene
from perceptron.lab.state.setting_types import HUGE, RESTART, REWIND

REFIT: dict[str, Any] = {
    **dict.fromkeys(("window", "region", "anchor", "probe", "old_b"), ()),
    "stretch": 1.0,
}
"""What no longer applies once the neuron sees other features, or sees them in other units."""

BEAR_ON_RATE = {"rule", "layer", "features", "derived", "scale"}


def change(scene: Scene, **values: Any) -> Scene:
    """The scene with these settings, and all that follows from them.

    A setting that restarts the run does so from the scene's own start.
    """
    values = {name: _kept(v) for name, v in values.items() if v != scene.value(name)}
    if not values:
        return scene
    if any(SETTINGS[name].effect in (REWIND, RESTART) for name in values):
        scene = scene.having(step=0)
    if "hidden" in values and bool(values["hidden"]) != bool(scene.hidden):
        values.setdefault("rule", LAYERED if values["hidden"] else Scene.rule)
    if "rule" in values:
        scene = _with_what_comes(scene, values["rule"])
    if "layer" not in values and needs_a_layer(scene, values.get("rule")):
        scene = scene.having(layer=True, negative=REST, w=(), b=(), old_b=())
    new, _ = consistent(scene.having(**values))
    if "rate" not in values and not BEAR_ON_RATE.isdisjoint(values):
        new = _rate_follows(scene, new)
    for name in values:
        if name in FOLLOW:
            new = FOLLOW[name](scene, new)
    return new


def _with_what_comes(scene: Scene, rule: str) -> Scene:
    """With the settings that come with another rule, and without those that came with its own."""
    usual = own_preset(scene.own) if scene.own else preset(scene.data)
    came = RULES[scene.rule].opens(usual)
    back = {name: usual.value(name) for name, value in came.items() if scene.value(name) == value}
    return scene.having(**back | RULES[rule].opens(usual))


def with_theta(scene: Scene, theta: Floats, **others: Any) -> Scene:
    """The scene at the start of a run from these weights."""
    rows = [_kept(tuple(row)) for row in theta.tolist()]
    w = tuple(weight for row in rows for weight in row[:-1])
    b = tuple(row[-1] if scene.bias else 0.0 for row in rows)
    return scene.having(w=w, b=b, step=0, **others)


def tidy(theta: Floats) -> Floats:
    """Without the last digits, where rounding error lives: 0.1 × 3 is 0.3."""
    return np.array([float(f"{value:.14g}") for value in theta.flat]).reshape(theta.shape)


def _kept(value: Any) -> Any:
    """Numbers as plain floats that a link can hold."""
    if isinstance(value, tuple) and value and isinstance(value[0], float):
        return tuple(min(max(float(v), -HUGE), HUGE) + 0.0 if v == v else 0.0 for v in value)
    return value


def _rate_follows(old: Scene, new: Scene) -> Scene:
    """A rate that came with the rule goes with it. One that the user has chosen stays."""
    came = RULES[old.rule].safe_rate(old) or Scene.rate, _suited_rate(old)
    return new.having(rate=_suited_rate(new)) if old.rate in came else new


def _suited_rate(scene: Scene) -> float:
    return RULES[scene.rule].suited_rate(scene) or Scene.rate


def _same_boundary(old: Scene, new: Scene) -> Scene:
    """The units have changed: convert the weights, so that every decision stays.

    With x₁² + x₂² among the features, a circle would have to become an ellipse. It stays a circle.
    Sines keep their weights.
    """
    before, after, theta = problem_of(old).scaler, problem_of(new).scaler, start_of(old)
    if before.spread is after.spread:
        return new
    units = np.ones(len(after.spread))
    units[0] = old.units / new.units
    # An input that the neuron now sees as u, it saw as stretch·u + offset.
    stretch = after.spread * units / before.spread
    offset = (after.shift * units - before.shift) / before.spread

    def converted(theta: Floats) -> Floats:
        w, b = theta[:, : len(units)], theta[:, -1]
        plain = np.column_stack([w * stretch, b + w @ offset])
        if old.derived not in DERIVED:
            return tidy(plain)
        with np.errstate(all="ignore"):  # `_kept` brings the weights back within range.
            expanded = theta[:, 2:-1] @ DERIVED[old.derived].expand(stretch, offset)
            expanded[:, [0, 1, -1]] += plain
        return tidy(expanded)

    if new.network and new.network == old.network:  # Only its first layer sees the features.
        size = new.hidden[0] * theta.shape[1]
        first = converted(np.reshape(new.network[:size], (-1, theta.shape[1])))
        new = replace(new, network=_kept((*first.flat, *new.network[size:])))
    return with_theta(new if old.scale == new.scale else replace(new, **REFIT), converted(theta))


def _pinned(old: Scene, new: Scene) -> Scene:
    """Without a bias the line goes through the origin, so the view must too. b waits for it."""
    new = replace(new, anchor=(), window=(), old_b=old.b if any(old.b) else ())
    if new.scale:
        new = _same_boundary(old, replace(new, probe=()))
    if new.bias and len(old.old_b) == len(new.b):
        new = replace(new, b=old.old_b)
    return new


def _scaled(old: Scene, new: Scene) -> Scene:
    return with_theta(new, tidy(start_of(old) * (new.factor / old.factor)))


def _other_features(old: Scene, new: Scene) -> Scene:
    """Features that stay keep their weights, and the boundary goes through the data."""
    theta, problem = start_of(old), problem_of(new)
    known = dict(zip(features_of(old), theta.T, strict=False))
    fresh = np.full(len(theta), float(theta.any()))
    columns = [known.get(feature, fresh) for feature in features_of(new)]
    w = np.column_stack(columns + [0 * fresh] * (problem.width - problem.inputs))
    middle = w @ (problem.bounds[0] + problem.bounds[1]) / 2
    b = [rounded(-z, abs(z) / 100) for z in middle]
    return with_theta(replace(new, network=(), **REFIT), np.column_stack([w, b]))


def _other_neurons(_: Scene, new: Scene) -> Scene:
    """A layer learns from standardised features, in batches so that the rows' order can't matter.

    Settings that the user has chosen stay. Those that came with the layer go with it.
    """
    new = replace(new, w=(), b=(), old_b=(), negative=REST)
    if new.hidden:  # A network learns any number of classes in the same way.
        return consistent(new)[0]
    rate = Scene.rate if new.rate == _suited_rate(new) else new.rate
    new = replace(new, rule=Scene.rule, rate=rate)
    if new.layer and not new.scale:
        new = replace(new, scale=True, **REFIT)
    # On d standardised features, the log loss falls at any rate below 8 / d.
    rate = min(0.3, float(f"{5 / len(features_of(new)):.1g}"))
    for name, suited in {"loss": "log", "batch": True, "rate": rate, "speed": 100.0}.items():
        usual = SETTINGS[name].default
        before, after = (usual, suited) if new.layer else (suited, usual)
        if new.value(name) == before:
            new = new.having(**{name: after})
    return consistent(new)[0]


def _other_derived(old: Scene, new: Scene) -> Scene:
    """Features that stay keep their weights, and new ones start at 0."""
    problem, before = problem_of(new), start_of(old)
    theta, kept = np.zeros((len(new.b), problem.width + 1)), problem.inputs
    theta[:, :kept], theta[:, -1] = before[:, :kept], before[:, -1]
    known = dict(zip(problem_of(old).derived_names, before.T[kept:], strict=False))
    for place, name in enumerate(problem.derived_names, kept):
        theta[:, place] = known.get(name, 0.0)
    return with_theta(new, theta, network=())


def _other_points(old: Scene, new: Scene) -> Scene:
    """New points have been generated. Those that the user has placed stay where they are."""
    if new.own or not CATALOGUE[new.data].seeded:
        return new
    shared = min(old.n, new.n)
    placed = (edit.values for edit in old.edits if edit.row >= shared and edit.values)
    added = (Edit(new.n + index, values) for index, values in enumerate(placed))
    edits = (*(edit for edit in old.edits if edit.row < shared), *added)
    return replace(new, edits=edits, selected=-1)


def _other_dimensions(old: Scene, new: Scene) -> Scene:
    """Weights and points mean nothing in another space."""
    if dataset_of(new).width == dataset_of(old).width:
        return new
    return consistent(replace(new, w=(), b=(), features=(), edits=(), selected=-1, **REFIT))[0]


def _one_focus(old: Scene, new: Scene) -> Scene:
    return (
        replace(new, probe=(), sketch=()) if new.selected >= 0 and old.probe == new.probe else new
    )


FOLLOW: dict[str, Callable[[Scene, Scene], Scene]] = {
    "scale": _same_boundary,
    "units": _same_boundary,
    "bias": _pinned,
    "factor": _scaled,
    "features": _other_features,
    "layer": _other_neurons,
    "derived": _other_derived,
    **dict.fromkeys(("n", "seed", "gap", "noise"), _other_points),
    "d": _other_dimensions,
    "hidden": lambda old, new: replace(new, network=()) if new.network == old.network else new,
    "node": lambda old, new: replace(new, anchor=()) if new.anchor == old.anchor else new,
    "sweep": lambda _, new: replace(new, over=()),
    "selected": _one_focus,
    "source": lambda _, new: replace(new, chart="") if new.chart == "update" else new,
    "rule": lambda old, new: RULES[new.rule].on_choosing(old, new),
}
"""What else changes when a setting does, given the scene before and after."""
