"""The neuron in numbers: its weights, its equation, and how it is doing."""

import math
from functools import lru_cache

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.problem import Problem
from perceptron.core.model import WinnerModel
from perceptron.core.text.numerals import num, round_step, sub
from perceptron.core.text.phrases import count
from perceptron.core.text.precision import MOST_TERMS, Precision
from perceptron.figures.subject import Subject
from perceptron.lab.lab import Lab
from perceptron.lab.markup import (
    Node,
    Readouts,
    class_name,
    coloured,
    element,
    options,
    size_for,
    unbroken,
)
from perceptron.lab.readouts.equation import Printed, printed
from perceptron.lab.state.derived import dataset_of
from perceptron.lab.state.long_lists import weight_pages
from perceptron.lab.state.setting_types import write_number

IN_A_ROW = 3


def read(lab: Lab, out: Readouts) -> None:
    subject = lab.subject
    problem = subject.problem
    if problem.kind == "layer":
        out.content("neuron", *options(dict(enumerate(problem.class_names))))
    if isinstance(subject.model, WinnerModel):  # Its figures show all the neurons at once.
        parts = {"equation", "weights", "bias"}
        out.flag(winning=True, together=parts.issubset(lab.scene.hide))
    if subject.linear:
        more = lab.activity.picker.weights(problem.width)
        more = range(0) if lab.scene.view == "images" else more  # The picture stands for them.
        _weights(subject, out, more, standardised=lab.scene.scale)
    else:
        equation, symbols = lab.rule.equation(lab.scene, subject)
        out.content("equation-line", *equation)
        out.content("symbols", *symbols)
        out.content("decision", *_decision(subject))
        out.flag(unwritten=not equation, symbols=symbols, weightless=not lab.rule.has_weights)
    if subject.model.has_hidden_layers:
        _chosen_neuron(lab, out)
    out.content("mistakes", _standing(subject))
    out.content("accuracy", f"of {count(len(problem.y), 'point')}")
    if len(problem.training) < len(problem.y):
        out.content("split-accuracy", _accuracy(subject))
        out.flag(split=True)
    if dataset_of(lab.scene).target is not None:
        from perceptron.lab.experiment.unseen_error import in_words  # Downloaded on demand.

        out.content("fresh-error", in_words(lab.scene, subject))
        out.flag(targeted=True)
    out.flag(linear=subject.linear, editable=subject.linear or subject.model.has_hidden_layers)
    is_counted = lab.scene.judged and problem.kind != "numeric" and len(problem.y)
    out.flag(solved=is_counted and not len(subject.mistakes))


def _chosen_neuron(lab: Lab, out: Readouts) -> None:
    """In a network, the fields hold the weights of one neuron at a time."""
    from perceptron.figures import neurons  # Downloaded on demand.

    model, node = neurons.network_of(lab.subject), neurons.chosen_node(lab.subject)
    out.content("node", *options({n.number: n.name for n in neurons.nodes_of(model.sizes)}))
    row, derived = node.row(model), () if node.layer else lab.subject.problem.derived_names
    _fields(row, derived, Precision(), lab.activity.picker.weights(len(row) - 1), out)


def _weights(subject: Subject, out: Readouts, more: range, *, standardised: bool) -> None:
    shown, width = printed(subject), subject.problem.width
    _fields(
        subject.theta[subject.look.neuron],
        subject.problem.derived_names,
        shown.precision,
        more,
        out,
    )
    equation = _equation(subject, shown, _factors(subject.problem))
    derived = len(subject.problem.derived_names)
    out.flag(derived=derived > 0, many_derived=derived > 1)
    size = "rows" if derived > 1 else size_for(equation)
    out.content("equation-line", element("span", *equation, class_=size))
    out.content("decision", *_decision(subject))
    if standardised:
        room = "lines-3" if width > 2 else "lines-2"  # So that the controls below stay put.
        out.content("original-units", element("span", *_in_original_units(subject), class_=room))
    out.content("norm", num(subject.norm))
    offset = (
        f"line to origin {num(abs(subject.offset) / subject.norm)}" if subject.norm else "no line"
    )
    out.content("offset", offset)


def _factors(problem: Problem) -> list[str]:
    """What follows each weight. Several derived features go in rows, which then hold still."""
    names = [sub("x", index) for index in range(min(problem.inputs, MOST_TERMS))]
    names += [f"({name})" if "+" in name else name for name in problem.derived_names]
    ends = range(IN_A_ROW, len(names) + 1, IN_A_ROW) if len(problem.derived_names) > 1 else ()
    return [f"·{name}\n" if n in ends else f"·{name}" for n, name in enumerate(names, 1)]


def weighted_sum(w: Floats, factors: list[str], b: float | None, digits: Precision) -> list[Node]:
    """w₁·x₁ + w₂·x₂ + b, with each weight followed by its entry of `factors`."""
    nodes: list[Node] = []

    def add(value: float, colour: str, factor: str) -> None:
        sign = "" if not nodes else " − " if value < 0 else " + "
        nodes.extend([sign, coloured(colour, digits.text(abs(value) if sign else value)), factor])

    for weight, factor in zip(w[: len(factors)].tolist(), factors, strict=True):
        add(weight, "w", factor)
    if len(factors) < len(w):
        nodes.append(" + …")
    if b is not None:
        add(b, "b", "")
    return nodes


