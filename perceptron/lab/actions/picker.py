"""Finding one's way among many features: a filter, All and None, and pages of weights."""

from perceptron.lab.lab import Lab
from perceptron.lab.state.derived import dataset_of, features_of


def show(lab: Lab, name: str, value: str) -> None:
    """Filter the Data tab's features or the preview's, or turn to other weights."""
    picker = lab.activity.picker
    if name == "weights":
        picker.first_weight = int(value)
    else:
        picker.filters[name] = value


def tick_all(lab: Lab, value: str) -> None:
    """Tick, or with "false" untick, each feature that the filter shows."""
    names = dict(enumerate(dataset_of(lab.scene).feature_names))
    _tick(lab, set(lab.activity.picker.matching("features", names)), value == "true")


def tick(lab: Lab, value: str, on: bool) -> None:
    _tick(lab, {int(value)} & set(range(dataset_of(lab.scene).width)), on)


def _tick(lab: Lab, features: set[int], on: bool) -> None:
    """A neuron needs a feature. With none ticked it keeps those it had, until the next tick."""
    picker = lab.activity.picker
    now = set() if picker.is_emptied(lab.scene) else set(features_of(lab.scene))
    chosen = tuple(sorted(now | features if on else now - features))
    picker.emptied = None if chosen else lab.scene
    if chosen:
        lab.apply({"features": chosen})
    lab.resend("features")
