"""What a view is asked to draw."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats, Ints, Mask
from perceptron.core.data.problem import Problem, with_derived
from perceptron.core.geometry import length
from perceptron.core.hyperplane import fires, is_wrong, layer_scores, scores
from perceptron.core.training.run import Event, Run
from perceptron.figures.drawing.palette import class_colour, class_symbol


class Look(NamedTuple):
    """The settings that pictures depend on. Each is described in the lab's `Scene`."""

    bias: bool
    neuron: int
    tie: str
    outputs: str
    equation: str
    rule: str
    form: str
    activation: str
    loss: str
    selected: int
    probe: tuple[float, ...]
    shade: bool
    pair: bool
    along: tuple[float, ...]
    measure: bool
    margin: bool
    window: tuple[float, ...]
    anchor: tuple[float, ...]
    orbit: tuple[float, ...]
    magnify: float
    region: tuple[float, ...]
    morph: float
    gates: bool


@dataclass(frozen=True)
class Focus:
    """The point whose numbers are on show."""

    x: Floats
    index: int | None
    """Its place in the problem; None for a probe."""


class UnsuitedError(Exception):
    """A view can't show this data. The message says why; `offer` is a data set that it can."""

    def __init__(self, why: str, offer: str) -> None:
        super().__init__(why)
        self.offer = offer


@dataclass(frozen=True, eq=False)
class Subject:
    problem: Problem
    theta: Floats
    """The weights on show, (k, d + 1): a row a neuron, the bias last."""
    look: Look
    run: Run | None = None
    """The training run, while it is of interest."""
    step: int = 0
    pocket: tuple[Floats, int] | None = None
    """The best weights so far and how many points they get wrong, if they are asked for."""

    @cached_property
    def w(self) -> Floats:
        return self.theta[self.look.neuron, :-1]

    @cached_property
    def b(self) -> float:
        return float(self.theta[self.look.neuron, -1])

    @cached_property
    def norm(self) -> float:
        return length(self.w)

    @cached_property
    def scores(self) -> Floats:
        """Every neuron's score for every point, (n, k)."""
        if len(self.theta) == 1:
            return scores(self.problem.X, self.w, self.b)[:, None]
        return self.scores_of(self.problem.X)

    @property
    def z(self) -> Floats:
        """The scores of the neuron on show, (n,)."""
        return self.scores[:, self.look.neuron]

    def scores_of(self, x: Floats) -> Floats:
        return layer_scores(x, self.theta)

    def outputs_of(self, z: Floats) -> Floats:
        """What the neuron makes of scores: a decision, or for gradient descent its activation."""
        if self.look.rule == "gradient":
            return ACTIVATIONS[self.look.activation].value(z)
        return np.where(fires(z, self.look.tie), 1.0, -1.0 if self.signed_outputs else 0.0)

    @cached_property
    def wrong(self) -> Mask:
        """The points, training or test, that these weights get wrong."""
        if self.problem.kind == "binary":
            return is_wrong(self.z, self.problem.y, self.look.tie)
        if self.problem.kind == "layer":
            wrong: Mask = self.scores.argmax(axis=1) != self.problem.classes
            return wrong
        return np.zeros(len(self.problem.y), dtype=bool)

    @cached_property
    def mistakes(self) -> Ints:
        return np.flatnonzero(self.wrong)

    @cached_property
    def event(self) -> Event | None:
        """The training step that led to these weights."""
        return self.run.event_at(self.step) if self.run and self.step else None

    @cached_property
    def before(self) -> Floats | None:
        """The weights of the neuron on show before that step, unless it was too small to see."""
        if self.event is None or not self.event.updated:
            return None
        before, after = self.event.before[self.look.neuron], self.event.after[self.look.neuron]
        slight = self.event.gradient is not None and length(after - before) < 0.02 * length(after)
        return None if slight else before

    @property
    def signed_outputs(self) -> bool:
        """Whether decisions are written ±1, not 0 and 1. Two forms of the update say which."""
        return {"zero-one": False, "plus-minus": True}.get(
            self.look.form, self.look.outputs == "pm"
        )

    @property
    def doubled(self) -> bool:
        """Whether the perceptron rule is written in the form that takes twice the step."""
        return self.look.rule == "perceptron" and self.look.form == "plus-minus"

    def step_name(self, x: str = "x") -> str:
        """What an update adds to the weights, for an input called `x`."""
        if self.look.rule == "gradient":
            return "−rate·gradient"
        return "2·" * self.doubled + f"rate·y·{x}"

    @cached_property
    def visited(self) -> int | None:
        """The index of the point that the last training step looked at."""
        if self.event is None or self.event.row is None:
            return None
        return int(self.problem.training[self.event.row])

    @cached_property
    def chosen(self) -> Focus | None:
        """The probe or the selected point."""
        if self.look.probe:
            return Focus(with_derived(np.array(self.look.probe), self.problem.derived), None)
        return self._focus_on(self.problem.index_of(self.look.selected))

    @property
    def focus(self) -> Focus | None:
        """The chosen point or, failing that, the one that training is at."""
        return self.chosen or self._focus_on(self.visited)

    @property
    def boundary_name(self) -> str:
        return "w·x = θ" if self.look.equation == "threshold" else "w·x + b = 0"

    def arrow_name(self, *, new: bool) -> str:
        name = "new w" if new else "w"
        if self.problem.kind == "layer":
            return f"{name} of {self.problem.class_names[self.look.neuron]}"
        return name

    def colour(self, alone: str) -> str:
        """Of the neuron on show: its class's in a layer, or else `alone`."""
        return class_colour(self.look.neuron) if self.problem.kind == "layer" else alone

    def class_label(self, index: int) -> str:
        """A class's symbol and name."""
        return f"{class_symbol(index)} {self.problem.class_names[index]}"

    def _focus_on(self, index: int | None) -> Focus | None:
        return None if index is None else Focus(self.problem.X[index], index)
