"""A learning rule in words, exactly enough that it can be followed with a pencil."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, cast

from perceptron.core.text.numerals import num
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, element

if TYPE_CHECKING:
    from perceptron.core.network import NetworkModel
    from perceptron.core.similarity import KernelModel

CURVES = {
    "step": ("o = 1 if z ≥ 0, or else 0", "0"),
    "sign": ("o = 1 if z ≥ 0, or else −1", "0"),
    "sigmoid": ("o = 1 / (1 + exp(−z))", "(o − t)·o·(1 − o)"),
    "tanh": ("o = tanh(z)", "(o − t)·(1 − o²)"),
    "identity": ("o = z", "o − t"),
}
"""Each activation's output, and with it the slope along z of the squared loss."""


class Method(NamedTuple):
    target: str
    """The letter for an example's label: y is ±1, and t is the output that it should have."""
    lines: list[Node]
    score: str = "w·x"
    """A point's score, without b."""


def method(lab: Lab) -> Method:
    """What to do with an example once its score is known."""
    return WORDED.get(lab.scene.rule, _as_python)(lab)


def order_of(lab: Lab) -> str:
    """The order that the rule follows, which is another if it doesn't know the scene's."""
    known = next((c.choices for c in lab.rule.controls(lab.scene) if c.name == "order"), ())
    return known[0] if known and lab.scene.order not in known else lab.scene.order


def _perceptron(lab: Lab) -> Method:
    tie, form = lab.scene.value("tie"), lab.scene.value("form")
    low = "−1" if lab.subject.model.signed else "0"
    output = _output(lab)
    if form == "yx":
        return Method("y", [output, _on_a_mistake(lab), _update(lab, "+", "y")])
    when = "Update only if o differs from t."
    if tie == "mistake":
        when = f"Update if o differs from t, and also if z = 0 and t = 1: then use o = {low}."
    return Method("t", [output, when, _update(lab, "+", "(t − o)")])


def _gradient(lab: Lab) -> Method:
    output, slope = CURVES[lab.scene.value("activation")]
    slope = "o − t" if lab.scene.value("loss") == "log" else slope
    gradient = "δ·x for w, and δ for b" if lab.scene.bias else "δ·x"
    lines: list[Node] = [
        f"The output is {output}.",
        f"The loss rises with z by δ = {slope}, so its gradient is {gradient}.",
    ]
    if lab.rule.in_batches(lab.scene):
        mean = "Average the gradients of all the points, and subtract rate times that mean."
        return Method("t", [*lines, mean])
    return Method("t", [*lines, _update(lab, "−", "δ")])


def _averaged(lab: Lab) -> Method:
    target, lines, _ = _perceptron(lab)
    return Method(target, [*lines, "At the end, find the mean of the weights after each step."])


def _voted(lab: Lab) -> Method:
    target, lines, _ = _perceptron(lab)
    votes = "At the end, give each set of weights a vote for every step after which it was held."
    return Method(target, [*lines, votes])


def _margin(lab: Lab) -> Method:
    when = f"Update only if y·z ≤ {num(lab.subject.model.margin, 15)}."
    return Method("y", [_output(lab), when, _update(lab, "+", "y")])


def _passive_aggressive(lab: Lab) -> Method:
    tau = "(1 − y·z) / (‖x‖² + 1)" if lab.scene.bias else "(1 − y·z) / ‖x‖²"
    cap = f", or {num(lab.scene.value('c'), 15)} if that is less" if lab.scene.value("c") else ""
    update = _update(lab, "+", "y").replace("rate", "τ")
    return Method("y", [_output(lab), f"Update only if y·z < 1. Let τ = {tau}{cap}.", update])


def _adaline(lab: Lab) -> Method:
    lines: list[Node] = ["The output is z itself.", _update(lab, "+", "(t − z)")]
    if lab.rule.in_batches(lab.scene):
        lines.append("Work it out for every point at the same weights, and make the mean change.")
    return Method("t", lines)


