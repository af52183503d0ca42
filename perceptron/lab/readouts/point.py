"""The selected point or the probe: its sum written out, and where it stands."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.geometry import angle_from, foot
from perceptron.core.hyperplane import fires
from perceptron.core.text.numerals import factor, num, vector
from perceptron.figures.subject import Focus, Subject
from perceptron.lab.lab import Lab
from perceptron.lab.readouts.neuron import MOST_TERMS, at_least, uses_threshold, weighted_sum
from perceptron.lab.readouts.nodes import Node, Readouts, class_name, coloured, formula, paragraph


def read(lab: Lab, out: Readouts) -> None:
    subject, focus = lab.subject, lab.subject.chosen
    if focus is None:
        return
    out.flag(chosen=True, selected=focus.index is not None)
    z = float(subject.scores_of(focus.x)[subject.look.neuron])
    lines = [paragraph(*_heading(subject, focus)), formula(*_sum(subject, focus.x, z))]
    lines.append(paragraph(*_output(subject, focus, z)))
    if subject.norm and subject.look.measure:
        lines.append(paragraph(f"Signed distance z/‖w‖ = {num(z / subject.norm)}."))
        lines.append(paragraph(_angle(subject, focus.x, vantage(lab))))
    out.content("point-numbers", *lines)


def vantage(lab: Lab) -> Floats:
    """The point of the boundary that angles are measured from: the arrow's tail, if on show."""
    for picture in lab.stage.pictures.values():
        if picture.pen.tail is not None:
            return picture.pen.tail
    return foot(np.zeros_like(lab.subject.w), lab.subject.w, lab.subject.b)


def _heading(subject: Subject, focus: Focus) -> list[Node]:
    problem, place = subject.problem, f" x = {vector(focus.x)}"
    if focus.index is None:
        return [coloured("focus", "Probe"), place]
    name = coloured("focus", f"Point {problem.rows[focus.index] + 1}")
    held_out = "" if problem.train[focus.index] else " (test)"
    if problem.kind == "numeric":
        return [name, f"{place}, {problem.label_name} = {num(problem.y[focus.index])}{held_out}"]
    return [name, f"{place}, ", class_name(subject, problem.classes[focus.index]), held_out]


def _sum(subject: Subject, x: Floats, z: float) -> list[Node]:
    factors = [f"×{factor(value)}" for value in x[:MOST_TERMS]]
    if not uses_threshold(subject):
        b = subject.b if subject.look.bias else None
        return ["z = ", *weighted_sum(subject.w, factors, b), f" = {num(z)}"]
    relation = "=" if not z else at_least(subject) if z > 0 else "<"
    total = f" = {num(z - subject.b)} {relation} θ = "
    return [*weighted_sum(subject.w, factors, None), total, coloured("b", num(-subject.b))]


def _output(subject: Subject, focus: Focus, z: float) -> list[Node]:
    problem, output = subject.problem, float(subject.outputs_of(np.array(z)))
    nodes: list[Node] = [f"Output {num(output)}"]
    if problem.kind == "layer":
        nodes += [
            "; the layer says ",
            class_name(subject, int(subject.scores_of(focus.x).argmax())),
        ]
    elif problem.kind == "binary":
        nodes += [
            ": ",
            class_name(subject, int(fires(np.array(z), subject.look.tie))),
        ]
    if focus.index is not None and subject.wrong[focus.index]:
        tie = problem.kind == "binary" and not z and subject.look.tie == "mistake"
        nodes.append(", but a tie counts as a mistake" if tie else ", a mistake")
    return [*nodes, "."]


def _angle(subject: Subject, x: Floats, start: Floats) -> str:
    degrees = angle_from(start, x, subject.w)
    seen_from = f"the boundary point {vector(start.round(12), 3)}" if start.any() else "the origin"
    if degrees is None:
        return f"It is at {seen_from}, so it makes no angle with w."
    return f"Angle to w {degrees:.2f}°, seen from {seen_from}."
