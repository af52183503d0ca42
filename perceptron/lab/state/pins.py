"""Pinned runs. A pin holds every setting that its run depends on, apart from the data set."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from perceptron.core.text.numerals import num
from perceptron.lab.rules import OPTIONS, RULES
from perceptron.lab.state.scene import SETTINGS, Pin, Scene, with_effect
from perceptron.lab.state.setting_types import LIMIT, RESTART, REWIND, Choice, Number, Whole

MOST_PINS = 3
PINNED = (
    *(name for name in with_effect(LIMIT, REWIND, RESTART) if name not in ("data", "factor")),
    "pocket",
    "step",
)
"""A pin's step of 0 stands for the end of its run."""

PHRASES = {
    **dict.fromkeys(("rule", "order", "form", "activation"), "{}"),
    "n": "{} points",
    "d": "{} dimensions",
    "passes": "up to {} passes",
    "test": "{}% held out",
    "derived": "with {}",
    "loss": "{} loss",
    "score_margin": "margin {}",
    "scale": "standardising {}",
    "hidden": "{} hidden neurons",
    "batch_size": "batches of {}",
    "l1": "L1 {}",
    "l2": "L2 {}",
}
"""How a setting reads, if not as its name and then its value."""
OTHER = {
    **dict.fromkeys(("w", "b", "network"), "another start"),
    **dict.fromkeys(("positive", "negative"), "other classes"),
    "edits": "other points",
    "source": "other code",
}
"""Settings that are only said to differ, as are any lists and texts."""


def pin_of(scene: Scene) -> Pin:
    """It holds the user's code only if that is its rule, so swapping with it takes none away."""
    names = (name for name in PINNED if name != "source" or RULES[scene.rule].is_recorded)
    return tuple((name, scene.value(name)) for name in names)


def scene_of(pin: Pin, scene: Scene) -> Scene:
    """A pinned run as a scene of its own, on this scene's data set."""
    return scene.having(**dict(pin), pins=(), neuron=0, selected=-1, probe=(), old_b=(), factor=1.0)


def differences(pin: Pin, scene: Scene) -> dict[str, Any]:
    """The pin's settings that the scene doesn't share."""
    return {name: value for name, value in pin if value != scene.value(name)}


def contrast(scene: Scene) -> tuple[str, list[str]]:
    """In a few words, what sets the scene's own run apart from its pins, and each pin from it."""
    apart = [_apart(pin, scene) for pin in scene.pins]
    told = []
    for pin, names in zip(scene.pins, apart, strict=True):
        theirs = scene_of(pin, scene)
        words = [_phrase(theirs, n) or OTHER.get(n, f"other {n}") for n in _acting(theirs, names)]
        if uses_pocket(theirs):
            words.append("the pocket")
        told.append(_joined(words) or (f"at step {theirs.step:,}" if theirs.step else "at the end"))
    every = (name for names in apart for name in names)
    return _joined(_phrase(scene, name) for name in _acting(scene, every)), told


def _apart(pin: Pin, scene: Scene) -> list[str]:
    """The names that differ. Zeros for further features are the same start."""
    different = differences(pin, scene)
    for name in different.keys() & {"w", "b"}:
        if np.trim_zeros(different[name], "b") == np.trim_zeros(scene.value(name), "b"):
            del different[name]
    return [name for name in different if name not in ("step", "pocket")]


def _acting(scene: Scene, names: Iterable[str]) -> list[str]:
    """Those of the named settings that act on the scene's rule, with "rule" itself first."""
    rule = RULES[scene.rule]
    idle = (OPTIONS.keys() - rule.options) | (set() if rule.uses_rate else {"rate"})
    idle |= {"w", "b"} if scene.hidden else {"hidden", "network"}
    return sorted((name for name in names if name not in idle), key=lambda name: name != "rule")


def uses_pocket(scene: Scene) -> bool:
    """Whether the pocket is on, and the rule has one."""
    return scene.pocket and any(each.name == "pocket" for each in RULES[scene.rule].controls(scene))


def _phrase(scene: Scene, name: str) -> str:
    kind, value = SETTINGS[name].kind, scene.value(name)
    if (name, value) == ("derived", "none"):
        return "no derived features"
    if name == "hidden":
        written = " and ".join(map(str, value)) or "no"
    elif isinstance(value, bool):
        written = "on" if value else "off"
    elif isinstance(kind, Choice):
        written = kind.titles[value]
    elif isinstance(kind, Number | Whole) and name not in OTHER:
        written = num(value, 12)
    else:
        return ""
    return PHRASES.get(name, name.replace("_", " ") + " {}").format(written)


def _joined(words: Iterable[str]) -> str:
    return ", ".join(filter(None, dict.fromkeys(words)))
