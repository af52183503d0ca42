"""Pinning runs, to compare them."""

from perceptron.lab.lab import Lab
from perceptron.lab.state.changes import REFIT
from perceptron.lab.state.derived import features_of
from perceptron.lab.state.pins import MOST_PINS, pin_of, scene_of
from perceptron.lab.state.setting_types import InputError


def pin(lab: Lab) -> None:
    """Keep the run as far as the step on show or, from the start, all of it."""
    scene = lab.scene
    if "learn" in scene.hide:
        raise InputError("Training is switched off in this scene.")
    lab.timeline.run_to_show(scene)
    if pin_of(scene) in scene.pins:
        raise InputError("This run is pinned already. Change a setting, and see both.")
    if len(scene.pins) == MOST_PINS:
        raise InputError(f"Only {MOST_PINS} runs can be pinned. Remove one first.")
    lab.record(scene.having(pins=(*scene.pins, pin_of(scene))))


def remove(lab: Lab, value: str) -> None:
    pins = tuple(pin for place, pin in enumerate(lab.scene.pins) if place != int(value))
    lab.record(lab.scene.having(pins=pins))
    lab.tell(focus="pin")  # The button that had the focus is gone.


def swap(lab: Lab, value: str) -> None:
    """Open a pinned run, and pin the one on show in its place."""
    scene, place = lab.scene, int(value)
    if place < len(scene.pins):
        pins = (*scene.pins[:place], pin_of(scene), *scene.pins[place + 1 :])
        new = scene_of(scene.pins[place], scene).having(pins=pins)
        axes = [(features_of(s), s.scale, s.units) for s in (scene, new)]
        lab.record(new if axes[0] == axes[1] else new.having(**REFIT))
        lab.advance()