def _equation(subject: Subject, shown: Printed, names: list[str]) -> list[Node]:
    theta, digits = shown.theta[subject.look.neuron], shown.precision
    w, b = theta[:-1], float(theta[-1])
    if uses_threshold(subject):
        threshold = coloured("b", digits.text(-b))
        return [*weighted_sum(w, names, None, digits), f" {at_least(subject)} ", threshold]
    return ["z = ", *weighted_sum(w, names, b if subject.look.bias or b else None, digits)]


def uses_threshold(subject: Subject) -> bool:
    wanted = subject.look.equation == "threshold" and not subject.model.threshold
    return wanted and subject.problem.kind == "binary" and subject.linear


def at_least(subject: Subject) -> str:
    return ">" if subject.model.tie == "negative" else "≥"


def _fields(
    row: Floats, derived: tuple[str, ...], digits: Precision, more: range, out: Readouts
) -> None:
    *weights, b = row.tolist()
    out.content("more-weights", *_more_fields(more, len(weights), derived))
    out.value("picker-weights", more.start)
    out.flag(two=len(weights) > 1)
    reach = round_step(max(5.0, *map(abs, weights)))
    for index in (*range(min(2, len(weights))), *more):
        out.value(f"w{index + 1}", _field_text(weights[index], digits))
        out.limits(f"w{index + 1}", -reach, reach, reach / 500)
    reach = round_step(max(10.0, abs(b)))
    out.value("b", _field_text(b, digits))
    out.limits("b", -reach, reach, reach / 1000)


def _field_text(value: float, digits: Precision) -> str:
    """As many digits as fit, or as the equation needs if that is more."""
    if digits.fractions and "/" in (fraction := digits.text(value)):
        return fraction.replace("−", "-")
    if not 0.01 <= abs(value) < 1e8:
        return f"{value:.{max(5, digits.digits)}g}"
    if digits.digits > 5:
        return write_number(float(f"{value:.{max(8, digits.digits)}g}"))
    return write_number(round(float(f"{value:.8g}"), 7))


@lru_cache(maxsize=1)
def _more_fields(shown: range, width: int, derived: tuple[str, ...]) -> list[Node]:
    """The rows after w₁ and w₂, which the page has from the start."""

    def field(name: str, title: str, *feature: Node) -> Node:
        return element(
            "div",
            element("label", title, *feature, for_=name),
            element("input", type="range", data_setting=name, aria_label=f"{title} slider"),
            element("input", type="text", id=name, data_setting=name, autocomplete="off"),
            class_="weight is-w",
        )

    named = {index: [element("small", f" {name}")] for index, name in enumerate(derived, 2)}
    fields = [field(f"w{index + 1}", sub("w", index), *named.get(index, ())) for index in shown]
    pages = {
        page[0]: f"{sub('w', page[0])} to {sub('w', page[-1])}" for page in weight_pages(width)
    }
    menu = element("select", *options(pages), data_setting="picker-weights")
    return [element("label", "More weights ", menu), *fields] if len(pages) > 1 else fields


def _decision(subject: Subject) -> list[Node]:
    activation, kind = subject.model.activation, subject.problem.kind
    output = subject.model.output_formula()
    if kind == "layer" and not activation:
        return ["Each class has its own z. The largest wins, and on a tie the first."]
    if kind == "layer":
        return [f"Output {output}. The neuron with the largest z wins."]
    if kind == "numeric":
        return [f"Output {output}, to predict {subject.problem.label_name}."]
    condition = (
        f"the sum {at_least(subject)} θ"
        if uses_threshold(subject)
        else f"z {at_least(subject)} {subject.model.threshold:g}"
    )
    if activation:
        return [f"Output {output}: ", class_name(subject, 1), " if ", unbroken(condition), "."]
    high, low = ("+1", "−1") if subject.model.signed else ("1", "0")
    return [
        f"Output {high}, ",
        class_name(subject, 1),
        ", if ",
        unbroken(condition),
        f"; else {low}.",
    ]


def _in_original_units(subject: Subject) -> list[Node]:
    problem, scaler = subject.problem, subject.problem.scaler
    names = problem.feature_names[: min(problem.inputs, MOST_TERMS)]
    if problem.derived == "none":
        shown = printed(subject, original_units=True)
        return _equation(subject, shown, [f"·{name}" for name in names])
    seen = []
    for index, name in enumerate(names):
        shift, spread = float(scaler.shift[index]), float(scaler.spread[index])
        digits = Precision(min(15, 6 + max(0, math.ceil(math.log10(abs(shift) / spread or 1)))))
        seen.append(
            f"{sub('x', index)} stands for ({name} − {digits.factor(shift)}) / {num(spread, 6)}"
        )
    return ["; ".join(seen)]


def _errors(subject: Subject) -> Floats:
    return subject.model.outputs(subject.z) - subject.problem.y


def _standing(subject: Subject) -> str:
    if subject.problem.kind != "numeric":
        return count(len(subject.mistakes), "mistake")
    errors = _errors(subject)
    return f"RMS error {num(float(np.sqrt(errors @ errors / max(len(errors), 1))), 3)}"


def _accuracy(subject: Subject) -> str:
    """How the training points are doing, and how the test points are."""
    problem = subject.problem
    total, training = len(problem.y), len(problem.training)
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
