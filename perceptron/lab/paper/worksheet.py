"""A run to work by hand: the points, the rule and an empty trace; then the answers."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from perceptron.core.arrays import Floats, Ints
from perceptron.core.data.scaling import Scaler
from perceptron.core.slices import Steps, between
from perceptron.core.text.numerals import sub
from perceptron.core.text.phrases import count
from perceptron.core.text.precision import PRECISIONS, Precision
from perceptron.core.training.run import Run
from perceptron.figures.drawing.grips import Change
from perceptron.figures.drawing.screen import Screen
from perceptron.figures.subject import Subject
from perceptron.figures.views.plane import blank
from perceptron.lab.by_hand.question import why_not_tabled
from perceptron.lab.lab import Lab
from perceptron.lab.markup import Node, element, paragraph
from perceptron.lab.paper import parts
from perceptron.lab.sharing import hidden, pictures
from perceptron.lab.sharing.storyboard import ENDINGS, run_of
from perceptron.lab.state.setting_types import InputError
from perceptron.lab.state.trace import Step, step_of

FIGURE = 440, 420
WHOLE_RUN, OPENING, DESCENT, BATCHES = 40, 12, 6, 3
"""Steps to ask for: all of a run up to this long, the opening of a longer one, and of descent."""
MOST_POINTS = 24
"""Of more points, only those that the steps visit are listed."""
MOST_DIGITS = 8

ORDERS = {
    "cyclic": "Take the points in turn, and after the last go back to the first.",
    "restart": "Take the points in turn, but after each update go back to the first.",
}


class Sheet(NamedTuple):
    end: Lab
    """The lab after the last step."""
    question: list[Node]
    rows: list[dict[str, str]]
    """The trace, filled in."""


def pages(lab: Lab) -> Steps[list[Node]]:
    _check(lab)
    scene, run = lab.scene, run_of(lab)
    end, question, rows = yield from sheet(lab, _length(lab, run))
    question = [parts.heading(scene, "Name:"), parts.instructions(scene), *question]
    answers = [
        parts.heading(scene, "Answers"),
        parts.figure(pictures.still(end, subject=_as_given(end.subject)), FIGURE),
        parts.neuron_in_words(end),
        paragraph(ENDINGS[run.outcome] if run.outcome and end.ended else "The run goes on."),
        parts.grid(rows, "trace"),
    ]
    return [
        element("section", *question, class_="question"),
        element("section", *answers, class_="new-page"),
    ]


def sheet(lab: Lab, length: int) -> Steps[Sheet]:
    """The first steps of the lab's run, as a question with a table to fill in."""
    scene, run = lab.scene, run_of(lab)
    plain = scene.having(step=length, chart="", selected=-1, probe=(), window=(), view="plane")
    plain = plain.having(
        margin=False, pocket=False, pair=False, least_squares=False, shade=False, equation="bias"
    )
    end = yield from between(0, 0.5, pictures.lab_showing(plain, lab))
    end.history.scene = plain.having(**_fitted(end))
    steps = [step_of(end.subject, run.event_at(at), 0) for at in range(1, length + 1)]
    problem = end.subject.problem
    listed = problem.training
    if len(listed) > MOST_POINTS:
        listed = np.unique([step.visit.place for step in steps if step.visit])
    numbers = np.concatenate([problem.X[listed].ravel(), problem.y[listed], steps[0].before])
    exact = _exact(np.append(numbers, scene.rate))
    rows = parts.trace_rows(end, steps, 10 if exact and steps[0].gradient is None else 4)
    rows = [{name: cell for name, cell in row.items() if name != "pass"} for row in rows]
    yield 0.7
    question = _question(end, listed, steps, exact)
    given = ("step",) if lab.rule.order_followed(lab.scene) in ORDERS else ("step", "point")
    empty = [{name: row[name] if name in given else "" for name in row} for row in rows[1:]]
    return Sheet(end, [*question, parts.grid([rows[0], *empty], "blanks")], rows)


def _check(lab: Lab) -> None:
    hidden.check(lab.scene, "worksheet")
    if why := why_not_tabled(lab.scene):
        raise InputError(why)


