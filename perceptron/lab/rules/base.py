"""Everything that the lab needs to know about a learning rule."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from perceptron.core import randomness
from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.margin.verdict import Verdict
from perceptron.core.model import Model
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.phrases import count
from perceptron.core.training.run import Run
from perceptron.figures.subject import Remedy, Subject
from perceptron.lab.markup import Node, element
from perceptron.lab.rules.catalogue import CATALOGUE, SKELETON
from perceptron.lab.rules.in_words import Method
from perceptron.lab.state.setting_types import Mend
from perceptron.lab.state.trace import Step, Visit

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene

ORDERS = {
    "cyclic": "in turn",
    "restart": "from the first, after an update",
    "shuffle": "shuffled each pass",
    "random-mistake": "a random mistake",
}

LINK_NAMES = {"fit_intercept": "bias", "max_epochs": "passes"}
"""The library's options that a link calls something else."""


class Control(NamedTuple):
    """A setting as the Training tab offers it."""

    name: str
    title: str
    choices: tuple[str, ...] = ()
    """Those that act, if not all do. The first stands in for any other that the scene holds."""
    menu: tuple[tuple[str, str], ...] = ()
    """For a setting that is no choice: values as a link writes them, and their titles."""


class Ending(NamedTuple):
    """A run that has reached its end, with the last step on show."""

    scene: Scene
    subject: Subject
    run: Run
    verdict: Verdict | None
    """What theory says of two classes. It is None for other data, and until it is ready."""

    @property
    def passes(self) -> str:
        return count(self.run.epoch_at(self.run.length), "pass", "passes")

    @property
    def wrong(self) -> int:
        """How many training points are wrong."""
        return int(self.subject.problem.train[self.subject.mistakes].sum())


