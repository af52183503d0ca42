"""The state: one immutable value, and the one table of its settings.

Each field gives a setting's name, kind, range and default. Validation, links and the controls'
limits and options all come from here. Defaults are part of the link format: they never change.
The picture's settings are inherited from `Look`, and each learning rule brings its own options.
"""

from dataclasses import dataclass, field, fields
from typing import Any, Self, TypeVar

from perceptron.core.data.catalogue import CATALOGUE
from perceptron.core.data.dataset import Dataset, Edit
from perceptron.core.data.feature_maps import DERIVED
from perceptron.core.data.problem import REST
from perceptron.core.limits import (
    MAX_CLASSES,
    MAX_COLUMNS,
    MAX_DIMENSIONS,
    MAX_HIDDEN_LAYERS,
    MAX_HIDDEN_NEURONS,
)
from perceptron.figures.charts import CHARTS
from perceptron.figures.look import (
    LEAST_MAGNIFIED,
    LIFTED,
    MOST_MAGNIFIED,
    MOST_STRETCHED,
    PAD_CELLS,
    Look,
)
from perceptron.figures.views import VIEWS
from perceptron.lab.rules import OPTIONS, ORDERS, catalogue
from perceptron.lab.state.setting_types import (
    LIMIT,
    LOOK,
    PLACE,
    RESTART,
    REWIND,
    Choice,
    Edits,
    Effect,
    Kind,
    Number,
    Setting,
    Several,
    Switch,
    Text,
    Whole,
)

T = TypeVar("T")

MOST_PASSES = 100_000

Pin = tuple[tuple[str, Any], ...]
"""A pinned run's settings, by name."""


def setting(default: T, kind: Kind, effect: Effect) -> T:
    return field(default=default, metadata={"kind": kind, "effect": effect})


def choice(effect: Effect, titles: dict[str, str]) -> str:
    """A setting with a few values, each with its title. The first is the default."""
    return setting(next(iter(titles)), Choice(titles), effect)


def switch(effect: Effect) -> bool:
    return setting(False, Switch(), effect)


def numbers(effect: Effect) -> tuple[float, ...]:
    return setting((), Several(Number()), effect)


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
    "learn": "Training",
    "rule": "Training settings",
    "trace": "Trace and charts",
    "theory": "Theory",
    "setup": "Data tab",
    "show": "Show tab",
    "lessons": "Lessons",
    "share": "Share and export",
}
"""What a link can hide. The page marks each with `data-part`."""

SWEEPS = {
    "none": "nothing",
    "n": "points",
    "gap": "gap",
    "d": "dimensions",
    "rate": "rate",
    "noise": "noise",
}

TOOLS = {"move": "Move", "add1": "Add", "add0": "Add the other class", "probe": "Probe"}


