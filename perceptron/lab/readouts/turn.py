"""Your turn: the question, the fields for the new weights, and what was said of the last try."""

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.text.numerals import vector
from perceptron.core.text.precision import PRECISIONS, Precision
from perceptron.lab.by_hand.question import MOST_DIGITS, Neuron, Question
from perceptron.lab.by_hand.turn import Desk, Entry, desk_of, entry_at
from perceptron.lab.lab import Lab
from perceptron.lab.markup import (
    Node,
    Readouts,
    button,
    class_name,
    coloured,
    element,
    paragraph,
    row,
    table,
)
from perceptron.lab.state.derived import problem_of


def read(lab: Lab, out: Readouts) -> None:
    if not (lab.sitting and lab.sitting.part.kind == "trace"):  # That has a place in its exercise.
        out.flag(turn=True)
        out.content("turn", *asking(lab, out))


def asking(lab: Lab, out: Readouts) -> list[Node]:
    desk = desk_of(lab)
    entry, question = entry_at(lab, desk), desk.question
    given, step = list[Node](), list[Node]()
    if question and entry.watching:
        step = [_row(button("Next point", "turn.onward", class_="primary"))]
    elif question:
        given = _given(lab, question, _digits(question))
        step = _weights(lab, desk, entry, question) if entry.decided else _decision(entry)
        for index in range(len(question.step.before)):
            out.value(f"turn-{index}", entry.typed.get(index, ""))
    said = [paragraph(entry.said)] if entry.said else []
    return [
        element("div", *desk.heading()),
        element("div", *given, id=f"{desk.name}-given"),
        # The keyboard arrives in this group, so a screen reader says what is given.
        element(
            "div", *step, id=f"{desk.name}-step", role="group", aria_labelledby=f"{desk.name}-given"
        ),
        element("div", *said, id=f"{desk.name}-said", class_="callout"),
        element("div", _rule(lab) if question else "", *desk.footing()),
    ]


def _digits(question: Question) -> Precision:
    """The shortest way to write what is given without changing it, or else with digits to spare."""
    scene, visit = question.scene, question.step.visit
    x = visit.x if visit else problem_of(scene).X[_batch_of(question)].ravel()
    given = np.concatenate([question.step.before, x, [scene.rate]])
    short = (p for p in PRECISIONS if p.digits <= MOST_DIGITS)
    exact = (p for p in short if all(abs(p.value(v) - v) <= 1e-12 * abs(v) for v in given.tolist()))
    return next(exact, Precision(MOST_DIGITS))


def _batch_of(question: Question) -> list[int]:
    return [*question.batch] or problem_of(question.scene).training.tolist()


def _in_full(numbers: Floats, digits: Precision) -> str:
    return vector(numbers.tolist(), most=len(numbers), write=digits.text)


def _given(lab: Lab, question: Question, digits: Precision) -> list[Node]:
    visit, weights = question.step.visit, _now(lab, question, digits)
    if visit is None:
        points = _batch_of(question)
        which = "every point" if len(points) == len(lab.subject.problem.training) else "these"
        rows = (row(_in_full(lab.subject.problem.X[n], digits), _t(lab, n, digits)) for n in points)
        batch = element("table", *table(("x", "t"), rows))
        return [*weights, paragraph(f"This step takes {which}."), batch]
    problem, letter = lab.subject.problem, lab.method.target
    label: list[Node] = [f"{letter} = {_t(lab, visit.place, digits)}"]
    if letter == "y" and problem.kind == "layer":
        label = ["the class ", class_name(lab.subject, problem.classes[visit.place])]
    elif letter == "y":
        label = [f"y = {digits.text(float(problem.y[visit.place]))}"]
    name = coloured("focus", f"Point {visit.point:,}")
    return [*weights, paragraph(name, f" has x = {_in_full(visit.x, digits)} and ", *label, ".")]


def _now(lab: Lab, question: Question, digits: Precision) -> list[Node]:
    """The weights before the step, and the rate."""
    rate = f"rate = {digits.text(lab.scene.rate)}"

    def weights(neuron: Neuron) -> list[Node]:
        theta = question.step.before[neuron.places]
        w = coloured("w", f"w = {_in_full(theta[:-1], digits)}")
        b = coloured("b", f"b = {digits.text(float(theta[-1]))}")
        return [w, ", ", b] if lab.scene.bias else [w]

    if question.several:
        lines = (element("div", f"{each.name}: ", *weights(each)) for each in question.several)
        return [paragraph(f"Now, with {rate}:"), element("div", *lines)]
    if not lab.rule.has_weights:
        return []
    ending = f", {rate}." if lab.rule.uses_rate else "."
    return [paragraph("Now ", *weights(question.neurons[0]), ending)]


def _t(lab: Lab, point: int, digits: Precision) -> str:
    """The outputs that a point should have."""
    targets = lab.subject.problem.targets(*lab.subject.model.targets, [point])[0]
    return _in_full(targets, digits) if len(targets) > 1 else digits.text(float(targets[0]))


def _decision(entry: Entry) -> list[Node]:
    answers = button("Update", "turn.decide", "yes"), button("No update", "turn.decide", "no")
    return [paragraph(element("b", "Does it cause an update?")), _row(*answers, *_give_up(entry))]


def _weights(lab: Lab, desk: Desk, entry: Entry, question: Question) -> list[Node]:
    picture = lab.canvases.pictures.get("figure")
    how = " Type them, as decimals or fractions."
    if picture and any(grip.name == "your new w" for grip in picture.pen.grips.parts):
        how = " Type them, as decimals or fractions, or drag them."
    check = button("Check" if desk.checks else "Enter", "turn.check", class_="primary")
    buttons = [check, *_give_up(entry)]
    if not (desk.checks or question.always_updates):
        buttons.append(button("No update after all", "turn.undecide", class_="plain"))
    return [
        paragraph(element("b", "What are the new weights?"), how),
        *(_fields(question, neuron) for neuron in question.neurons),
        _row(*buttons),
    ]


def _fields(question: Question, neuron: Neuron) -> Node:
    fields = (
        element(
            "label",
            coloured(name[0], name),
            element(
                "input",
                type="text",
                data_setting=f"turn-{index}",
                name=str(index),
                data_sends="turn.write",
                data_enter="turn.check",
                aria_label=f"New {neuron.its(name)}",
                autocomplete="off",
            ),
        )
        for index, name in question.fields_of(neuron).items()
    )
    whose = [element("b", neuron.name)] if neuron.name else []
    return element("div", *whose, element("div", *fields, class_="new-weights"))


def _give_up(entry: Entry) -> list[Node]:
    return [button("Show the answer", "turn.show", class_="plain")] if entry.missed else []


def _rule(lab: Lab) -> Node:
    _, lines, score = lab.method
    whose = "Each neuron’s" if lab.scene.hidden or lab.scene.layer else "A point’s"
    z = f"{score} + b" if lab.scene.bias else score
    lines = [f"{whose} score is z = {z}.", *lines]
    steps = element("ol", *(element("li", line) for line in lines))
    return element("details", element("summary", "The rule"), steps)


def _row(*buttons: Node) -> Node:
    return element("div", *buttons, class_="row")