class Rule(ABC):
    has_mistake_bound: ClassVar[bool] = False
    """Whether (R/γ)² limits its updates."""
    makes_every_pass: ClassVar[bool] = False
    """Whether its last pass is its usual end, and so no cap that cut it short."""
    starts_at_random: ClassVar[bool] = False
    """Whether the seed chooses its start, unless the scene has a `network`."""
    uses_rate: ClassVar[bool] = True
    is_recorded: ClassVar[bool] = False
    """Whether it is the user's code, whose run exists only once they have pressed Run."""
    has_weights: ClassVar[bool] = True
    """Whether its run's theta is w and b, and so starts from the scene's."""
    letter: ClassVar[str] = "w"
    """What a trace calls the part of theta that isn't b."""
    trace_key: ClassVar[str] = ""
    """What a trace says of that, if it isn't a weight for each feature."""

    @cached_property
    def name(self) -> str:
        """Its name in a link, which is that of its file."""
        return type(self).__module__.rpartition(".")[2].replace("_", "-")

    @property
    def title(self) -> str:
        return CATALOGUE[self.name].title

    @property
    def options(self) -> tuple[str, ...]:
        """The names of its own settings."""
        return CATALOGUE[self.name].options

    # How it runs

    @abstractmethod
    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        """A run from the weights theta, with no step computed yet."""

    def arguments(self, scene: Scene) -> dict[str, Any]:
        """The scene's settings for training, under the names that the library gives them."""
        shared = {
            "rate": scene.rate,
            "order": scene.order,
            "fit_intercept": scene.bias,
            "max_epochs": scene.passes,
            "seed": scene.seed,
        }
        return shared | {name: scene.value(name) for name in self.options}

    @abstractmethod
    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> Model:
        """What it predicts with at a step, where the run's weights are theta."""

    def pocket(self, run: Run, step: int, seconds: float) -> tuple[Floats, int, bool] | None:
        """The best weights so far, how many points they get wrong, and whether that is final."""
        return None

    def ignores_seed(self, scene: Scene) -> bool:
        """Whether it is sure to make the same run on the same points, whatever the seed."""
        return False

    def order_followed(self, scene: Scene) -> str:
        """The scene's order, unless the rule doesn't know that one."""
        known = next((c.choices for c in self.controls(scene) if c.name == "order"), ())
        return known[0] if known and scene.order not in known else scene.order

    def in_batches(self, scene: Scene) -> bool:
        """Whether one step looks at several examples, or all of them."""
        return False

    def steps_in_a_pass(self, scene: Scene, examples: int) -> int:
        return 1 if self.in_batches(scene) else examples

    # Where it starts

    def from_here(self, scene: Scene, subject: Subject) -> Scene:
        """The scene with the weights on show, which a run has reached, as its start."""
        if not (self.has_weights and subject.run):
            return scene.having(step=0)
        theta = subject.theta if subject.linear else subject.run.theta_at(subject.step)
        return _starting_at(scene, lambda _: theta, scene.factor)

    def from_zero(self, scene: Scene) -> Scene:
        return _starting_at(scene, np.zeros_like)

    def from_random(self, scene: Scene) -> Scene:
        """Weights between −1 and 1 that depend on the seed alone."""
        draws = randomness.uniform(scene.seed, len(scene.w + scene.b), stream=11)
        return _starting_at(scene, lambda old: (2 * draws.reshape(old.shape) - 1).round(2))

    def neuron(self, scene: Scene) -> Floats:
        """A copy of the starting weights of the neuron on show, with the bias last."""
        from perceptron.lab.state.derived import start_of  # It imports the rules.

        row: Floats = start_of(scene)[scene.neuron]
        return row

    def with_neuron(self, scene: Scene, w: Floats, b: float) -> Scene:
        """The scene with new starting weights for the neuron on show."""

        def replaced(theta: Floats) -> Floats:
            theta[scene.neuron, :-1], theta[scene.neuron, -1] = w, b
            return theta

        return _starting_at(scene, replaced)

    # Its options

    def opens(self, scene: Scene) -> dict[str, Any]:
        """The settings that come with it, unless a link says otherwise, and that go with it.

        Links rely on them, so they may depend on the data set alone, and never change.
        """
        return {}

    @abstractmethod
    def controls(self, scene: Scene) -> list[Control]:
        """The settings that act on it just now, apart from the rate, the passes and the seed."""

    def mends(self, scene: Scene) -> Iterator[Mend]:
        """What must change, if its options don't go together or the data is past its limit."""
        yield from ()

    def safe_rate(self, scene: Scene) -> float | None:
        """The rate that it takes on this data unless one is chosen, if the usual 1 won't do."""
        return None

    def suited_rate(self, scene: Scene) -> float | None:
        """The rate that the page's controls give it. No link relies on this, as on `safe_rate`."""
        return self.safe_rate(scene)

    def on_choosing(self, before: Scene, scene: Scene) -> Scene:
        """The scene in which it has just been chosen, with any setting that it must have."""
        return scene

    def from_library(self, options: dict[str, Any], updates: int | None) -> dict[str, Any]:
        """The settings for an estimator's options, or a ValueError if a link can't hold them.

        `updates` counts those of the run that the link is to open, if it has one.
        """
        if options.get("margin"):
            raise ValueError(f"the lab's {self.title} rule has no margin, so no link can show this")
        named = {LINK_NAMES.get(name, name): value for name, value in options.items()}
        shared = "rate", "order", "bias", "passes", "seed", "pocket"
        return {name: named[name] for name in (*shared, *self.options) if name in named}

    def offers_outputs(self, scene: Scene) -> bool:
        """Whether the user may choose between outputs of 0 and 1 and outputs of ±1."""
        return True

    # Its words

    @abstractmethod
    def source(self) -> str:
        """The Python that does the learning."""

    def by_hand(self, scene: Scene, model: Model) -> Method:
        """What to do with an example once its score is known. Unless it is worded, its source."""
        values = ((name, scene.value(name)) for name in self.options)
        given = "".join(f", {n} = {num(v, 15) if isinstance(v, float) else v}" for n, v in values)
        words = f"Follow this Python, for the {self.title}{given}."
        return Method("y", [element("div", words, element("pre", self.source()))])

    def starter(self, scene: Scene) -> str:
        """For a rule of `catalogue.VISITING`: itself, as a student's `update` might be written."""
        return SKELETON

    def about(self, scene: Scene, problem: Problem) -> str:
        """Anything worth knowing before a run."""
        return ""

    def update_name(self, scene: Scene) -> str:
        """What an update adds to the weights, as figures label it. `{x}` stands for the input."""
        return "update"

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        """An update, for a cell of the trace."""
        return "yes"

    def traced(self, theta: Floats, visit: Visit | None, digits: int, most: int) -> str:
        """What a row of a trace has under `letter`, in at most so many numbers."""
        return vector(theta[:-1], digits, most)

    def in_a_sheet(self, theta: Floats, visit: Visit | None) -> dict[str, float]:
        """The same for a spreadsheet, by the names of its columns."""
        return {f"w{place}": weight for place, weight in enumerate(theta[:-1].tolist(), 1)}

    def equation(self, scene: Scene, subject: Subject) -> tuple[list[Node], list[Node]]:
        """For a model that isn't linear: its score, and a line on the symbols in that."""
        return [], []

    def sum_at(self, scene: Scene, subject: Subject, x: Floats) -> list[Node]:
        """For a model that isn't linear: one point's score, written out."""
        return [f"z = {num(subject.score_of(x))}"]

    def position(self, scene: Scene, run: Run, step: int) -> str:
        """Where in the run a step is."""
        updates, size = count(run.updates_at(step), "update"), run.pass_length
        if self.in_batches(scene):
            return f"Pass {step:,}: {updates} so far."
        example = (step - 1) % size + 1
        return f"Pass {run.epoch_at(step):,}, example {example:,} of {size:,}: {updates} so far."

    @abstractmethod
    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        """The step on show, written out in numbers."""

    @abstractmethod
    def ending(self, end: Ending) -> str:
        """How the run ended, and what to try next."""

    def remedies(self, end: Ending) -> tuple[Remedy, ...]:
        """The next things to try, for buttons under those words."""
        return ()

    # Its script

    @abstractmethod
    def script(self, stretch: Stretch) -> Steps[Learning]:
        """The cells of an exported script that repeat this much of a run: see `lab/script/`."""


def _starting_at(scene: Scene, new: Callable[[Floats], Floats], factor: float = 1.0) -> Scene:
    from perceptron.lab.state import changes, derived  # They import the rules.

    return changes.with_theta(scene, new(derived.start_of(scene)), factor=factor)