@dataclass(frozen=True)
class Scene(Look):
    # The data
    data: str = choice(REWIND, {name: entry.title for name, entry in CATALOGUE.items()})
    own: Dataset | None = None
    """The user's own table, which takes the place of `data`."""
    n: int = setting(200, Whole(2, 100_000), REWIND)
    seed: int = setting(1, Whole(0, 2**32 - 1), REWIND)
    gap: float = setting(1.0, Number(-1, 3, 0.05), REWIND)
    noise: float = setting(0.15, Number(0, 2, 0.05), REWIND)
    d: int = setting(2, Whole(2, MAX_DIMENSIONS), REWIND)
    """The dimensions of a hidden target."""
    edits: tuple[Edit, ...] = setting((), Edits(), RESTART)

    # What the neuron sees of it
    features: tuple[int, ...] = setting((), Several(Whole(0, MAX_COLUMNS - 2)), RESTART)
    """The columns that the neuron sees, counted from 0. Empty stands for all of them."""
    positive: int = setting(1, Whole(0, MAX_CLASSES - 1), REWIND)
    negative: int = setting(REST, Whole(REST, MAX_CLASSES - 1), REWIND)
    layer: bool = switch(REWIND)
    """One neuron for each class."""
    units: float = setting(1.0, Number(0.25, 4, 0.25), RESTART)
    derived: str = choice(RESTART, {"none": "none"} | {k: v.title for k, v in DERIVED.items()})
    scale: bool = switch(RESTART)
    test: int = setting(0, Whole(0, 50), REWIND)

    # The neuron at the start of the run; for a layer, one neuron after another
    w: tuple[float, ...] = numbers(RESTART)
    b: tuple[float, ...] = numbers(RESTART)
    old_b: tuple[float, ...] = numbers(PLACE)
    """What b was when the bias was switched off. It comes back with the bias."""
    factor: float = setting(1.0, Number(0.1, 4, 0.1), RESTART)
    """What (w, b) has been multiplied by since it was last placed."""

    # A network, in the neuron's place
    hidden: tuple[int, ...] = setting(
        (), Several(Whole(1, MAX_HIDDEN_NEURONS), most=MAX_HIDDEN_LAYERS), REWIND
    )
    """How many neurons each hidden layer has."""
    network: tuple[float, ...] = numbers(RESTART)
    """Its weights at the start, as `flattened` lists them. Empty stands for the seed's."""

    # Learning
    rule: str = choice(REWIND, {name: rule.title for name, rule in catalogue.CATALOGUE.items()})
    rate: float = setting(1.0, Number(1e-12, 1e6), REWIND)
    order: str = choice(REWIND, ORDERS)
    options: tuple[tuple[str, Any], ...] = ()
    """The rules' own settings, by name, where they differ from their defaults."""
    passes: int = setting(1000, Whole(1, MOST_PASSES), LIMIT)
    step: int = setting(0, Whole(0, 10**10), PLACE)
    stride: str = choice(LOOK, {"update": "update", "example": "example", "pass": "pass"})
    speed: float = setting(2.0, Number(0.1, 10_000), LOOK)
    """How many strides Play takes in a second."""
    pocket: bool = switch(LOOK)
    code: bool = switch(LOOK)
    turn: bool = switch(LOOK)
    """The user works out the next step, and the lab checks it."""
    against: str = choice(LOOK, {n: catalogue.CATALOGUE[n].title for n in catalogue.VISITING})
    """The built-in rule that the user's own is checked against."""
    pins: tuple[Pin, ...] = ()
    """Other runs on the same data set, to compare this one with."""

    # Many runs
    runs: int = setting(1000, Whole(1, 10_000), LOOK)
    first_seed: int = setting(0, Whole(0, 4 * 10**9), LOOK)
    sweep: str = choice(LOOK, SWEEPS)
    over: tuple[float, ...] = numbers(LOOK)
    """The values that the sweep takes. Empty stands for the usual ones."""
    report: str = choice(LOOK, {"updates": "updates", "error": "error"})

    # The picture
    view: str = choice(LOOK, VIEWS)
    chart: str = choice(LOOK, {"": "", **{name: name for name in CHARTS}})
    """A chart that is opened large, in the view's place."""
    beside: bool = switch(LOOK)
    """The plane stands beside the other view."""
    outputs: str = choice(LOOK, {"01": "0 and 1", "pm": "−1 and +1"})

    # The page
    tool: str = choice(LOOK, TOOLS)
    panel: str = choice(LOOK, {"": "", "learn": "Training", "setup": "Data", "show": "Show"})
    bare: bool = switch(LOOK)
    """The page shows only the figure and its training buttons."""
    hide: tuple[str, ...] = setting((), Several(Choice(PARTS)), LOOK)
    title: str = setting("", Text(120), LOOK)
    instructions: str = setting("", Text(2000), LOOK)
    lesson: int = setting(0, Whole(0, 999), PLACE)
    page: int = setting(1, Whole(1, 99), PLACE)
    guess: int = setting(0, Whole(0, 9), PLACE)
    """The answer chosen for the page's prediction, from 1."""

    def value(self, name: str) -> Any:
        """Any setting's value, a rule's option included."""
        if name in OPTIONS:
            return dict(self.options).get(name, OPTIONS[name].default)
        return getattr(self, name)

    def values(self) -> dict[str, Any]:
        """Every setting's value, by name."""
        return _OPTION_DEFAULTS | vars(self) | dict(self.options)

    def having(self, **values: Any) -> Self:
        """The scene with other values for any settings, and nothing else changed."""
        if not OPTIONS.keys().isdisjoint(values):
            given = {name: values.pop(name, self.value(name)) for name in OPTIONS}
            values["options"] = tuple((n, v) for n, v in given.items() if v != OPTIONS[n].default)
        scene = object.__new__(type(self))  # `dataclasses.replace` takes ten times as long.
        vars(scene).update(vars(self), **values)
        return scene


_OPTION_DEFAULTS = {name: option.default for name, option in OPTIONS.items()}

_PICTURE: dict[str, tuple[Kind, Effect]] = {
    "bias": (Switch(), RESTART),
    "neuron": (Whole(0, 99), PLACE),
    "node": (Whole(0, 99), PLACE),
    "equation": (Choice({"bias": "w·x + b ≥ 0", "threshold": "w·x ≥ θ"}), LOOK),
    "selected": (Whole(-1, 200_000), PLACE),
    "probe": (Several(Number()), PLACE),
    "sketch": (Several(Whole(LIFTED, PAD_CELLS**2 - 1)), PLACE),
    "along": (Several(Number(), 2), LOOK),
    "magnify": (Number(LEAST_MAGNIFIED, MOST_MAGNIFIED), PLACE),
    "stretch": (Number(1 / MOST_STRETCHED, MOST_STRETCHED), PLACE),
    "fold": (Number(0, 2, 0.01), LOOK),
    "morph": (Number(0, 4, 0.01), LOOK),
    **dict.fromkeys(("measure", "shade", "margin", "least_squares", "pair"), (Switch(), LOOK)),
    **dict.fromkeys(("anchor", "orbit"), (Several(Number(), 2), PLACE)),
    **dict.fromkeys(("window", "region"), (Several(Number(), 4), PLACE)),
}
"""The kind and the effect of each setting of `Look`."""

SETTINGS = {
    **{
        entry.name: Setting(entry.metadata["kind"], entry.default, entry.metadata["effect"])
        for entry in fields(Scene)
        if entry.metadata
    },
    **OPTIONS,
    **{name: Setting(kind, getattr(Look, name), then) for name, (kind, then) in _PICTURE.items()},
}


def with_effect(*effects: Effect) -> tuple[str, ...]:
    """The names of the settings that have any of these effects."""
    return tuple(name for name, setting in SETTINGS.items() if setting.effect in effects)
