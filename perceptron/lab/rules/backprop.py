"""A network in the lab: its options, its start and its words."""

from __future__ import annotations

import inspect
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from perceptron.core.arrays import Floats, column_sizes
from perceptron.core.data.dataset import Dataset
from perceptron.core.data.problem import Problem
from perceptron.core.limits import MAX_HIDDEN_NEURONS
from perceptron.core.model import Model
from perceptron.core.network import (
    HIDDEN,
    NetworkModel,
    flattened,
    layered,
    random_layers,
    weight_count,
)
from perceptron.core.rule import backprop
from perceptron.core.text.numerals import num
from perceptron.core.text.phrases import count, plural
from perceptron.core.text.precision import Precision
from perceptron.core.training.network_run import NetworkRun
from perceptron.core.training.run import Run
from perceptron.figures.neurons import nodes_of
from perceptron.figures.subject import Remedy, Subject
from perceptron.lab.markup import Node, coloured, element, paragraph, unbroken
from perceptron.lab.readouts.neuron import weighted_sum
from perceptron.lab.rules import RULES, arithmetic, in_words
from perceptron.lab.rules.base import Control, Ending, Rule
from perceptron.lab.rules.in_words import Method
from perceptron.lab.rules.network_endings import diagnose
from perceptron.lab.state.changes import REFIT
from perceptron.lab.state.derived import dataset_of, problem_of
from perceptron.lab.state.setting_types import HUGE, Mend
from perceptron.lab.state.trace import Step

if TYPE_CHECKING:
    from perceptron.core.slices import Steps
    from perceptron.lab.script.code_cells import Learning, Stretch
    from perceptron.lab.state.scene import Scene

USUAL_HIDDEN = (4,)
LARGE_INPUT = 5
"""Data with features larger than this is standardised, or its neurons would saturate."""


