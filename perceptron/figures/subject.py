"""What a view is asked to draw: data, a model, and how to look at them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from perceptron.core import validation
from perceptron.core.arrays import Floats, Ints, Mask
from perceptron.core.data.dataset import Dataset
from perceptron.core.data.feature_maps import with_derived
from perceptron.core.data.problem import Framing, Problem, pose
from perceptron.core.geometry import length
from perceptron.core.hyperplane import is_wrong
from perceptron.core.model import LinearModel, Model
from perceptron.core.text.numerals import sub
from perceptron.core.training.run import Event, Run
from perceptron.figures.drawing.palette import class_colour, class_symbol
from perceptron.figures.look import Look

if TYPE_CHECKING:
    from perceptron.figures.comparison import Comparison
    from perceptron.figures.experiment import Experiment


@dataclass(frozen=True)
class Focus:
    """The point whose numbers are on show."""

    x: Floats
    index: int | None
    """Its place in the problem; None for a probe."""


class Asked(NamedTuple):
    """A step that the user is to work out. Mistakes go unmarked meanwhile."""

    weights: tuple[float, ...]
    """w and then b, before the step."""
    point: int | None = None
    attempt: tuple[float, ...] = ()
    """The new weights as the user has them so far, once they are asked for."""
    reach: float = 0.0
    """How far w is likely to move."""
    grain: float = 0.0
    """What a drag moves a weight by. At 0, it is free."""
    bias: bool = True


@dataclass(frozen=True)
class Needs:
    """What a view asks of a problem. The lab works out from it what to offer."""

    features: int
    example: str
    """A built-in data set that suits the view."""
    one_neuron: bool = False
    pictures: bool = False
    """Whether any square number of features will do."""


@dataclass(frozen=True)
class Remedy:
    """Settings with which there would be a picture, and the words that offer them."""

    words: str
    settings: dict[str, object]


THE_PLANE = Remedy("Show it in the plane", {"view": "plane", "chart": ""})


class UnsuitedError(Exception):
    """A view doesn't suit the subject. The message says why, and `needs` what would suit."""

    def __init__(self, why: str, needs: Needs | Remedy | None = None) -> None:
        super().__init__(why)
        self.needs = needs