def _kernel(lab: Lab) -> Method:
    likeness = cast("KernelModel", lab.subject.model).kernel.formula(15)
    bias = " and b ← b + y" if lab.scene.bias else ""
    lines: list[Node] = [
        f"The sum is over the points, and K(xᵢ, x) = {likeness}.",
        _output(lab),
        _on_a_mistake(lab),
        f"The update on point i is αᵢ ← αᵢ + 1{bias}.",
    ]
    return Method("y", lines, "Σ αᵢ·yᵢ·K(xᵢ, x)")


def _multiclass(lab: Lab) -> Method:
    gain, loss = (f"rate·x {way} its w" for way in ("to", "from"))
    if lab.scene.bias:
        gain, loss = f"{gain} and rate to its b", f"{loss} and rate from its b"
    lines: list[Node] = [
        "The class with the largest score wins, and on a tie the first.",
        "Update only if that is not the point’s class.",
        f"For the point’s class, add {gain}. For the winner, take {loss}.",
    ]
    return Method("y", lines)


def _backprop(lab: Lab) -> Method:
    model, curve = cast("NetworkModel", lab.subject.model), lab.scene.value("activation")
    slope = {"tanh": "1 − h²", "sigmoid": "h·(1 − h)"}.get(curve, "1 if z > 0, or else 0")
    output, delta = CURVES[model.activation or "step"]
    if model.loss == "log":
        output, delta = "o = exp(z) / Σ exp(z)" if model.has_softmax else output, "o − t"
    elif model.activation == "identity":
        spread = num(model.spread, 7)
        output, delta = f"o = {num(model.middle, 7)} + {spread}·z", f"(o − t) / {spread}"
    lines: list[Node] = [
        f"A hidden neuron outputs h = {curve}(z). Those outputs are the next layer’s x.",
        f"The output is {output}, and its δ is {delta}.",
        f"A hidden neuron’s δ is Σ weight·δ over those that it feeds, times its slope: {slope}.",
        f"{_update(lab, '−', 'δ')} Find every δ before you change a weight.",
    ]
    if lab.rule.in_batches(lab.scene):
        lines.append("Work it out for each point at the same weights, and make the mean change.")
    if (l1 := lab.scene.value("l1")) + (l2 := lab.scene.value("l2")):
        lines.append(f"Each w also loses rate·({num(l1, 15)}·sign(w) + {num(l2, 15)}·w).")
    return Method("t", lines)


def _on_a_mistake(lab: Lab) -> str:
    if lab.scene.value("tie") == "mistake":
        return "Update only if y·z ≤ 0, so a score of exactly 0 always updates."
    low = num(lab.subject.model.targets[0])
    return f"Update only if the output is wrong: it should be 1 for y = 1, and {low} for y = −1."


def _output(lab: Lab) -> str:
    side = ">" if lab.subject.model.tie == "negative" else "≥"
    return f"The output is o = 1 if z {side} 0, or else {num(lab.subject.model.targets[0])}."


def _own(lab: Lab) -> Method:
    words = "Follow this Python, which gives the new w and b."
    return Method("y", [element("div", words, element("pre", lab.scene.value("source")))])


def _as_python(lab: Lab) -> Method:
    """A rule with no words of its own is stated by its source."""
    values = ((name, lab.scene.value(name)) for name in lab.rule.options)
    given = "".join(f", {n} = {num(v, 15) if isinstance(v, float) else v}" for n, v in values)
    words = f"Follow this Python, for the {lab.rule.title}{given}."
    return Method("y", [element("div", words, element("pre", lab.rule.source()))])


def _update(lab: Lab, sign: str, factor: str) -> str:
    bias = f" and b ← b {sign} rate·{factor}" if lab.scene.bias else ""
    return f"The update is w ← w {sign} rate·{factor}·x{bias}."


WORDED: dict[str, Callable[[Lab], Method]] = {
    "perceptron": _perceptron,
    "gradient": _gradient,
    "own": _own,
    "adaline": _adaline,
    "averaged": _averaged,
    "voted": _voted,
    "margin": _margin,
    "kernel": _kernel,
    "multiclass": _multiclass,
    "backprop": _backprop,
    "passive-aggressive": _passive_aggressive,
}
