"""The trace table: the run a page at a time, around the current step."""

from functools import lru_cache

from perceptron.core.problem import Problem
from perceptron.core.run import Run
from perceptron.figures.numerals import num, vector
from perceptron.figures.subject import Subject
from perceptron.lab.readouts.nodes import Node, element, row, table
from perceptron.lab.scene import Scene

ROWS = 8
HEAD = ("step", "pass", "point", "score", "output", "update", "weights w; b")


def around(scene: Scene, subject: Subject) -> list[Node]:
    run, step = subject.run, subject.step
    if run is None:
        return table(HEAD, [])
    steps = _updates(run, step) if scene.stride == "update" else _steps(run, step)
    zero_one = scene.form == "yx" and scene.outputs == "01" and scene.rule == "perceptron"
    current = max((at for at in steps if at <= step), default=0)
    rows = [
        row(
            element("button", f"{at:,}", type="button", data_action="play.seek", value=at),
            *_cells(run, at, subject.problem, scene.neuron, zero_one),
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
def _cells(run: Run, step: int, problem: Problem, neuron: int, zero_one: bool) -> tuple[str, ...]:
    event = run.event_at(step)
    point, score, output = "all", "", ""
    if event.row is not None and event.score is not None and event.output is not None:
        point, score = (
            str(problem.rows[problem.training[event.row]] + 1),
            num(event.score[neuron], 3),
        )
        output = num(max(event.output[neuron], 0) if zero_one else event.output[neuron], 3)
    after, moved = event.after[neuron], (event.after - event.before)[neuron]
    update = f"{vector(moved[:-1], 3, 3)}; {num(moved[-1], 3)}" if event.updated else "none"
    return (
        f"{event.epoch:,}",
        point,
        score,
        output,
        update,
        f"{vector(after[:-1], 4, 3)}; {num(after[-1])}",
    )