class BackpropRule(Rule):
    has_weights = False
    makes_every_pass = starts_at_random = True
    letter = "weights"
    trace_key = (
        "The weights are those after each step, neuron by neuron from the first hidden layer on,"
        " each neuron's followed by its bias. b is the output's bias."
    )

    def run(self, scene: Scene, problem: Problem, theta: Floats) -> Run:
        options = self.arguments(scene)
        for name in ("activation", "loss", "fit_intercept"):  # The model has these.
            del options[name]
        return NetworkRun(problem.examples[0], problem.targets(0, 1), network_of(scene), **options)

    def model(self, scene: Scene, theta: Floats, run: Run | None, step: int) -> NetworkModel:
        return cast(NetworkRun, run).model_at(step) if run and step else network_of(scene)

    def in_batches(self, scene: Scene) -> bool:
        return bool(scene.value("batch_size") > 1)

    def steps_in_a_pass(self, scene: Scene, examples: int) -> int:
        return -(-examples // int(scene.value("batch_size")))

    # Where it starts

    def from_here(self, scene: Scene, subject: Subject) -> Scene:
        return with_weights(scene, flattened(cast(NetworkModel, subject.model).layers))

    def from_zero(self, scene: Scene) -> Scene:
        return with_weights(scene, np.zeros(weight_count(sizes_of(scene))))

    def from_random(self, scene: Scene) -> Scene:
        """Other weights each time, on the same points: the last start seeds the next."""
        seed = zlib.crc32(flattened(network_of(scene).layers).tobytes(), scene.seed)
        return with_weights(scene, flattened(random_layers(sizes_of(scene), seed)))

    def neuron(self, scene: Scene) -> Floats:
        return nodes_of(sizes_of(scene))[scene.node].row(network_of(scene)).copy()

    def with_neuron(self, scene: Scene, w: Floats, b: float) -> Scene:
        _, layer, place, _ = nodes_of(sizes_of(scene))[scene.node]
        model = network_of(scene).with_neuron(layer, place, np.append(w, b))
        return with_weights(scene, flattened(model.layers))

    # Its options

    def opens(self, scene: Scene) -> dict[str, Any]:
        data = dataset_of(scene)
        settings: dict[str, Any] = {
            "activation": "tanh",
            "loss": "log",
            "rate": 0.3,
            "order": "shuffle",
        }
        settings |= {"stride": "pass", "speed": 100.0, "report": "error", "runs": 100}
        if not data.class_names:
            settings |= {"loss": "squared", "rate": 0.1}
        if not scene.scale and _is_large(data):
            settings |= {"scale": True, **REFIT}
        return settings | ({"view": "network"} if scene.view == "images" else {})

    def controls(self, scene: Scene) -> list[Control]:
        (first, *rest), widths = scene.hidden, range(1, MAX_HIDDEN_NEURONS + 1)
        firsts = [(",".join(map(str, (n, *rest))), str(n)) for n in widths]
        seconds = [(str(first), "none"), *((f"{first},{n}", str(n)) for n in widths)]
        has_sigmoid = network_of(scene).activation == "sigmoid"
        loss = [Control("loss", "Loss")] if has_sigmoid else []
        return [
            Control("hidden", "Hidden neurons", menu=tuple(firsts)),
            Control("hidden", "Second layer", menu=tuple(seconds)),
            Control("activation", "Activation", tuple(HIDDEN)),
            *loss,
            Control("batch_size", "Batch size"),
            Control("order", "Examples", ("cyclic", "shuffle")),
            Control("l1", "L1 penalty"),
            Control("l2", "L2 penalty"),
        ]

    def mends(self, scene: Scene) -> Iterator[Mend]:
        if not scene.hidden:
            scene = scene.having(hidden=USUAL_HIDDEN)
            yield Mend("hidden", USUAL_HIDDEN, "a network needs a hidden layer")
        if scene.value("activation") not in HIDDEN:
            yield Mend("activation", "tanh", f"a hidden neuron takes one of {', '.join(HIDDEN)}")
        if not scene.bias:
            yield Mend("bias", True, "every neuron of a network has a bias")
        if scene.node >= (neurons := sum(sizes_of(scene)[1:])):
            yield Mend("node", 0, f"the network has {count(neurons, 'neuron')}, counted from 0")
        if scene.network and len(scene.network) != (size := weight_count(sizes_of(scene))):
            yield Mend("network", (), f"it needs {size:,} numbers, not {len(scene.network):,}")

    def offers_outputs(self, scene: Scene) -> bool:
        return False

    # Its words

    def source(self) -> str:
        return inspect.getsource(backprop)

    def by_hand(self, scene: Scene, model: Model) -> Method:
        model, curve = cast(NetworkModel, model), scene.value("activation")
        slope = {"tanh": "1 − h²", "sigmoid": "h·(1 − h)"}.get(curve, "1 if z > 0, or else 0")
        output, delta = in_words.CURVES[model.activation or "step"]
        if model.loss == "log":
            output, delta = "o = exp(z) / Σ exp(z)" if model.has_softmax else output, "o − t"
        elif model.activation == "identity":
            spread = num(model.spread, 7)
            output, delta = f"o = {num(model.middle, 7)} + {spread}·z", f"(o − t) / {spread}"
        lines: list[Node] = [
            f"A hidden neuron outputs h = {curve}(z). Those outputs are the next layer’s x.",
            f"The output is {output}, and its δ is {delta}.",
            f"A hidden neuron’s δ is Σ weight·δ over those it feeds, times its slope: {slope}.",
            f"{in_words.update(scene, '−', 'δ')} Find every δ before you change a weight.",
        ]
        if self.in_batches(scene):
            lines.append(
                "Work it out for each point at the same weights, and make the mean change."
            )
        if (l1 := scene.value("l1")) + (l2 := scene.value("l2")):
            lines.append(f"Each w also loses rate·({num(l1, 15)}·sign(w) + {num(l2, 15)}·w).")
        return Method("t", lines)

    def about(self, scene: Scene, problem: Problem) -> str:
        model = network_of(scene)
        cost = "−t·ln o − (1 − t)·ln(1 − o)" if model.loss == "log" else "½(o − t)²"
        target = "1 or 0 by class"
        if problem.kind == "numeric":
            cost, target = f"½((o − t)/{num(model.spread)})²", "the number to predict"
        loss = f"{cost}, where o is the output and t is {target}"
        if model.has_softmax:
            loss = "−ln o, where o is the output for the right class"
        return (
            f"The loss is {loss}. A step follows its mean gradient over one batch. The penalties"
            " add L1·|w| + ½·L2·w² for each weight. The seed chooses the random start."
        )

    def update_name(self, scene: Scene) -> str:
        return "−rate·gradient"

    def update_in_brief(self, scene: Scene, step: Step) -> str:
        return RULES["gradient"].update_in_brief(scene, step)

    def equation(self, scene: Scene, subject: Subject) -> tuple[list[Node], list[Node]]:
        w, b, curve = coloured("w", "w"), coloured("b", "b"), scene.value("activation")
        each = plural(scene.hidden[0], "One neuron", f"Each of {scene.hidden[0]} hidden neurons")
        ending = "."
        if len(scene.hidden) > 1:
            ending = f", and each of the next {scene.hidden[1]} does the same with those h."
        output = unbroken(f"h = {curve}(", w, "·x + ", b, ")")
        hidden = f"{each} gives ", output, ending
        return [element("span", "z = ", w, "·h + ", b)], [paragraph(*hidden)]

    def sum_at(self, scene: Scene, subject: Subject, x: Floats) -> list[Node]:
        model = cast(NetworkModel, subject.model)
        (h, z, _), theta, digits = model.forward(x)[-1], model.layers[-1][scene.neuron], Precision()
        factors = [f"×{digits.factor(value)}" for value in h.tolist()]
        terms = weighted_sum(theta[:-1], factors, float(theta[-1]), digits)
        return ["z = ", *terms, f" = {num(z[scene.neuron])}"]

    def position(self, scene: Scene, run: Run, step: int) -> str:
        if run.pass_length == 1:
            return f"Pass {step:,}."
        unit, place = "batch" if self.in_batches(scene) else "example", (step - 1) % run.pass_length
        return f"Pass {run.epoch_at(step):,}, {unit} {place + 1:,} of {run.pass_length:,}."

    def explain(self, scene: Scene, subject: Subject, step: Step) -> list[Node]:
        run, problem = cast(NetworkRun, subject.run), subject.problem
        before, after = run.model_at(step.number - 1), cast(NetworkModel, subject.model)
        points = problem.training[run.batch_at(step.number)]
        T = problem.targets(0, 1, points.tolist())
        old, new = (m.losses(m.scores(problem.X[points]), T).mean() for m in (before, after))
        change = f"loss went from {num(old)} to {num(new)}."
        if not (visit := step.visit):
            return [paragraph(f"On this step's {count(len(points), 'example')}, the {change}")]
        numbers = f"z = {num(visit.score)}, o = {num(visit.output)}, t = {num(visit.target)}."
        return [arithmetic.visited(visit, numbers), paragraph(f"Its {change}")]

    def ending(self, end: Ending) -> str:
        return diagnose(end).words

    def remedies(self, end: Ending) -> tuple[Remedy, ...]:
        return diagnose(end).remedies

    def script(self, stretch: Stretch) -> Steps[Learning]:
        from perceptron.lab.script import network  # Downloaded on demand.

        return network.learning(stretch, self)


def sizes_of(scene: Scene) -> tuple[int, ...]:
    problem = problem_of(scene)
    return problem.width, *scene.hidden, problem.neurons


def network_of(scene: Scene) -> NetworkModel:
    """The network at the start of the scene's run."""
    sizes, numeric = sizes_of(scene), problem_of(scene).kind == "numeric"
    given = scene.network
    layers = layered(np.array(given), sizes) if given else random_layers(sizes, scene.seed)
    activation, loss = scene.value("activation"), scene.value("loss")
    model = NetworkModel.of(layers, activation, numeric=numeric, loss=loss)
    return model.for_targets(dataset_of(scene).y) if numeric else model


def with_weights(scene: Scene, weights: Floats) -> Scene:
    """The scene at the start of a run from these weights, as `flattened` lists them."""
    return scene.having(network=tuple((weights.clip(-HUGE, HUGE) + 0.0).tolist()), step=0)


@lru_cache(maxsize=1)
def _is_large(data: Dataset) -> bool:
    return bool(column_sizes(data.X).max(initial=0) > LARGE_INPUT)


RULE = BackpropRule()
