"""The selected point or the probe: its sum written out, and where it stands."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import angle_from, foot
from perceptron.core.model import WinnerModel
from perceptron.core.text.numerals import num, vector
from perceptron.core.text.precision import MOST_TERMS, Precision, precision_for
from perceptron.figures.subject import Focus, Subject
from perceptron.figures.views.plane.projection import anchor_of
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, class_name, coloured, element, formula, paragraph
from perceptron.lab.readouts.neuron import at_least, uses_threshold, weighted_sum


def read(lab: Lab, out: Readouts) -> None:
    subject, focus = lab.subject, lab.subject.chosen
    if focus is None:
        return
    out.flag(chosen=True, selected=focus.index is not None)
    z = subject.score_of(focus.x)
    digits = _precision(subject, focus.x, z)
    lines = [paragraph(*_heading(subject, focus, digits))]
    if not lab.scene.judged:  # The rest is the student's to work out.
        out.content("point-numbers", *lines)
        return
    if subject.linear:
        lines.append(formula(*_sum(subject, focus.x, z, digits)))
    else:
        lines.append(paragraph(*lab.rule.sum_at(lab.scene, subject, focus.x)))
    lines.append(paragraph(*_output(subject, focus, z)))
    has_line = subject.linear and subject.norm and not isinstance(subject.model, WinnerModel)
    if has_line and subject.look.measure:
        threshold = subject.model.threshold
        lead = f"(z − {num(threshold)})" if threshold else "z"
        distance = num((z - threshold) / subject.norm)
        lines.append(paragraph(f"Signed distance {lead}/‖w‖ = {distance}."))
        if len(subject.problem.derived_names) < 2:  # The longer sum takes this line's room.
            lines.append(paragraph(_angle(subject, focus.x, _vantage(subject))))
    room = "lines-6" if len(lines) > 3 else "lines-3"  # So that the card keeps its size in a drag.
    out.content("point-numbers", element("div", *lines, class_=room))


def _precision(subject: Subject, x: Floats, z: float) -> Precision:
    if not subject.linear or len(x) > MOST_TERMS:
        return Precision()
    return precision_for(([*zip(subject.w.tolist(), x.tolist(), strict=True), [subject.b]], z))


def _vantage(subject: Subject) -> Floats:
    """The point of the boundary that angles are seen from: in the plane, the arrow's tail."""
    width = subject.problem.width
    return foot(
        anchor_of(subject)[:width] if width <= 2 else np.zeros(width), subject.w, subject.offset
    )


def _heading(subject: Subject, focus: Focus, digits: Precision) -> list[Node]:
    problem, place = subject.problem, f" x = {digits.vector(focus.x)}"
    if focus.index is None:
        return [coloured("focus", "Probe" if subject.look.probe else "Your drawing"), place]
    name = coloured("focus", f"Point {problem.numbers[focus.index]}")
    held_out = "" if problem.train[focus.index] else " (test)"
    if problem.kind == "numeric":
        return [name, f"{place}, {problem.label_name} = {num(problem.y[focus.index])}{held_out}"]
    return [name, f"{place}, ", class_name(subject, problem.classes[focus.index]), held_out]


def _sum(subject: Subject, x: Floats, z: float, digits: Precision) -> list[Node]:
    factors = [f"×{digits.factor(value)}" for value in x[:MOST_TERMS].tolist()]
    if not uses_threshold(subject):
        b = subject.b if subject.look.bias else None
        return ["z = ", *weighted_sum(subject.w, factors, b, digits), f" = {num(z)}"]
    relation = "=" if not z else at_least(subject) if z > 0 else "<"
    total = f" = {digits.text(z - subject.b)} {relation} θ = "
    threshold = coloured("b", digits.text(-subject.b))
    return [*weighted_sum(subject.w, factors, None, digits), total, threshold]


def _output(subject: Subject, focus: Focus, z: float) -> list[Node]:
    model, kind = subject.model, subject.problem.kind
    output = model.outputs(model.scores(focus.x))[subject.look.neuron]
    nodes: list[Node] = [f"Output {num(float(output))}"]
    if kind != "numeric":
        decided = class_name(subject, int(model.classes(model.scores(focus.x))))
        nodes += ["; the layer says " if kind == "layer" else ": ", decided]
        if isinstance(model, WinnerModel):
            own = class_name(subject, subject.look.neuron)
            nodes = ["That is the score for ", own, ". The largest is for ", decided]
    wrong = focus.index is not None and subject.wrong[focus.index]
    nodes.append(", a mistake." if wrong else ".")
    if kind == "binary" and z == model.threshold and len(subject.ties):
        nodes.append(" It is on the boundary.")
    return nodes


def _angle(subject: Subject, x: Floats, start: Floats) -> str:
    degrees = angle_from(start, x, subject.w)
    place = vector(start.round(12), 3)
    if degrees is None:
        return f"It is at {place}, where angles are seen from, so it makes no angle with w."
    if start.any():
        return f"Angle to w {degrees:.2f}°, seen from the boundary point {place}."
    return f"Angle to w {degrees:.2f}°, seen from the origin."