@dataclass(frozen=True, eq=False)
class Subject:
    problem: Problem
    model: Model
    look: Look = field(default_factory=Look)
    run: Run | None = None
    """The training run, while it is of interest."""
    step: int = 0
    update_name: str = "rate·y·{x}"
    """What an update adds to the weights. `{x}` stands for the input."""
    pocket: tuple[Floats, int] | None = None
    """The best weights so far and how many points they get wrong, if they are asked for."""
    destination: "Subject | None" = None
    """Where the weights are going, while an update moves. Mistakes and ties are those there."""
    comparison: "Comparison | None" = None
    """Pinned runs, and the errors along each run, if there are any to show."""
    experiment: "Experiment | None" = None
    """Many runs like this one, while their chart is open."""
    asked: Asked | None = None
    opening_region: tuple[float, ...] = ()
    """The window on weight space that the data opens with. Like the usual one, it may grow."""

    @classmethod
    def of(cls, X: object, y: object, model: Model) -> Self:
        """Points (n, d) of two classes, and a model of them."""
        points = validation.table(X)
        classes, signs = validation.two_classes(y, len(points))
        features = tuple(range(points.shape[1]))
        names = tuple(sub("x", index) for index in features)
        data = Dataset(points, (signs + 1) / 2, names, tuple(map(str, classes)))
        return cls(pose(data, (), Framing(features)), model)

    @property
    def linear(self) -> bool:
        """Whether each neuron has one flat boundary, and so a w and a b."""
        return isinstance(self.model, LinearModel)

    @property
    def theta(self) -> Floats:
        """The weights on show, (k, d + 1). A view that asks for them suits only a linear model."""
        return self.check_linear().theta

    def check_linear(self) -> LinearModel:
        """For a picture that no change of features would make suit any other model."""
        if not isinstance(self.model, LinearModel):
            why = "This view needs a flat boundary with its w, and this model has none."
            raise UnsuitedError(why, THE_PLANE)
        return self.model

    @property
    def activation(self) -> str:
        """The name of the curve from score to output."""
        return self.model.activation or "step"

    @cached_property
    def w(self) -> Floats:
        return self.theta[self.look.neuron, :-1]

    @cached_property
    def b(self) -> float:
        return float(self.theta[self.look.neuron, -1])

    @property
    def offset(self) -> float:
        """The boundary is where w·x + this is 0."""
        return self.b - self.model.threshold

    @property
    def has_guides(self) -> bool:
        """Whether there is a margin or another boundary to draw beside the model's own."""
        return bool(self.model.margin) or self.model.last is not None or self.shows_least_squares

    @property
    def shows_least_squares(self) -> bool:
        """If it is asked for, or is where descent is heading."""
        wanted = self.look.least_squares or (self.activation == "identity" and self.look.judged)
        return wanted and self.problem.kind == "binary" and len(self.problem.training) > 0

    @cached_property
    def norm(self) -> float:
        return length(self.w)

    @cached_property
    def scores(self) -> Floats:
        """Every neuron's score for every point, (n, k)."""
        return self.model.scores(self.problem.X)

    @property
    def z(self) -> Floats:
        """The scores of the neuron on show, (n,)."""
        return self.scores[:, self.look.neuron]

    def check_threshold(self) -> None:
        """For a picture that has its boundary where the score is 0."""
        if self.model.threshold:
            why = "This picture has its boundary at z = 0. With targets of 0 and 1, that is at 0.5."
            raise UnsuitedError(why, Remedy("Use targets of ±1", {"targets": "pm"}))

    def score_of(self, x: Floats) -> float:
        """The score that the neuron on show gives one point."""
        return float(self.model.scores(x)[self.look.neuron])

    @cached_property
    def wrong(self) -> Mask:
        """The points, training or test, whose output differs from their label."""
        if self.destination:
            return self.destination.wrong
        if self.problem.kind == "binary":
            return is_wrong(self.model.lead(self.z), self.problem.y, self.model.tie)
        if self.problem.kind == "layer":
            wrong: Mask = self.model.classes(self.scores) != self.problem.classes
            return wrong
        return np.zeros(len(self.problem.y), dtype=bool)

    @cached_property
    def ties(self) -> Ints:
        """The points that lie on the boundary, where there is one."""
        if self.destination:
            return self.destination.ties
        if self.problem.kind != "binary" or not (self.norm if self.linear else self.z.any()):
            return np.empty(0, dtype=np.intp)
        return np.flatnonzero(self.model.lead(self.z) == 0)

    @property
    def is_judged(self) -> bool:
        """Whether to mark mistakes and ties, which would answer some questions."""
        return self.look.judged and not self.asked

    @cached_property
    def mistakes(self) -> Ints:
        return np.flatnonzero(self.wrong)

    @cached_property
    def event(self) -> Event | None:
        """The training step that led to these weights, unless the next is being asked for."""
        return self.run.event_at(self.step) if self.run and self.step and not self.asked else None

    @cached_property
    def before(self) -> Floats | None:
        """The weights of the neuron on show before that step, unless it was too small to see."""
        if not (self.linear and self.event and self.event.updated) or self.model.last is not None:
            return None
        before, after = self.event.before[self.look.neuron], self.event.after[self.look.neuron]
        if self.problem.kind == "layer" and (before == after).all():
            return None
        slight = self.event.gradient is not None and length(after - before) < 0.02 * length(after)
        now = self.theta[self.look.neuron] if self.destination else after
        # Weights that travel over several updates at once are not on the path of the last.
        astray = length(now - before) + length(after - now) > 1.001 * length(after - before)
        return None if slight or astray else before

    @property
    def after(self) -> Floats:
        """Its weights after that step, which those on show may still be travelling to."""
        after: Floats = (self.event.after if self.event else self.theta)[self.look.neuron]
        return after

    def step_name(self, x: str = "x") -> str:
        """What an update adds to the weights, for an input called `x`."""
        return self.update_name.format(x=x)

    @cached_property
    def visited(self) -> int | None:
        """The index of the point that the last step looked at, or that is asked about."""
        if self.asked:
            return self.asked.point
        if self.event is None or self.event.row is None:
            return None
        return int(self.problem.training[self.event.row])

    @cached_property
    def chosen(self) -> Focus | None:
        """The probe, the drawing or the selected point."""
        if self.look.sketch and self.problem.side and not self.look.probe:
            from perceptron.figures.scanning import scanned  # Downloaded on demand.

            if (x := scanned(self.problem, self.look.sketch)) is not None:
                return Focus(x, None)
        if self.look.probe:
            return Focus(with_derived(np.array(self.look.probe), self.problem.derived), None)
        return self._focus_on(self.problem.index_of(self.look.selected))

    @property
    def focus(self) -> Focus | None:
        """The chosen point or, failing that, the one that training is at."""
        return self.chosen or self._focus_on(self.visited)

    @property
    def boundary_name(self) -> str:
        if self.model.threshold:
            return f"w·x + b = {self.model.threshold:g}"
        return "w·x = θ" if self.look.equation == "threshold" else "w·x + b = 0"

    def arrow_name(self, *, new: bool) -> str:
        if self.event and self.event.expected:
            return "your w"
        name = "new w" if new else "w" if self.model.last is None else "average w"
        if self.problem.kind == "layer":
            return f"{name} of {self.problem.class_names[self.look.neuron]}"
        return name

    def colour(self, alone: str) -> str:
        """The colour of the neuron on show: its class's in a layer, or else `alone`."""
        return class_colour(self.look.neuron) if self.problem.kind == "layer" else alone

    def class_label(self, index: int) -> str:
        """A class's symbol and name."""
        return f"{class_symbol(index)} {self.problem.class_names[index]}"

    def _focus_on(self, index: int | None) -> Focus | None:
        return None if index is None else Focus(self.problem.X[index], index)
