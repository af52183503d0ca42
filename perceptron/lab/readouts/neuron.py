"""The neuron in numbers: its weights, its equation, and how it is doing."""

from functools import lru_cache

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.arrays import Floats
from perceptron.core.rounding import settle
from perceptron.core.text.numerals import factor, num, round_step, sub
from perceptron.core.text.phrases import count
from perceptron.figures.subject import Subject
from perceptron.lab.lab import Lab
from perceptron.lab.readouts.nodes import Node, Readouts, class_name, coloured, element, options
from perceptron.lab.state.setting_types import write_number

MOST_TERMS = 5


def read(lab: Lab, out: Readouts) -> None:
    subject = lab.subject
    problem, w, b = subject.problem, subject.w, subject.b
    _fields(subject, out)
    names = [f"·{sub('x', index)}" for index in range(min(len(w), MOST_TERMS))]
    # Room is kept for a long equation, so that the controls below stay put as its digits change.
    room = "lines-2" if len(w) > 2 else "lines-1"
    out.content("equation-line", element("span", *equation(subject, w, b, names), class_=room))
    out.content("decision", *_decision(subject))
    if problem.kind == "layer":
        out.content("neuron", *options(dict(enumerate(problem.class_names))))
    if lab.scene.scale:
        room = "lines-3" if len(w) > 2 else "lines-2"
        out.content("original-units", element("span", *_in_original_units(subject), class_=room))
    out.content("norm", num(subject.norm))
    out.content("offset", num(abs(b) / subject.norm) if subject.norm else "none")
    out.content("mistakes", _standing(subject))
    split = len(problem.training) < len(problem.y)
    out.content("accuracy", element("span", _accuracy(subject), class_=split and "lines-1"))
    out.flag(solved=problem.kind != "numeric" and len(problem.y) and not len(subject.mistakes))


def weighted_sum(w: Floats, factors: list[str], b: float | None, digits: int = 4) -> list[Node]:
    """w₁·x₁ + w₂·x₂ + b, with each weight followed by its entry of `factors`."""
    terms = [(weight, "w", name) for weight, name in zip(w.tolist(), factors, strict=False)]
    nodes: list[Node] = []
    for index, (value, colour, name) in enumerate(terms + ([] if b is None else [(b, "b", "")])):
        if index == len(terms) < len(w):
            nodes.append(" + …")
        sign = "" if not index else " − " if value < 0 else " + "
        nodes += [sign, coloured(colour, num(abs(value) if index else value, digits)), name]
    return nodes + [" + …"] * (b is None and len(terms) < len(w))


def equation(subject: Subject, w: Floats, b: float, names: list[str]) -> list[Node]:
    if uses_threshold(subject):
        return [*weighted_sum(w, names, None), f" {at_least(subject)} ", coloured("b", num(-b))]
    return ["z = ", *weighted_sum(w, names, b if subject.look.bias else None)]


def uses_threshold(subject: Subject) -> bool:
    return subject.look.equation == "threshold" and subject.problem.kind == "binary"


def at_least(subject: Subject) -> str:
    return ">" if subject.look.tie == "negative" else "≥"


def _fields(subject: Subject, out: Readouts) -> None:
    weights = subject.w.tolist()
    out.content("more-weights", *_more_fields(len(weights)))
    out.flag(two=len(weights) > 1)
    reach = round_step(max(5.0, *map(abs, weights)))
    for index, weight in enumerate(weights, 1):
        out.value(f"w{index}", _field_text(weight))
        out.limits(f"w{index}", -reach, reach, reach / 500)
    reach = round_step(max(10.0, abs(subject.b)))
    out.value("b", _field_text(subject.b))
    out.limits("b", -reach, reach, reach / 1000)


def _field_text(value: float) -> str:
    """As many digits as fit."""
    return (
        write_number(round(float(f"{value:.8g}"), 7))
        if 0.01 <= abs(value) < 1e8
        else f"{value:.5g}"
    )


@lru_cache(maxsize=1)
def _more_fields(width: int) -> list[Node]:
    """The rows after w₁ and w₂, which the page has from the start."""

    def field(name: str, title: str) -> Node:
        return element(
            "div",
            element("label", title, for_=name),
            element("input", type="range", data_setting=name, aria_label=f"{title} slider"),
            element("input", type="text", id=name, data_setting=name, autocomplete="off"),
            class_="weight is-w",
        )

    return [field(f"w{index + 1}", sub("w", index)) for index in range(2, width)]


def _decision(subject: Subject) -> list[Node]:
    look, kind = subject.look, subject.problem.kind
    if kind == "layer":
        return [f"Output {look.activation}(z). The largest of the layer wins."]
    if kind == "numeric":
        return [f"Output {look.activation}(z), to predict {subject.problem.label_name}."]
    condition = "this holds" if uses_threshold(subject) else f"z {at_least(subject)} 0"
    if look.rule == "gradient":
        return [f"Output {look.activation}(z): ", class_name(subject, 1), f" if {condition}."]
    high, low = ("+1", "−1") if subject.signed_outputs else ("1", "0")
    threshold = f" θ = −b = {num(-subject.b)}." * uses_threshold(subject)
    return [f"Output {high}, ", class_name(subject, 1), f", if {condition}; else {low}.{threshold}"]


def _in_original_units(subject: Subject) -> list[Node]:
    problem, scaler = subject.problem, subject.problem.scaler
    names = problem.feature_names[: min(problem.inputs, MOST_TERMS)]
    if problem.derived != "none":
        parts = enumerate(zip(names, scaler.shift, scaler.spread, strict=False))
        seen = (
            f"{sub('x', i)} stands for ({name} − {factor(m)}) / {num(s)}"
            for i, (name, m, s) in parts
        )
        return ["; ".join(seen)]
    theta = scaler.original_weights(subject.theta)[subject.look.neuron]
    w = settle(theta[:-1], size=float(np.abs(theta[:-1] * scaler.spread).max()) / scaler.spread)
    return equation(subject, w, float(theta[-1]), [f"·{name}" for name in names])


def _errors(subject: Subject) -> Floats:
    return ACTIVATIONS[subject.look.activation].value(subject.z) - subject.problem.y


def _standing(subject: Subject) -> str:
    if subject.problem.kind != "numeric":
        return count(len(subject.mistakes), "mistake")
    errors = _errors(subject)
    return f"RMS error {num(float(np.sqrt(errors @ errors / max(len(errors), 1))), 3)}"


def _accuracy(subject: Subject) -> str:
    """Over all rows or, where some are held out, for each part."""
    problem = subject.problem
    total, training = len(problem.y), len(problem.training)
    if total == training:
        return f"of {count(total, 'point')}"
    parts = []
    for name, members, size in (
        ("training", problem.train, training),
        ("test", ~problem.train, total - training),
    ):
        if size and problem.kind == "numeric":
            parts.append(
                f"{name} {num(float(np.sqrt((_errors(subject)[members] ** 2).mean())), 3)}"
            )
        elif size:
            right = size - int(np.count_nonzero(members[subject.mistakes]))
            percent = min(round(100 * right / size, 1), 100 if right == size else 99.9)
            parts.append(f"{name} {right:,}/{size:,} right ({percent:g}%)")
    return ", ".join(parts)