def _length(lab: Lab, run: Run) -> int:
    run.advance(WHOLE_RUN + 1)
    if not run.length:
        raise InputError("This run ends before its first step, so there is nothing to work out.")
    if run.event_at(1).gradient is not None:
        return min(run.length, BATCHES if lab.rule.in_batches(lab.scene) else DESCENT)
    if run.length <= WHOLE_RUN:
        return run.length
    if not (first := run.next_update(0)) or first > WHOLE_RUN:
        raise InputError(
            f"None of the first {WHOLE_RUN} steps makes an update, so there is little to work out."
            " Start from other weights, or shuffle the examples."
        )
    return max(OPENING, first)


def _as_given(subject: Subject) -> Subject:
    """The subject in the neuron's own units, which are those of the student's grid."""
    problem = subject.problem
    symbols = (*(sub("x", place) for place in range(problem.inputs)), *problem.derived_names)
    unscaled = replace(problem, scaler=Scaler.identity(problem.inputs), feature_names=symbols)
    return replace(subject, problem=unscaled)


def _fitted(lab: Lab) -> Change:
    """What Fit would do, so that the grid has room for the line that is asked for."""
    pen = Screen(*FIGURE, 1, "light").pen()
    pictures.still(lab)(pen)
    return pen.grips.fit() if pen.grips.fit else {}


def _exact(numbers: Floats) -> Precision | None:
    """The shortest way to print these numbers without changing any, if one is short enough."""
    short = (precision for precision in PRECISIONS if precision.digits <= MOST_DIGITS)
    return next((p for p in short if all(p.value(n) == n for n in numbers.tolist())), None)


def _question(end: Lab, listed: Ints, steps: list[Step], exact: Precision | None) -> list[Node]:
    """All that the student is given, above the table to fill in."""
    scene, problem, digits = end.scene, end.subject.problem, exact or Precision()
    target, rule, score = end.method
    *w, b = steps[0].before.tolist()
    bias, score = (f", b = {digits.text(b)}", f"{score} + b") if scene.bias else ("", score)
    rate = f", with rate = {digits.text(scene.rate)}" if end.rule.uses_rate else ""
    first = f"w = {digits.vector(w)}" if end.rule.has_weights else "every count αᵢ = 0"
    start = f"Start from {first}{bias}{rate}."
    followed = end.rule.order_followed(end.scene)
    order = ORDERS.get(followed, "Take the points in the order that the table gives.")
    if end.rule.in_batches(scene):
        order = "Each step takes every point."
    wanted = f"{end.rule.letter} and b" if scene.bias else end.rule.letter
    task = f"Work out {count(len(steps), 'step')}, and write {wanted} after each."
    if problem.width == 2 and problem.kind == "binary" and end.rule.has_weights:
        task += f" Then draw the last line z = {end.subject.model.threshold:g}, and w."
    lines = [start, order, f"A point’s score is z = {score}.", *rule, task]
    notes = [] if exact else ["The numbers are rounded, so your last digits may differ."]
    named = ((sub("x", place), name) for place, name in enumerate(problem.feature_names))
    notes += [f"{symbol} is {name}." for symbol, name in named if name != symbol]
    if scene.scale:
        notes.append("The features are standardised.")
    if len(listed) < len(problem.training):
        notes.append(f"Of {len(problem.training):,} points, these steps visit only these.")
    table = element("div", _points(end, listed, target, digits), parts.note(" ".join(notes)))
    draw = partial(blank.draw, subject=end.subject, numbered=listed)
    grid = parts.figure(draw, FIGURE) if problem.inputs <= 2 else ""
    return [
        element("div", table, grid, class_="given with-figure" if grid else "given"),
        element("ol", *(element("li", line) for line in lines), class_="together"),
    ]


def _points(lab: Lab, listed: Ints, target: str, digits: Precision) -> Node:
    problem, model = lab.subject.problem, lab.subject.model
    low, high = (-1.0, 1.0) if target == "y" else model.targets
    rows, targets = [], problem.targets(low, high, listed.tolist())[:, 0].tolist()
    for index, wanted in zip(listed.tolist(), targets, strict=True):
        x = {sub("x", place): digits.text(v) for place, v in enumerate(problem.X[index].tolist())}
        rows.append({"point": f"{problem.numbers[index]:,}", **x, target: digits.text(wanted)})
    return parts.grid(rows, "points")
