"""One training step, written out in numbers."""

import numpy as np

from perceptron.core.activations import ACTIVATIONS
from perceptron.core.hyperplane import is_wrong, scores
from perceptron.core.text.numerals import factor, num, vector
from perceptron.core.training.run import Event
from perceptron.figures.subject import Subject
from perceptron.lab.readouts.nodes import Node, coloured, formula, paragraph
from perceptron.lab.state.scene import Scene


def explain(scene: Scene, subject: Subject) -> list[Node]:
    event = subject.event
    if event is None:
        return []
    if scene.rule == "gradient":
        return _descent(scene, subject, event)
    return _perceptron(scene, subject, event, subject.visited or 0)


def loss_formula(scene: Scene, subject: Subject) -> str:
    """What gradient descent is making small."""
    if scene.rule != "gradient":
        return ""
    f = ACTIVATIONS[scene.activation]
    cost = "−t·ln o − (1 − t)·ln(1 − o)" if scene.loss == "log" else "½(o − t)²"
    targets = f"t is {num(f.high)} or {num(f.low)} by class"
    if subject.problem.kind == "numeric":
        targets = "t is the number to predict"
    over = "averaged over the examples" if scene.batch else "for the example visited"
    return f"The loss is {cost}, {over}; o is the output, and {targets}."


def _visited(subject: Subject, index: int) -> list[Node]:
    problem = subject.problem
    return [
        coloured("focus", f"Point {problem.rows[index] + 1}"),
        f" x = {vector(problem.X[index])}",
    ]


def _assignments(scene: Scene, event: Event, for_w: str, for_b: str) -> list[Node]:
    before, after = event.before[scene.neuron], event.after[scene.neuron]
    w = f"w ← {vector(before[:-1])} ", coloured("focus", for_w), " = "
    b = f"b ← {num(before[-1])} ", coloured("focus", for_b), " = "
    lines = [
        formula(*w, coloured("w", vector(after[:-1]))),
        formula(*b, coloured("b", num(after[-1]))),
    ]
    return lines[: 1 + scene.bias]


def _perceptron(scene: Scene, subject: Subject, event: Event, index: int) -> list[Node]:
    problem, before = subject.problem, event.before[0]
    x, y = problem.X[index], float(problem.y[index])
    z = float(scores(x, before[:-1], before[-1]))
    low = "0" if scene.form == "zero-one" else "−1"
    target, opposite = ("1", low) if y > 0 else (low, "1")
    label = f", {'y' if scene.form == 'yx' else 't'} = {target}, z = {num(z)}"
    if not event.updated:
        return [paragraph(*_visited(subject, index), label, ": right, so nothing changes.")]
    error = factor(y) if scene.form == "yx" else f"({target} − {opposite.replace('−1', '(−1)')})"
    step = f"+ {num(scene.rate)}×{error}"
    verdict = ": a mistake." if z else ": a tie, which counts as a mistake."
    return [
        paragraph(*_visited(subject, index), label, verdict),
        *_assignments(scene, event, f"{step}×{vector(x)}", step),
        paragraph(_consequences(subject, event, index, y * z)),
    ]


def _consequences(subject: Subject, event: Event, index: int, margin: float) -> str:
    """An update helps its own point, though maybe not enough, and may break others."""
    problem, before = subject.problem, event.before[0]
    now = problem.y[index] * subject.z[index]
    was_wrong = is_wrong(scores(problem.X, before[:-1], before[-1]), problem.y, subject.look.tie)
    was_wrong[index] = subject.wrong[index]
    mended = np.count_nonzero(was_wrong & ~subject.wrong)
    broken = np.count_nonzero(subject.wrong & ~was_wrong)
    moved = f"rises from {num(margin)} to {num(now)}" if now > margin else f"stays at {num(now)}"
    state = "still wrong" if subject.wrong[index] else "now right"
    return f"Its y·z {moved}: {state}. Of the others, {mended:,} mended and {broken:,} broke."


def _descent(scene: Scene, subject: Subject, event: Event) -> list[Node]:
    lines: list[Node] = []
    if subject.visited is not None and event.score is not None and event.output is not None:
        f, k = ACTIVATIONS[scene.activation], scene.neuron
        target = subject.problem.targets(f.low, f.high, [subject.visited])[0, k]
        numbers = f", z = {num(event.score[k])}, o = {num(event.output[k])}, t = {num(target)}."
        lines.append(paragraph(*_visited(subject, subject.visited), numbers))
    if event.gradient is not None:
        slope, rate = event.gradient[scene.neuron], f"− {num(scene.rate)}×"
        lines.append(
            paragraph(f"Gradient: {vector(slope[:-1], 3)} for w, {num(slope[-1], 3)} for b.")
        )
        lines += _assignments(scene, event, rate + vector(slope[:-1], 3), rate + factor(slope[-1]))
    if scene.activation in ("step", "sign"):
        lines.append(
            paragraph("The activation's slope is 0, and every gradient is a multiple of it.")
        )
    return lines
