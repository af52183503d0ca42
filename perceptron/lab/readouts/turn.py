"""Your turn: the question, the fields for the new weights, and what was said of the last try."""

import numpy as np

from perceptron.core.text.numerals import sub
from perceptron.core.text.precision import PRECISIONS, Precision
from perceptron.lab.by_hand.question import Question
from perceptron.lab.by_hand.turn import Desk, Entry, desk_of, entry_at
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, Readouts, button, coloured, element, paragraph, row, table
from perceptron.lab.paper.conventions import method
from perceptron.lab.state.derived import problem_of

MOST_DIGITS = 7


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
    said = [paragraph(entry.said)] * bool(entry.said)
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
    x = visit.x if visit else problem_of(scene).examples[0].ravel()
    given = np.concatenate([question.step.before, x, [scene.rate]])
    short = (p for p in PRECISIONS if p.digits <= MOST_DIGITS)
    exact = (p for p in short if all(abs(p.value(v) - v) <= 1e-12 * abs(v) for v in given.tolist()))
    return next(exact, Precision(MOST_DIGITS))


def _given(lab: Lab, question: Question, digits: Precision) -> list[Node]:
    scene, visit, (*w, b) = lab.scene, question.step.visit, question.step.before.tolist()
    now: list[Node] = [coloured("w", f"w = {digits.vector(w)}")]
    now += [", ", coloured("b", f"b = {digits.text(b)}")] * scene.bias
    now += [f", rate = {digits.text(scene.rate)}"] * lab.rule.uses_rate
    weights = paragraph("Now ", *now, ".") if lab.rule.has_weights else ""
    if visit is None:
        return [weights, paragraph("This step takes every point."), _batch(lab, digits)]
    letter = method(lab).target
    label = float(lab.subject.problem.y[visit.place]) if letter == "y" else visit.target
    numbers = f" has x = {digits.vector(visit.x)} and {letter} = {digits.text(label)}."
    return [weights, paragraph(coloured("focus", f"Point {visit.point:,}"), numbers)]


def _batch(lab: Lab, digits: Precision) -> Node:
    problem = lab.subject.problem
    targets = problem.targets(*lab.subject.model.targets)[:, 0].tolist()
    pairs = zip(problem.examples[0].tolist(), targets, strict=True)
    rows = (row(digits.vector(x), digits.text(t)) for x, t in pairs)
    return element("table", *table(("x", "t"), rows))


def _decision(entry: Entry) -> list[Node]:
    answers = button("Update", "turn.decide", "yes"), button("No update", "turn.decide", "no")
    return [paragraph(element("b", "Does it cause an update?")), _row(*answers, *_give_up(entry))]


def _weights(lab: Lab, desk: Desk, entry: Entry, question: Question) -> list[Node]:
    names = [sub("w", index) for index in range(len(question.step.before) - 1)]
    fields = [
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
                aria_label=f"New {name}",
                autocomplete="off",
            ),
        )
        for index, name in enumerate(names + ["b"] * lab.scene.bias)
    ]
    picture = lab.canvases.pictures.get("figure")
    draggable = picture and any(grip.name == "your new w" for grip in picture.pen.grips.parts)
    how = " Type them, as decimals or fractions" + ", or drag them" * bool(draggable) + "."
    check = button("Check" if desk.checks else "Enter", "turn.check", class_="primary")
    retract = [button("No update after all", "turn.undecide", class_="plain")]
    return [
        paragraph(element("b", "What are the new weights?"), how),
        element("div", *fields, class_="new-weights"),
        _row(check, *_give_up(entry), *retract * (not (desk.checks or question.always_updates))),
    ]


def _give_up(entry: Entry) -> list[Node]:
    return [button("Show the answer", "turn.show", class_="plain")] * entry.missed


def _rule(lab: Lab) -> Node:
    _, lines, score = method(lab)
    lines = [f"A point’s score is z = {score}{' + b' * lab.scene.bias}.", *lines]
    steps = element("ol", *(element("li", line) for line in lines))
    return element("details", element("summary", "The rule"), steps)


def _row(*buttons: Node) -> Node:
    return element("div", *buttons, class_="row")
