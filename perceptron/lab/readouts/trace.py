"""The trace table: the run a page at a time, around the current step."""

from functools import lru_cache
from typing import NamedTuple

from perceptron.core.data.problem import Problem
from perceptron.core.text.numerals import num, vector
from perceptron.core.training.run import Run
from perceptron.figures.subject import Subject
from perceptron.lab.readouts.nodes import Node, element, row, table
from perceptron.lab.state.scene import Scene

ROWS = 8
HEAD = ("step", "pass", "point", "score", "output", "update", "w; b")


class Style(NamedTuple):
    neuron: int
    zero_one: bool
    """Outputs are written as 0 and 1."""
    rate: str
    """What multiplies x, or the gradient ∇, in an update."""


def around(scene: Scene, subject: Subject) -> list[Node]:
    run, step = subject.run, subject.step
    if run is None:
        return table(HEAD, [])
    steps = _updates(run, step) if scene.stride == "update" else _steps(run, step)
    zero_one = not subject.signed_outputs and scene.rule == "perceptron"
    rate = scene.rate * (1 + subject.doubled)
    style = Style(scene.neuron, zero_one, num(rate) if rate != 1 else "")
    current = max((at for at in steps if at <= step), default=0)
    rows = [
        row(
            element("button", f"{at:,}", type="button", data_action="play.seek", value=at),
            *_cells(run, at, subject.problem, style),
            aria_current=at == current and "step",
            class_=at > step and "ahead",
        )
        for at in steps
    ]
    return table(HEAD, rows)


def _steps(run: Run, step: int) -> list[int]:
    first = max(step - 1, 0) // ROWS * ROWS + 1
    return list(range(first, min(first + ROWS, run.length + 1)))


def _updates(run: Run, step: int) -> list[int]:
    at: int | None = step + 1
    for _ in range((run.updates_at(step) - 1) % ROWS + 1):
        at = run.previous_update(at or 0)
    steps: list[int] = []
    at = at or run.next_update(0)
    while at and len(steps) < ROWS:
        steps.append(at)
        at = run.next_update(at)
    return steps


@lru_cache(maxsize=ROWS)
def _cells(run: Run, step: int, problem: Problem, style: Style) -> tuple[str, ...]:
    event, neuron = run.event_at(step), style.neuron
    point, score, output, update = "all", "", "", f"−{style.rate}∇"
    if event.row is not None and event.score is not None and event.output is not None:
        index = problem.training[event.row]
        point, score = str(problem.rows[index] + 1), num(event.score[neuron], 3)
        output = num(max(event.output[neuron], 0) if style.zero_one else event.output[neuron], 2)
        if event.gradient is None:
            update = f"{'+' if problem.y[index] > 0 else '−'}{style.rate}x"
    after = event.after[neuron]
    weights = f"{vector(after[:-1], 4, 3)}; {num(after[-1])}"
    return f"{event.epoch:,}", point, score, output, update if event.updated else "none", weights
