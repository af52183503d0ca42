"""The state: one immutable value, and the one table of its settings.

Each field gives a setting's name, kind, range and default. Validation, links and the controls'
limits and options all come from here. Defaults are part of the link format: they never change.
"""

from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from perceptron.core.activations import ACTIVATIONS, LOSSES
from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.data.dataset import Dataset, Edit
from perceptron.core.data.problem import DERIVED, REST
from perceptron.figures.views import LEAST_MAGNIFIED, MOST_MAGNIFIED, VIEWS
from perceptron.lab.state.setting_types import (
    Choice,
    Edits,
    Kind,
    Number,
    Several,
    Switch,
    Text,
    Whole,
)

T = TypeVar("T")


class Effect(Enum):
    """What changing a setting does to a training run, and to the undo history."""

    LOOK = auto()
    """Nothing. Undo leaves it alone."""
    PLACE = auto()
    """Nothing. It is no undo step, but it belongs to the data, so undo brings it back too."""
    REWIND = auto()
    """The run goes back to its start."""
    RESTART = auto()
    """The weights on show become the start of a new run."""


LOOK, PLACE, REWIND, RESTART = Effect


def setting(default: T, kind: Kind, effect: Effect) -> T:
    return field(default=default, metadata={"kind": kind, "effect": effect})


def choice(effect: Effect, titles: dict[str, str]) -> str:
    """The first is the default."""
    return setting(next(iter(titles)), Choice(titles), effect)


def switch(effect: Effect, *, on: bool = False) -> bool:
    return setting(on, Switch(), effect)


def numbers(effect: Effect, count: int | None = None, default: tuple[float, ...] = ()) -> Any:
    return setting(default, Several(Number(), count), effect)


PARTS = {
    "data": "Choice of data",
    "views": "Choice of view",
    "equation": "Equation",
    "weights": "Weights",
    "bias": "Bias",
    "scale": "Scaling (w, b)",
    "facts": "Mistakes and ‖w‖",
    "point": "Selected point",
    "tools": "Editing points",
    "learn": "Learn tab",
    "rule": "Training settings",
    "trace": "Trace and charts",
    "theory": "Theory",
    "setup": "Data tab",
    "show": "Show tab",
    "lessons": "Lessons",
    "share": "Share and export",
}
"""What a link can hide. The page marks each with `data-part`."""

TIES = {"mistake": "is a mistake", "positive": "outputs 1", "negative": "outputs 0 (or −1)"}
ORDERS = {
    "cyclic": "in turn",
    "restart": "from the first, after an update",
    "shuffle": "shuffled each pass",
    "random-mistake": "a random mistake",
}
FORMS = {
    "yx": "rate·y·x",
    "zero-one": "rate·(t − o)·x, outputs 0/1",
    "plus-minus": "rate·(t − o)·x, outputs ±1",
}
TOOLS = {"move": "Move", "add1": "Add", "add0": "Add the other class", "probe": "Probe"}


@dataclass(frozen=True)
class Scene:
    # The data
    data: str = choice(REWIND, {name: entry.title for name, entry in CATALOGUE.items()})
    own: Dataset | None = None
    """The user's own table, which takes the place of `data`."""
    n: int = setting(200, Whole(2, 100_000), REWIND)
    seed: int = setting(1, Whole(0, 2**32 - 1), REWIND)
    gap: float = setting(1.0, Number(-1, 3, 0.05), REWIND)
    noise: float = setting(0.15, Number(0, 2, 0.05), REWIND)
    edits: tuple[Edit, ...] = setting((), Edits(), RESTART)

    # What the neuron sees of it
    features: tuple[int, ...] = setting((), Several(Whole(0, 99)), RESTART)
    """Columns, from 0. None chosen means all."""
    positive: int = setting(1, Whole(0, 99), REWIND)
    negative: int = setting(REST, Whole(REST, 99), REWIND)
    layer: bool = switch(REWIND)
    """One neuron for each class."""
    units: float = setting(1.0, Number(0.25, 4, 0.25), RESTART)
    derived: str = choice(RESTART, {"none": "none"} | {k: v[0] for k, v in DERIVED.items()})
    scale: bool = switch(RESTART)
    test: int = setting(0, Whole(0, 50), REWIND)

    # The neuron at the start of the run; for a layer, one neuron after another
    w: tuple[float, ...] = numbers(RESTART)
    b: tuple[float, ...] = numbers(RESTART)
    bias: bool = switch(RESTART, on=True)
    factor: float = setting(1.0, Number(0.1, 4, 0.1), RESTART)
    """What (w, b) has been multiplied by since it was last placed."""
    neuron: int = setting(0, Whole(0, 99), PLACE)
    """Which of a layer is on show."""

    # Learning
    rule: str = choice(REWIND, {"perceptron": "perceptron rule", "gradient": "gradient descent"})
    rate: float = setting(1.0, Number(1e-12, 1e6), REWIND)
    order: str = choice(REWIND, ORDERS)
    tie: str = choice(REWIND, TIES)
    form: str = choice(REWIND, FORMS)
    activation: str = setting("sigmoid", Choice({name: name for name in ACTIVATIONS}), REWIND)
    loss: str = choice(REWIND, {name: name for name in LOSSES})
    batch: bool = switch(REWIND)
    passes: int = setting(1000, Whole(1, 100_000), PLACE)
    step: int = setting(0, Whole(0, 10**10), PLACE)
    stride: str = choice(LOOK, {"update": "update", "example": "example", "pass": "pass"})
    speed: float = setting(2.0, Number(0.1, 10_000), LOOK)
    """Strides a second."""
    pocket: bool = switch(LOOK)
    code: bool = switch(LOOK)

    # The picture
    view: str = choice(LOOK, VIEWS)
    beside: bool = switch(LOOK)
    """The plane stands beside the other view."""
    equation: str = choice(LOOK, {"bias": "w·x + b ≥ 0", "threshold": "w·x ≥ θ"})
    outputs: str = choice(LOOK, {"01": "0 and 1", "pm": "−1 and +1"})
    shade: bool = switch(LOOK)
    measure: bool = switch(LOOK, on=True)
    """The chosen point's distance and angle are shown."""
    margin: bool = switch(LOOK)
    pair: bool = switch(LOOK)
    along: tuple[float, ...] = numbers(LOOK, 2, (0.3, 0.1))
    """Where the pair is on the line, from the arrow's tail, as shares of the figure's size."""
    selected: int = setting(-1, Whole(-1, 200_000), PLACE)
    probe: tuple[float, ...] = numbers(PLACE)
    anchor: tuple[float, ...] = numbers(PLACE, 2)
    """The arrow leaves the line at the point nearest to this; in 3D, this far along the plane."""
    window: tuple[float, ...] = numbers(PLACE, 4)
    """What the plane shows: centre x and y, half width, half height. Empty: fit the data."""
    region: tuple[float, ...] = numbers(PLACE, 4)
    """The same, for weight space."""
    orbit: tuple[float, ...] = numbers(PLACE, 2)
    """Azimuth and elevation in three dimensions, in degrees. Empty: the view's own choice."""
    magnify: float = setting(1.0, Number(LEAST_MAGNIFIED, MOST_MAGNIFIED), PLACE)
    morph: float = setting(0.0, Number(0, 4, 0.01), LOOK)
    """How far the rubber sheet has gone: turned, stretched, shifted, flattened."""
    gates: bool = switch(LOOK)
    """The network view shows the fixed two-layer example."""

    # The page
    tool: str = choice(LOOK, TOOLS)
    panel: str = choice(LOOK, {"": "", "learn": "Learn", "setup": "Data", "show": "Show"})
    hide: tuple[str, ...] = setting((), Several(Choice(PARTS)), PLACE)
    title: str = setting("", Text(120), PLACE)
    instructions: str = setting("", Text(2000), PLACE)
    lesson: int = setting(0, Whole(0, 999), PLACE)
    page: int = setting(1, Whole(1, 99), PLACE)
    guess: int = setting(0, Whole(0, 9), PLACE)
    """The answer chosen for the page's prediction, from 1."""


class Setting(NamedTuple):
    kind: Kind
    default: Any
    effect: Effect


SETTINGS = {
    entry.name: Setting(entry.metadata["kind"], entry.default, entry.metadata["effect"])
    for entry in fields(Scene)
    if entry.metadata
}
